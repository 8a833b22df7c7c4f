import { isSnapshotChoice, SettingInEffect, settingsThat } from './delete-settings';
import { isDeleteGuard } from '../../catalog/lore/conventions';
import { loreOf } from '../../catalog/lore/kind-lore';
import { FieldPath, fieldsOf, listOf } from '../manifest';
import { Managed } from '../views/managed';

/** The parameters that are set to make the cloud refuse a delete. */
export function deleteGuardsOf(resource: Managed): FieldPath[] {
  const known = guardsInEffect(resource).flatMap(({ path }) => (path ? [path] : []));
  return isLifted(resource) ? [] : [...known, ...guardsByConvention(resource)];
}

/** The deletion protection that is on only because the manifest leaves it at its default. */
export function defaultGuardOf(resource: Managed): SettingInEffect | undefined {
  return guardsInEffect(resource).find(({ path }) => !path);
}

function guardsInEffect({ object }: Managed): SettingInEffect[] {
  return settingsThat('blocks', object).filter(({ setting }) => !isSnapshotChoice(setting));
}

function isLifted({ object, forProvider }: Managed): boolean {
  const { guardLiftedBy } = loreOf(object);
  return guardLiftedBy !== undefined && forProvider[guardLiftedBy] === true;
}

/**
 * Deletion protection that the catalogue lacks, as for another provider or a newer release. It is recognized by the
 * name of the parameter, at the top level or in a `settings` block.
 */
function guardsByConvention({ object, forProvider }: Managed): FieldPath[] {
  const { deleteSettings = {} } = loreOf(object);
  const blocks: [string[], unknown][] = [
    [[], { ...fieldsOf(object.spec.initProvider), ...forProvider }],
    [['settings'], listOf(forProvider.settings)[0] ?? forProvider.settings],
  ];
  return blocks.flatMap(([path, block]) =>
    Object.entries(fieldsOf(block))
      .filter(([field, value]) => isDeleteGuard(object.kind, field, value))
      .filter(([field]) => !deleteSettings[[...path, field].join('.')]?.blocks)
      .map(([field]) => ['spec', 'forProvider', ...path, field]),
  );
}
