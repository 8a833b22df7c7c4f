import { hasRefusedDelete } from '../../model/live/status';
import { Rule } from '../rule';
import { forgetRefusalCommand } from './refused-delete';

export const usageReplaysDeletion: Rule = {
  id: 'usage-replays-deletion',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'Removing a Usage with replayDeletion deletes its target, if anyone has ever tried to delete that target.',
  seesOutsiders: true,
  *check(model) {
    for (const { object, of, by, blocks, replaysDeletion } of model.usages) {
      if (!replaysDeletion || !blocks || !of.target) {
        continue;
      }
      const trigger = by?.target ? `${by.target} or the Usage` : 'the Usage';
      const copy = model.live?.copyOf(of.target);
      if (copy && hasRefusedDelete(copy)) {
        yield {
          objects: [object, of.target],
          field: ['spec', 'replayDeletion'],
          severity: 'error',
          outcome: 'destroyed',
          message:
            `${object} has replayDeletion, and a delete of ${of.target} has been refused in the cluster: ` +
            `removing ${trigger} deletes ${of.target} although it is still declared`,
          fix: `set replayDeletion: false, or run ${forgetRefusalCommand(copy)}`,
        };
        continue;
      }
      if (object.isOutsider) {
        continue;
      }
      yield {
        objects: [object, of.target],
        field: ['spec', 'replayDeletion'],
        outcome: 'destroyed',
        message:
          `${object} has replayDeletion. After one refused delete of ${of.target}, even a dry run long ago, ` +
          `removing ${trigger} deletes ${of.target} although it is still declared`,
        fix: 'set replayDeletion: false; whoever deletes both objects at once must then repeat the refused delete',
      };
    }
  },
};
