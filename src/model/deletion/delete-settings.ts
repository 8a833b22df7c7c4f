import { DeleteEffect, DeleteSetting } from '../../catalog/lore/cloud-lore';
import { loreOf } from '../../catalog/lore/kind-lore';
import { FieldPath, hasPlaceholder } from '../manifest';
import { ModelObject } from '../model-object';
import { givenAt, isBlank, writtenAt } from '../parameters/parameter-paths';

/** A parameter whose value, written or by default, has some effect on a delete. */
export interface SettingInEffect {
  /** Dotted, from below forProvider. */
  readonly field: string;
  readonly setting: DeleteSetting;
  /** Where the value is written. It is missing if the effect comes from the default. */
  readonly path?: FieldPath;
}

/** The parameters of a managed resource that have this effect when it is deleted. */
export function settingsThat(effect: DeleteEffect, object: ModelObject): SettingInEffect[] {
  const { deleteSettings } = loreOf(object);
  const found: SettingInEffect[] = [];
  for (const field in deleteSettings) {
    const setting = deleteSettings[field];
    const values = setting[effect];
    if (!values || (effect === 'blocks' && setting.unless && isSet(object, setting.unless))) {
      continue;
    }
    const given = givenAt(object, field);
    const path = given.find(({ value }) => values.includes(value))?.path;
    if (path || (!given.length && values.includes(setting.default))) {
      found.push({ field, setting, path });
    }
  }
  return found;
}

function isSet(object: ModelObject, field: string): boolean {
  return givenAt(object, field).some(({ value }) => value !== false && !isBlank(value));
}

/**
 * The parameter that makes the provider leave the external resource in place. A value that was added after creation
 * reaches the provider's state only through an update, so a written one counts only in forProvider, and with Update.
 */
export function keepingSettingOf(object: ModelObject, mayUpdate: boolean): SettingInEffect | undefined {
  return settingsThat('keeps', object).find(
    ({ path, setting }) => setting.keeps?.includes(setting.default) || (mayUpdate && path?.[1] === 'forProvider'),
  );
}

/** Whether the setting chooses between a final snapshot, which has to be named, and none. */
export function isSnapshotChoice({ unless, skipsBackup }: DeleteSetting): boolean {
  return unless !== undefined && skipsBackup !== undefined;
}

/** Whether the resource is a replica of another database. The cloud takes no final snapshot of one. */
export function isReplica(object: ModelObject): boolean {
  const { replicaOf } = loreOf(object);
  return replicaOf !== undefined && ['', 'Ref', 'Selector'].some((suffix) => isSet(object, replicaOf + suffix));
}

/**
 * The parameter, such as `forceDestroy`, that deletes a resource's contents with it. Without it, the cloud refuses to
 * delete a resource that is not empty.
 */
export function emptyingSwitchOf(object: ModelObject): { readonly field: string; readonly on: boolean } | undefined {
  const { deleteSettings = {}, withChildren } = loreOf(object);
  const field = Object.keys(deleteSettings).find(
    (name) => deleteSettings[name].wipes?.includes(true) && deleteSettings[name].default === false,
  );
  if (!field || withChildren === 'deletes-them') {
    return undefined;
  }
  return { field, on: writtenAt(object, field).some(({ value }) => value === true || hasPlaceholder(value)) };
}
