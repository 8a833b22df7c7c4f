import { holdsDataOf, loreOf } from '../../../catalog/lore/kind-lore';
import { emptyingSwitchOf } from '../../../model/deletion/delete-settings';
import { whenDeleted } from '../../../model/deletion/deletion';
import { listed } from '../../../rules/wording';
import { Child, childrenOfDeleted } from '../../children';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved } from '../wording';

export const parentRemoved: PlanRule = {
  id: 'parent-removed',
  severity: 'error',
  summary: 'A resource must not be destroyed while others, even orphaned ones, are inside it or refer to it.',
  *check(comparison) {
    const { deletions, destroyed } = comparison;
    for (const [parent, children] of childrenOfDeleted(comparison)) {
      const subject = going(comparison, parent);
      const having = (test: (child: Child) => unknown): Child['object'][] =>
        children.filter(test).map(({ object }) => object);
      if (!destroyed.has(parent)) {
        const waiting = having(({ object, resolves }) => resolves && !deletions.goes(object));
        if (!waiting.length || comparison.next(parent)) {
          continue;
        }
        yield {
          objects: involved(comparison, parent, waiting),
          outcome: 'stuck',
          message:
            `${subject} while ${listed(waiting)} still ${agree(waiting, 'has', 'have')} to resolve a reference to it, ` +
            'which then fails on every reconcile',
          fix: 'keep it as an observe-only resource, or write its id in place of the reference',
        };
        continue;
      }

      const { withChildren, dataIn } = loreOf(parent);
      const emptying = emptyingSwitchOf(parent);
      const isContent = ({ object }: Child): boolean =>
        dataIn ? holdsDataOf(object, parent) : withChildren === 'refuses' && object.group === parent.group;
      const isWiped = (child: Child): boolean => emptying?.on === true && isContent(child);
      const blocks = (child: Child): boolean =>
        !isWiped(child) &&
        ((withChildren === 'refuses' && !loreOf(child.object).isSetting) ||
          (emptying !== undefined && holdsDataOf(child.object, parent)));
      const remaining = children.filter(
        ({ object }) => !destroyed.has(object) && (!deletions.goes(object) || whenDeleted(object).hasExternalResource),
      );
      if (remaining.length) {
        const blocked = remaining.some(blocks);
        const names = remaining.map(({ object }) => (deletions.goes(object) ? `the orphaned ${object}` : object));
        const holds = ({ object }: Child): boolean =>
          withChildren === 'deletes-them' && object.group === parent.group && object.kind !== parent.kind;
        const inside = remaining.some((child) => child.inside || holds(child) || isWiped(child));
        // A parameter such as ABANDON is the usual way to let a child go with its parent.
        const isMeantToStay = (object: Child['object']): boolean =>
          !deletions.goes(object) || (inside && !whenDeleted(object).sparedBy);
        const consequence = inside
          ? `what is in it is deleted with it${emptying?.on ? `, because ${emptying.field} is on` : ''}`
          : blocked
            ? 'the cloud refuses the delete, and the provider retries forever'
            : 'the cloud either refuses the delete or breaks what remains';
        yield {
          objects: involved(
            comparison,
            parent,
            remaining.map(({ object }) => object),
          ),
          severity:
            blocked || remaining.some(({ object, named }) => named && isMeantToStay(object)) ? 'error' : 'warning',
          outcome: inside ? 'destroyed' : 'stuck',
          message: `${subject} and destroyed while ${listed(names)} still ${agree(names, 'depends', 'depend')} on it: ${consequence}`,
          fix: commits(
            'orphan it too; or, to destroy it',
            `destroy ${listed(remaining.map(({ object }) => object))}, or move ${agree(names, 'it', 'them')} elsewhere`,
            `remove ${parent}`,
          ),
        };
      }

      const later = having(
        (child) => destroyed.has(child.object) && blocks(child) && deletions.isPrunedFirst(parent, child.object),
      );
      if (!later.length) {
        continue;
      }
      yield {
        objects: involved(comparison, parent, later),
        outcome: 'stuck',
        message: `the annotations make the engine prune ${parent} before ${listed(later)}: the sync waits for it to be deleted, which the cloud refuses until then`,
        fix: commits('split the change', `remove ${listed(later)}`, `remove ${parent}`),
      };
    }
  },
};
