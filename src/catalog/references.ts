import { GroupKind, ReferenceFacts } from './facts';
import { isProviderDomain, legacyGroupOf, providerOf } from './groups';
import { descriptionOf, elementOf, fieldNamesOf, fieldOf, Schema } from './schema';

/** Tells whether a kind is known to exist, which settles a target that could be in either of two groups. */
export type KindExists = (kind: GroupKind) => boolean;

/**
 * This sentence in a field's description is the only place where a CRD names a reference's target. Generators write it,
 * and in a hand-written kind more text may follow.
 */
const TARGET_SENTENCE =
  /^References? to (?:an? )?([A-Za-z][A-Za-z0-9]{0,62})(?: in ([a-z0-9]{1,63}))? to populate (\w+)\./;

const REFERENCE_SUFFIX = /Refs?$/;
/** The fields that the library's reference and selector types have. A schema with other fields is something else. */
const REFERENCE_FIELDS = ['name', 'namespace', 'policy'];
const SELECTOR_FIELDS = ['matchControllerRef', 'matchLabels', 'namespace', 'policy'];

/**
 * Whether a field refers to managed resources. Its schema decides, not its name: a `...SecretRef` may be such a
 * reference, and a `secretKeyRef` is not.
 */
export function isReference(parent: Schema, name: string): boolean {
  const element = elementOf(fieldOf(parent, name) ?? {});
  if (!fieldOf(element, 'name') || !hasOnly(element, REFERENCE_FIELDS)) {
    return false;
  }
  if (fieldOf(fieldOf(element, 'policy'), 'resolve')) {
    return true;
  }
  // In providers that predate reference policies, only the selector next to the field shows that it is a reference.
  return REFERENCE_SUFFIX.test(name) && isSelector(fieldOf(parent, name.replace(REFERENCE_SUFFIX, 'Selector')));
}

/** Whether a field selects managed resources by label. */
export function isSelector(field: Schema | undefined): boolean {
  return (
    fieldOf(field, 'matchControllerRef') !== undefined &&
    fieldOf(field, 'matchLabels') !== undefined &&
    hasOnly(field, SELECTOR_FIELDS)
  );
}

function hasOnly(schema: Schema | undefined, fields: readonly string[]): boolean {
  return fieldNamesOf(schema).every((name) => fields.includes(name));
}

/** Reads a field for which `isReference` holds. The path in the result is the field's name. */
export function readReference(parent: Schema, name: string, ownGroup: string, exists: KindExists): ReferenceFacts {
  const field = fieldOf(parent, name) ?? {};
  const [, kind, shortGroup, populated] = TARGET_SENTENCE.exec(descriptionOf(field).trim().replace(/\s+/g, ' ')) ?? [];
  const many = field.items !== undefined;
  const stem = name.replace(REFERENCE_SUFFIX, '');
  const sibling = (candidates: string[]): string | undefined =>
    candidates.find((candidate) => fieldOf(parent, candidate));
  const valueField = sibling([populated ?? stem, stem, `${stem}s`]) ?? populated ?? stem;
  const selectorField = sibling([`${stem}Selector`, `${valueField}Selector`]) ?? `${stem}Selector`;
  const target = kind ? locate(kind, shortGroup, ownGroup, exists) : targetInLore(name, ownGroup);
  return { path: name, valueField, selectorField, many, ...(target && { target }) };
}

/** Every reference below a forProvider or initProvider schema. */
export function readReferences(parameters: Schema | undefined, ownGroup: string, exists: KindExists): ReferenceFacts[] {
  const found: ReferenceFacts[] = [];
  const visit = (parent: Schema, prefix: string): void => {
    for (const name of fieldNamesOf(parent).sort()) {
      const element = elementOf(fieldOf(parent, name) ?? {});
      if (element.properties === undefined) {
        continue;
      }
      if (isReference(parent, name)) {
        found.push({ ...readReference(parent, name, ownGroup, exists), path: prefix + name });
      } else {
        visit(element, `${prefix}${name}.`);
      }
    }
  };
  visit(parameters ?? {}, '');
  return found;
}

/** Some providers describe their references in free prose, so their lore names the targets. */
function targetInLore(name: string, group: string): GroupKind | undefined {
  const targets = providerOf(group)?.referenceTargets ?? {};
  return Object.hasOwn(targets, name) ? { group, kind: targets[name] } : undefined;
}

/** Finds a target's full API group from its first label, within the same provider and API generation. */
function locate(kind: string, shortGroup: string | undefined, ownGroup: string, exists: KindExists): GroupKind {
  const [first, ...rest] = ownGroup.split('.');
  const parent = rest.join('.');
  const beside = `${shortGroup}.${parent}`;
  const below = `${shortGroup}.${ownGroup}`;
  const isProviderRoot = isProviderDomain(parent) || !legacyGroupOf(`.${parent}`).slice(1).includes('.');

  let groups = isProviderRoot ? [below, beside] : [beside, below];
  if (shortGroup === undefined) {
    groups = [ownGroup];
  } else if (shortGroup === first) {
    groups = [ownGroup, parent, below];
  } else if (shortGroup === rest[0]) {
    groups = [parent, beside];
  }
  return { group: groups.find((group) => exists({ group, kind })) ?? groups[0], kind };
}
