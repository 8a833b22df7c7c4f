import { Rule } from '../rule';

export const usageReplaysDeletion: Rule = {
  id: 'usage-replays-deletion',
  severity: 'warning',
  summary: 'Removing a Usage with replayDeletion deletes its target, if anyone has ever tried to delete that target.',
  *check(model) {
    for (const { object, of, by, blocks, replaysDeletion } of model.usages) {
      if (!replaysDeletion || !blocks || !of.target) {
        continue;
      }
      const trigger = by?.target ? `${by.target} or the Usage` : 'the Usage';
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
