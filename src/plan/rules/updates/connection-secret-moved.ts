import { pushTo } from '../../../model/collections/multimap';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { connectionSecretOf } from '../../../model/views/managed';
import { listed } from '../../../rules/wording';
import { leavesOf } from '../../changes/field-changes';
import { byKey } from '../../changes/pairing';
import { PlanRule } from '../plan-rule';
import { agree } from '../wording';

const SECRET_MENTION = /\.(?:secretName|secret(?:Key)?Ref\.name|secret\.name)=(.*)$/;

export const connectionSecretMoved: PlanRule = {
  id: 'connection-secret-moved',
  severity: 'warning',
  summary: "When a resource's connection Secret is renamed or moved, the old Secret stays and is no longer updated.",
  *check(comparison) {
    let workloads: Map<string, ModelObject[]> | undefined;
    for (const { before, after } of comparison.edited) {
      if (!before.spec.writeConnectionSecretToRef) {
        continue;
      }
      const was = comparison.before.neededBy(before).find(({ kind }) => kind === 'writer')?.from;
      if (!was || was.key === connectionSecretOf(after, comparison.after.index)?.key) {
        continue;
      }
      workloads ??= workloadsBySecret(comparison.after);
      const readers = [
        ...comparison.dependents(was, 'credentials'),
        ...comparison.dependents(was, 'secret'),
        ...(workloads.get(`${was.namespace}/${was.name}`) ?? []),
      ]
        .filter((reader) => !comparison.deletions.goes(reader))
        .map((reader) => comparison.latest(reader))
        .sort(byKey);
      const taken = comparison.deletions.isReplaced(was);
      const state = taken ? ' and still belongs to it, so the new writer is refused' : ' and is not refreshed';
      const who = readers.length
        ? `${listed(readers)} still ${agree(readers, 'reads', 'read')} it, and`
        : 'whatever reads it';
      yield {
        objects: [after, ...readers],
        field: ['spec', 'writeConnectionSecretToRef'],
        severity: readers.length || taken ? 'warning' : 'note',
        outcome: 'ignored',
        message: `${after} no longer writes ${was}, which stays${state}: ${who} will get stale values`,
        fix: taken
          ? 'delete the old Secret by hand once this has synced'
          : 'point its readers at the new Secret in the same commit, then delete the old one by hand',
      };
    }
  },
};

function workloadsBySecret(model: Model): Map<string, ModelObject[]> {
  const readers = new Map<string, ModelObject[]>();
  for (const object of model.withRole('other')) {
    const names = new Set(leavesOf(object.spec).flatMap((leaf) => SECRET_MENTION.exec(leaf)?.[1] ?? []));
    for (const name of names) {
      pushTo(readers, `${object.namespace}/${name}`, object);
    }
  }
  return readers;
}
