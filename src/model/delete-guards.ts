import { Managed } from './managed';
import { FieldPath, fieldsOf, listOf } from './manifest';
import { isDeleteGuard } from '../catalog/conventions';
import { loreOf } from '../catalog/kind-lore';

/** The parameters that are set to make the cloud refuse a delete, at the top or in a `settings` block. */
export function deleteGuardsOf({ object, forProvider }: Managed): FieldPath[] {
  const { guardLiftedBy } = loreOf(object);
  if (guardLiftedBy && forProvider[guardLiftedBy] === true) {
    return [];
  }
  const blocks: [FieldPath, unknown][] = [
    [['forProvider'], { ...fieldsOf(object.spec.initProvider), ...forProvider }],
    [['forProvider', 'settings'], listOf(forProvider.settings)[0] ?? forProvider.settings],
  ];
  return blocks.flatMap(([path, block]) =>
    Object.entries(fieldsOf(block))
      .filter(([field, value]) => isDeleteGuard(object.kind, field, value))
      .map(([field]) => ['spec', ...path, field]),
  );
}

/** The parameter that is not written, and whose default makes the cloud refuse a delete. */
export function defaultGuardOf({ object, forProvider }: Managed): string | undefined {
  const guard = loreOf(object).guardedByDefault;
  return guard && (forProvider[guard] ?? fieldsOf(object.spec.initProvider)[guard]) === undefined ? guard : undefined;
}
