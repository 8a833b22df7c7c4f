import { textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { listed } from '../../rules/wording';
import { Cause } from '../cause';
import { conditionsOf, deletedAt, errorOf, finalizersOf, isTerminating, quoted } from '../status';

/** Clouds take less than this to delete even a database or a cluster. */
const PATIENCE_MINUTES = 60;

/** For what no other cause explains. The deletion may simply be under way. */
export const unfinished: Cause = {
  id: 'deletion-unfinished',
  rootsOf: (object) => [object],
  explain(object, _, cluster) {
    const awaited = cluster.awaitedBy(object);
    const staying = awaited.filter((each) => !cluster.isLeaving(each));
    const complaints = complaintsOf(object);
    const finalizers = finalizersOf(object);
    const details = [
      awaited.length ? `It waits for ${listed(awaited)}` : '',
      staying.length ? `Nobody has deleted ${listed(staying)}` : '',
      finalizers.length ? `It has the finalizers ${listed(finalizers, 5)}` : '',
      complaints.length ? `It says ${listed(complaints.map(quoted))}` : '',
    ];
    const isFailing = conditionsOf(object).some(
      ({ type, status }) => /Failure$/.test(String(type)) && status === 'True',
    );
    const isHeldByUnseen = !isTerminating(object) && !cluster.model.usagesOf(object).length;
    const isSuspect =
      isFailing || isHeldByUnseen || staying.length > 0 || cluster.minutesTerminating(object) > PATIENCE_MINUTES;
    const refusal = `was refused deletion${isHeldByUnseen ? ' by a Usage that is not in the snapshot' : ''}`;
    const state = isTerminating(object) ? `has been terminating since ${deletedAt(object)}` : refusal;
    const advice = isSuspect
      ? 'The snapshot does not show why. Look at its events, and at the controller that each finalizer belongs to.'
      : 'Nothing seems to be wrong. If it does not finish, take a new snapshot or look at its events.';
    return {
      severity: isSuspect ? 'warning' : 'note',
      message: [`${object} ${state}`, ...details].filter(Boolean).join('. '),
      steps: [{ description: advice, commands: cluster.commands.onEach('describe', [object]) }],
    };
  },
};

/** A Namespace says in its conditions what is left in it, even of kinds that no snapshot has. */
function complaintsOf(object: ModelObject): string[] {
  const conditions = object.role === 'namespace' ? conditionsOf(object).filter(({ status }) => status === 'True') : [];
  return [errorOf(object), ...conditions.map(({ message }) => textOf(message) ?? '')].filter(Boolean);
}
