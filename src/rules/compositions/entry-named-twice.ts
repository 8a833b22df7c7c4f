import { remarksOf } from '../../model/composed';
import { Rule } from '../rule';

export const entryNamedTwice: Rule = {
  id: 'entry-named-twice',
  severity: 'error',
  summary: 'When a pipeline step gives two resources the same name, only the last one is created.',
  *check(model) {
    for (const { object } of remarksOf(model, 'named-twice')) {
      yield {
        objects: [object],
        outcome: 'ignored',
        message:
          `${object} has the same name as an earlier resource of its step, which it silently replaces, ` +
          'so the earlier one is never created',
        fix: 'give each resource a name of its own; in a loop, build the name from the item',
      };
    }
  },
};
