import { textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { SeverityName } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { Cause } from '../cause';
import { LiveCluster } from '../live-cluster';
import { conditionsOf, deletedAt, finalizersOf, gistOf, isTerminating, lastErrorOf, quoted } from '../status';

/** For what no other cause explains. The deletion may simply be under way. */
export const unfinished: Cause = {
  id: 'deletion-unfinished',
  rootsOf: (object) => [object],
  likenessOf(object, _, cluster) {
    const gists = complaintsOf(object).map((complaint) => gistOf(complaint, [object.name]));
    const awaited = cluster.awaitedBy(object).map(({ key }) => key);
    return JSON.stringify([severityOf(object, cluster), isTerminating(object), finalizersOf(object), gists, awaited]);
  },
  explain(object, blocked, cluster) {
    const awaited = cluster.awaitedBy(object);
    const staying = awaited.filter((each) => !cluster.isLeaving(each));
    const complaints = complaintsOf(object);
    const finalizers = finalizersOf(object);
    const details = [
      awaited.length ? `It waits for ${listed(awaited)}` : '',
      staying.length ? `Nobody has deleted ${listed(staying)}` : '',
      finalizers.length ? `It has the finalizers ${listed(finalizers, 5)}` : '',
      complaints.length ? `It says ${listed(complaints.map(quoted))}` : '',
      blocked.length > 1 ? `The state of ${listed(blocked.slice(1))} is much the same` : '',
    ];
    const refusal = `was refused deletion${hasUnseenUsage(object, cluster) ? ' by a Usage that is not in the snapshot' : ''}`;
    const state = isTerminating(object) ? `has been terminating since ${deletedAt(object)}` : refusal;
    const severity = severityOf(object, cluster);
    const advice =
      severity === 'note'
        ? 'Nothing seems to be wrong. If it does not finish, take a new snapshot or look at its events.'
        : 'The snapshot does not show why. Look at its events, and at the controller that each finalizer belongs to.';
    return {
      severity,
      message: [`${object} ${state}`, ...details].filter(Boolean).join('. '),
      steps: [{ description: advice, commands: cluster.commands.onEach('describe', [object]) }],
    };
  },
};

function severityOf(object: ModelObject, cluster: LiveCluster): SeverityName {
  if (cluster.isOverdue(object)) {
    return 'error';
  }
  const isFailing = conditionsOf(object).some(({ type, status }) => /Failure$/.test(String(type)) && status === 'True');
  const awaitsWhatStays = cluster.awaitedBy(object).some((each) => !cluster.isLeaving(each));
  return isFailing || awaitsWhatStays || hasUnseenUsage(object, cluster) ? 'warning' : 'note';
}

function hasUnseenUsage(object: ModelObject, { model }: LiveCluster): boolean {
  return !isTerminating(object) && !model.usagesOf(object).length;
}

/** A Namespace says in its conditions what is left in it, even of kinds that no snapshot has. */
function complaintsOf(object: ModelObject): string[] {
  const conditions = object.role === 'namespace' ? conditionsOf(object).filter(({ status }) => status === 'True') : [];
  return [lastErrorOf(object), ...conditions.map(({ message }) => textOf(message) ?? '')].filter(Boolean);
}
