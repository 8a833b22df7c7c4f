import { loreOf } from '../../../catalog/lore/kind-lore';
import { groupBy } from '../../../model/collections/multimap';
import { Pair } from '../../../model/collections/pair';
import { hasPlaceholder, valueAt } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { Managed } from '../../../model/views/managed';
import { isXrd, readXrd } from '../../../render/composite/definition';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { leavesOf } from '../../changes/field-changes';
import { immutableFieldsOf } from '../../changes/immutable-fields';
import { RefusedChange, refusedChanges } from '../../changes/refused-changes';
import { PlanRule } from '../plan-rule';
import { agree, commits } from '../wording';

const BLOCKED = 'the object stays Synced=False, and no other update is applied either';

export const immutableField: PlanRule = {
  id: 'immutable-field',
  severity: 'error',
  summary: 'The change edits an immutable field, so the provider or the API server refuses the update.',
  *check(comparison) {
    for (const pair of comparison.editedResources) {
      if (pair.after.allows('Update')) {
        yield* refusedByProvider(pair);
      }
    }
    for (const pair of comparison.edited) {
      yield* refusedByApiServer(pair);
    }
  },
};

function* refusedByProvider(pair: Pair<Managed>): Iterable<Violation> {
  const { object } = pair.after;
  const groups = groupBy(refusedChanges(pair), ({ verdict, allowedBy }) => allowedBy ?? verdict);
  // Once one change is sure to be refused, those that may be add nothing.
  const certain = groups.get('changed');
  for (const changes of certain ? [certain] : groups.values()) {
    const [{ path, verdict, allowedBy }] = changes;
    if (verdict === 'ignored') {
      continue;
    }
    yield {
      objects: [object],
      field: path,
      severity: certain && !mayMatchResource(pair) ? 'error' : 'warning',
      outcome: 'rejected',
      message: `${object} ${describe(changes)}`,
      fix: allowedBy
        ? `set ${allowedBy} in the same commit, which lets the provider make the change`
        : stepsToReplace(pair.after),
    };
  }
}

/**
 * Whether the new value may be what the external resource has already. That is so if the object could not update the
 * resource before, or if it now names another one.
 */
function mayMatchResource({ before, after }: Pair<Managed>): boolean {
  const namesAnother =
    before.externalName !== undefined && (after.writtenExternalName ?? before.externalName) !== before.externalName;
  return !before.allows('Update') || namesAnother;
}

function describe(changes: readonly RefusedChange[]): string {
  const fields = listed(changes.map(({ field }) => `spec.forProvider.${field}`));
  const fixed = `which ${agree(changes, 'is', 'are')} fixed at creation`;
  const [{ verdict, allowedBy }] = changes;
  if (allowedBy) {
    return `changes ${fields} without ${allowedBy}: the provider refuses that, so ${BLOCKED}`;
  }
  switch (verdict) {
    case 'changed':
      return `changes ${fields}, ${fixed}: the provider refuses to replace the resource, so ${BLOCKED}`;
    case 'added':
      return `adds ${fields}, ${fixed}: unless the external resource has that value already, ${BLOCKED}`;
    case 'lowered':
      return `lowers ${fields}, which can only grow: the provider refuses to replace the resource, so ${BLOCKED}`;
    default:
      return `changes ${fields}, which cannot always be changed in place: if the provider refuses, ${BLOCKED}`;
  }
}

function stepsToReplace({ object }: Managed): string[] {
  const { identity } = loreOf(object);
  // There can be only one such setting, so a second object would overwrite the first.
  if (identity?.singleton) {
    return commits('undo the edit; or, to replace it', 'remove the object', 'add it again with the new value');
  }
  return commits(
    'undo the edit; or, to replace it',
    'add a second object with the new value and a name of its own, and move the data and the users over',
    'remove the old object',
  );
}

function* refusedByApiServer({ before, after }: Pair<ModelObject>): Iterable<Violation> {
  const changed = immutableFieldsOf(before).filter((field) => {
    const values = [before, after].map(({ manifest }) => valueAt(manifest, ...field.split('.')) ?? undefined);
    if (field === 'spec.scope' && isXrd(before)) {
      values[0] = readXrd(before).scope;
    }
    if (values[0] === values[1]) {
      return false;
    }
    const [was, is] = values.map((value) => leavesOf(value).sort().join('\n'));
    return was && is && was !== is && ![was, is].some(hasPlaceholder);
  });
  if (changed.length) {
    yield {
      objects: [after],
      field: changed[0].split('.'),
      outcome: 'rejected',
      message: `${after} changes ${listed(changed)}, which ${agree(changed, 'is', 'are')} fixed at creation: the API server refuses the update`,
      fix: commits(
        'undo the edit; or, to replace it',
        'add a second object with the new value, and move its users over',
        'remove the old object',
      ),
    };
  }
}
