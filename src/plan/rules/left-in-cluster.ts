import { PlanRule } from './plan-rule';
import { commits } from './wording';
import { argoCd } from '../../model/engines/argo-cd';
import { flux } from '../../model/engines/flux';
import { helm } from '../../model/engines/helm';
import { kapp } from '../../model/engines/kapp';
import { DELIVERY_ANNOTATION } from '../../model/keys';
import { Managed } from '../../model/views/managed';
import { Violation } from '../../rules/rule';
import { listed, orphanSetting } from '../../rules/wording';
import { Comparison } from '../comparison';

const ENGINES = [
  { engine: argoCd, title: 'Argo CD', mark: 'argocd.argoproj.io/' },
  { engine: flux, title: 'Flux', mark: 'kustomize.toolkit.fluxcd.io/' },
  { engine: kapp, title: 'kapp', mark: 'kapp.k14s.io/' },
  { engine: helm, title: 'Helm', mark: 'helm.sh/' },
];

export const leftInCluster: PlanRule = {
  id: 'left-in-cluster',
  severity: 'warning',
  summary: 'A removed resource is kept only by an annotation, which other engines and a manual delete ignore.',
  *check(comparison) {
    for (const object of comparison.dropped) {
      const resource = comparison.before.managed(object);
      if (!resource || object.composed || comparison.deletions.goes(object) || !resource.deletion.destroys) {
        continue;
      }
      const byUnit = leftByUnit(comparison, resource);
      if (byUnit) {
        yield byUnit;
        continue;
      }
      const keepers = ENGINES.filter(({ engine }) => engine.keeps(object, comparison.units.occasionOf(object)));
      const keys =
        object.origin.unit?.engine || object.annotation(DELIVERY_ANNOTATION) ? [] : Object.keys(object.annotations);
      const pruners = ENGINES.filter(
        (entry) => !keepers.includes(entry) && keys.some((key) => key.startsWith(entry.mark)),
      );
      const titles = (engines: typeof ENGINES): string =>
        listed(
          engines.map(({ title }) => title),
          4,
        );
      yield {
        objects: [object],
        severity: pruners.length ? 'warning' : 'note',
        outcome: pruners.length ? 'destroyed' : 'unprotected',
        message: `${object} stays in the cluster under ${titles(keepers)}; ${
          pruners.length
            ? `it also has annotations of ${titles(pruners)}, which would prune it and destroy its external resource`
            : 'any other engine, or deleting it by hand, destroys its external resource'
        }`,
        fix: commits(
          'to stop managing it safely',
          `set ${orphanSetting(resource)}, and take off the annotation that keeps it`,
          'remove the object',
        ),
      };
    }
  },
};

/** A resource that stays because of its unit, and not because of an annotation. */
function leftByUnit({ units }: Comparison, resource: Managed): Violation | undefined {
  const { object } = resource;
  const { unit } = object.origin;
  const fate = unit && units.fateOf(unit);
  if (!unit || fate === 'torn-down' || (fate === 'stays' && units.prunes(unit))) {
    return undefined;
  }
  // Argo CD goes on offering to prune it, while Flux forgets it.
  const staysAtRisk =
    fate === 'unlisted' || (fate === 'stays' && unit.engine === 'argo-cd' && !argoCd.keeps(object, 'prune'));
  const cause = {
    stays: `${unit.name} does not prune`,
    abandoned: `deleting ${unit.name} does not delete its objects`,
    unlisted: `${unit.name} leaves the repository and is not pruned`,
  }[fate ?? 'stays'];
  const risk =
    fate === 'unlisted'
      ? `a later sync or deletion of ${unit.name}`
      : staysAtRisk
        ? 'the first sync with pruning'
        : 'deleting it by hand';
  return {
    objects: [object],
    severity: staysAtRisk ? 'warning' : 'note',
    outcome: staysAtRisk ? 'destroyed' : 'unprotected',
    message: `${object} stays in the cluster, since ${cause}; ${risk} can destroy its external resource`,
    fix: commits('to stop managing it safely', `set ${orphanSetting(resource)}`, 'remove the object'),
  };
}
