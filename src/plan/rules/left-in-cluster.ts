import { PlanRule } from './plan-rule';
import { commits } from './wording';
import { argoCd } from '../../model/engines/argo-cd';
import { flux } from '../../model/engines/flux';
import { helm } from '../../model/engines/helm';
import { kapp } from '../../model/engines/kapp';
import { DELIVERY_ANNOTATION } from '../../model/keys';
import { listed, orphanSetting } from '../../rules/wording';

const ENGINES = [
  { engine: argoCd, title: 'Argo CD', mark: 'argocd.argoproj.io/' },
  { engine: flux, title: 'Flux', mark: 'kustomize.toolkit.fluxcd.io/' },
  { engine: kapp, title: 'kapp', mark: 'kapp.k14s.io/' },
  { engine: helm, title: 'Helm', mark: 'helm.sh/' },
];

export const leftInCluster: PlanRule = {
  id: 'left-in-cluster',
  severity: 'warning',
  summary:
    'An annotation keeps a removed resource only under the engine that reads it, and only until someone deletes the object.',
  *check(comparison) {
    for (const object of comparison.dropped) {
      const resource = comparison.before.managed(object);
      if (!resource || comparison.deletions.goes(object) || !resource.deletion.destroys) {
        continue;
      }
      const keepers = ENGINES.filter(({ engine }) => engine.keeps(object, 'prune'));
      const keys = object.annotation(DELIVERY_ANNOTATION) ? [] : Object.keys(object.annotations);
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
          'to let go of it for good',
          `set ${orphanSetting(resource)}, and take off the annotation that keeps it`,
          'remove the object',
        ),
      };
    }
  },
};
