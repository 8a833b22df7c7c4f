import { counted } from './escape';
import { ACTION_WORDS } from './plan-words';
import { nameOf } from './summary';
import { splitApiVersion } from '../catalog/groups';
import { FindingObject } from '../check/finding';
import { Change, CHANGE_ACTIONS } from '../plan/changes/changes';
import { FieldChange } from '../plan/changes/field-changes';

const FIELD_SIGNS = { added: '+', changed: '~', removed: '-' } as const;
const LONGEST_VALUE = 100;

/** `Plan: 1 to destroy (0 approved), 2 to create.` */
export function totalsOf(changes: readonly Change[], unseenChanges = 0): string {
  // A Composition or composite that loses entries is not destroyed itself, and its resources are counted one by one.
  const listsResources = changes.some(({ action, composed }) => composed && action === 'destroy');
  const parts = CHANGE_ACTIONS.flatMap((action) => {
    const some = changes.filter((change) => change.action === action && !(listsResources && change.entries));
    const approved = action === 'destroy' ? ` (${some.filter((change) => change.approved).length} approved)` : '';
    return some.length ? [`${some.length} to ${ACTION_WORDS[action].verb}${approved}`] : [];
  });
  if (unseenChanges) {
    parts.push(`${counted(unseenChanges, 'change')} that cannot be seen`);
  }
  return parts.length ? `Plan: ${parts.join(', ')}.` : 'No changes.';
}

export function preexistingNote(count: number): string {
  return count
    ? `Left out: ${counted(count, 'finding')} that BEFORE had too. ` +
        `\`cdk8s-crossplane check\` lists ${count === 1 ? 'it' : 'them'}.`
    : '';
}

/** Says why values are missing, if `--show-values` would print any of them. */
export function freeFormNote(changes: readonly Change[]): string {
  return changes.some(({ fields }) => fields?.some(({ freeForm }) => freeForm))
    ? 'Free-form values are hidden, because they can contain credentials. To see them, ' +
        'run the plan with `--show-values`.'
    : '';
}

/**
 * `Bucket orders/receipts (s3.aws.m.upbound.io)`. Kinds recur across groups, and generations differ in nothing else.
 */
export function titleOf(object: FindingObject): string {
  const { group } = splitApiVersion(object.apiVersion);
  return group ? `${nameOf(object)} (${group})` : nameOf(object);
}

/** What there is to say about a change beside its action. */
export function remarksOn({ action, cause, to, from, entries, approved, reason }: Change): string[] {
  return [
    entries && `only the composed ${entries.map((entry) => JSON.stringify(entry)).join(', ')}`,
    cause && `deleted with ${nameOf(cause)}`,
    to && `${action === 'hand-over' ? 'to' : 'likely replaced by'} ${nameOf(to)}`,
    from && `${action === 'adopt' ? 'from' : 'likely replaces'} ${nameOf(from)}`,
    action === 'destroy' && (approved ? `approved${reason ? `: ${reason}` : ''}` : 'NOT APPROVED'),
  ].filter((remark) => typeof remark === 'string');
}

/** `~ spec.forProvider.region: "eu-west-1" -> "eu-west-3"`. */
export function fieldLine({ path, change, before, after, hidden }: FieldChange): string {
  const texts = [before, after].filter((value) => value !== undefined).map((value) => JSON.stringify(value));
  return `${FIELD_SIGNS[change]} ${path}: ${hidden ? '(hidden)' : shortened(texts).join(' -> ')}`;
}

/** Cuts long values down to the place where they begin to differ. */
function shortened(texts: readonly string[]): readonly string[] {
  if (texts.every(({ length }) => length <= LONGEST_VALUE)) {
    return texts;
  }
  let same = 0;
  while (texts.length > 1 && same < texts[0].length && texts[0][same] === texts[1][same]) {
    same++;
  }
  const start = Math.max(0, same - LONGEST_VALUE / 4);
  const end = start + LONGEST_VALUE;
  return texts.map((text) => `${start ? '...' : ''}${text.slice(start, end)}${text.length > end ? '...' : ''}`);
}
