import { loreOf } from '../../catalog/lore/kind-lore';
import { rivalriesIn, Rivalry } from '../../model/identity/rivalries';
import { fieldsOf, hasPlaceholder } from '../../model/manifest';
import { givenAt } from '../../model/parameters/parameter-paths';
import { mayNeverMeet } from '../../model/sources/folders';
import { Managed } from '../../model/views/managed';
import { containsUnknown } from '../../render/unknown';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

export const twoWriters: Rule = {
  id: 'two-writers',
  severity: 'error',
  summary: 'Two kinds of managed resource must not write to the same setting, or each undoes the work of the other.',
  seesOutsiders: true,
  *check(model) {
    for (const rivalry of rivalriesIn(model)) {
      const { rival, owner, field } = rivalry;
      // Without Update, the owner sets the value once and never takes back what the others write.
      const isDormant = rival.type !== 'same' && !owner.allows('Update');
      const others = rivalry.others.filter((other) => !containsUnknown(joiningValues(rivalry, other)));
      if (rival.type === 'scaled' || isDormant || !others.length) {
        continue;
      }
      const objects = others.map(({ object }) => object).sort((left, right) => (left.key < right.key ? -1 : 1));
      yield {
        objects: [owner.object, ...objects],
        field: field?.path,
        severity: others.some((other) => isProven(rivalry, other)) ? 'error' : 'warning',
        outcome: 'adopted',
        ...describe(rivalry, listed(objects)),
      };
    }
  },
};

function describe(
  { rival, owner: { object }, field, others }: Rivalry,
  names: string,
): Pick<Violation, 'message' | 'fix'> {
  const otherKind = others[0].object.kind;
  switch (rival.type) {
    case 'inline':
      return {
        message: `${object} sets ${field?.name}, which is also written by ${names}: the two keep overwriting each other`,
        fix: `write it in one place: remove ${field?.name} from the ${object.kind}, or move it to initProvider, or remove each ${otherKind}`,
      };
    case 'authoritative':
      return {
        message: `${object} owns the whole list that is also written by ${names}: it keeps removing what the other adds`,
        fix: `put every entry into the ${object.kind}, or use only ${otherKind} objects`,
      };
    case 'same':
      return {
        message: `${object} stands for the same external resource as ${names}: each overwrites the other, and deleting one destroys it for both`,
        fix: 'keep one of them, or make the others observe-only',
      };
    default:
      return {
        message: `${object} has the same parent as ${names}: these two kinds can overwrite each other's rules`,
        fix: `use only one of the two kinds for each parent, preferably ${otherKind}`,
      };
  }
}

function joiningFields({ rival }: Rivalry): readonly string[] {
  return 'on' in rival ? rival.on.map(([, field]) => field) : [rival.join];
}

function joiningValues(rivalry: Rivalry, { object }: Managed): unknown[] {
  return joiningFields(rivalry).flatMap((field) => givenAt(object, field).map(({ value }) => value));
}

function isProven(rivalry: Rivalry, other: Managed): boolean {
  const { rival, owner, field, guessed } = rivalry;
  const isDoubtful = rival.type === 'mixed' || (field && loreOf(owner.object).doubtfulInline?.includes(field.name));
  return (
    !guessed &&
    !isDoubtful &&
    !joiningValues(rivalry, other).some(hasPlaceholder) &&
    !mayNeverMeet(owner.object, other.object) &&
    (rival.type === 'same' || !mayAgree(rivalry, other))
  );
}

/**
 * Whether the owner lists, or may list, everything that the other adds. The two then do not undo each other for now.
 */
function mayAgree(rivalry: Rivalry, other: Managed): boolean {
  const { owner, field } = rivalry;
  const owned = JSON.stringify(field ? givenAt(owner.object, field.name) : owner.forProvider);
  const skipped = [...joiningFields(rivalry), 'region', 'project'];
  const added = Object.entries(other.forProvider)
    .filter(([name]) => !skipped.includes(name.replace(/Ref$/, '')))
    .map(([name, value]) => (name.endsWith('Ref') ? fieldsOf(value).name : value))
    .filter((value) => typeof value === 'string');
  const isListed = (value: string): boolean => owned.includes(JSON.stringify(value).slice(1, -1));
  return containsUnknown(owned) || (added.length > 0 && added.every(isListed));
}
