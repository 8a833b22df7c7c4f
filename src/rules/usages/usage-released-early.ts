import { isKept, isOrdered } from '../../model/engines';
import { OCCASIONS } from '../../model/engines/engine';
import { COMPOSITE_LABEL } from '../../model/keys';
import { listOf } from '../../model/manifest';
import { Rule } from '../rule';

export const usageReleasedEarly: Rule = {
  id: 'usage-released-early',
  severity: 'warning',
  summary:
    'An ordering Usage without the composite label stops blocking if it is deleted along with its user and target.',
  *check(model) {
    for (const { object, of, by, blocks, survivesPrune } of model.usages) {
      const [used, user] = [of.target, by?.target];
      if (
        !blocks ||
        survivesPrune ||
        !used?.declared ||
        !user?.declared ||
        listOf(object.metadata.ownerReferences).length
      ) {
        continue;
      }
      const safe = OCCASIONS.every((occasion) =>
        [object, used].some((later) => isKept(later, occasion) || isOrdered(user, later, occasion)),
      );
      if (safe) {
        continue;
      }
      yield {
        objects: [object, user, used],
        outcome: 'unprotected',
        message:
          `${object} stops blocking as soon as it is deleted itself, ` +
          `so removing it along with ${user} and ${used} does not order their deletion`,
        fix: `give it the label ${COMPOSITE_LABEL}, with any value`,
      };
    }
  },
};
