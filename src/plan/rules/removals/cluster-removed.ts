import { ModelObject } from '../../../model/model-object';
import { listed } from '../../../rules/wording';
import { byKey } from '../../changes/pairing';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved } from '../wording';

export const clusterRemoved: PlanRule = {
  id: 'cluster-removed',
  severity: 'error',
  summary: 'A cluster or database server must not be destroyed before the resources that connect to it.',
  *check(comparison) {
    const { deletions } = comparison;
    for (const host of comparison.deletedWith().filter((object) => comparison.destroyed.has(object))) {
      const exposed = tenantsOf(comparison, host).filter(
        (user) =>
          user !== host &&
          (!deletions.goes(user) || (comparison.managed(user)?.connectsToDelete && !deletions.outlives(host, user))),
      );
      if (!exposed.length) {
        continue;
      }
      yield {
        objects: involved(comparison, host, exposed),
        outcome: 'stuck',
        message:
          `${going(comparison, host)} while ${listed(exposed)} still ${agree(exposed, 'connects', 'connect')} to it, ` +
          'and could then never finish deleting',
        fix: [
          ...commits('split the change', `remove ${listed(exposed)}`, `remove ${host}`),
          'or sync a Delivery, or a Usage made with uses(), beforehand, which makes it safe to do this in one commit',
        ],
      };
    }
  },
};

/** The resources whose config logs in with a Secret that the host writes, or that something fetches from it. */
function tenantsOf(comparison: Comparison, host: ModelObject): ModelObject[] {
  const { before, deletions } = comparison;
  if (!before.edgesTo(host).some(({ kind }) => kind === 'cluster' || kind === 'writer')) {
    return [];
  }
  const sources = (object: ModelObject, wanted: string): ModelObject[] =>
    before
      .edgesTo(object)
      .filter(({ kind }) => kind === wanted)
      .map(({ from }) => from);
  const fetchers = sources(host, 'cluster').filter(
    (fetcher) => deletions.goes(fetcher) || !pointsElsewhere(comparison, fetcher, host),
  );
  const secrets = [
    ...sources(host, 'writer').filter((secret) => !deletions.isReplaced(secret)),
    ...fetchers.flatMap((fetcher) => sources(fetcher, 'writer')),
  ];
  const configs = secrets.flatMap((secret) => comparison.dependents(secret, 'credentials'));
  return [...new Set(configs.flatMap((config) => comparison.dependents(config, 'config')))].sort(byKey);
}

function pointsElsewhere(comparison: Comparison, fetcher: ModelObject, host: ModelObject): boolean {
  return comparison.after
    .needs(comparison.latest(fetcher))
    .some(({ kind, to }) => kind === 'cluster' && to.key !== host.key);
}
