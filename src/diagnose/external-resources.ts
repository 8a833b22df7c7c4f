import { Step } from './cause';
import { LiveCluster } from './live-cluster';
import { finalizersOf } from './status';
import { loreOf } from '../catalog/lore/kind-lore';
import { keepingSettingOf } from '../model/deletion/delete-settings';
import { fieldsOf, textOf, valueAt } from '../model/manifest';
import { Managed } from '../model/views/managed';
import { deletesExternalResource } from '../model/views/policies';
import { wrappedBy } from '../model/views/wrapped';
import { listed } from '../rules/wording';

/** What a person needs to find a resource in the cloud. */
export interface ExternalResource {
  readonly kind: string;
  /** Undefined if the provider never recorded it. */
  readonly externalName?: string;
  /** The ARN or other id that the provider observed. */
  readonly id?: string;
  readonly region?: string;
  /** The managed resource, as messages name it. */
  readonly of: string;
}

export function externalResourceOf(resource: Managed): ExternalResource {
  const { object, forProvider, externalName } = resource;
  const wrapped = wrappedBy(resource);
  if (wrapped) {
    const name = [wrapped.namespace, wrapped.name].filter(Boolean).join('/');
    return { kind: wrapped.kind, externalName: name, of: String(object) };
  }
  const observed = fieldsOf(valueAt(object.manifest, 'status', 'atProvider'));
  return {
    kind: object.kind,
    externalName,
    id: textOf(observed.arn) ?? textOf(observed.id),
    region: textOf(forProvider.region) ?? textOf(forProvider.location),
    of: String(object),
  };
}

/** `Bucket "receipts" in eu-west-1 (arn:aws:s3:::receipts)`. */
export function describeExternal({ kind, externalName, id, region, of }: ExternalResource): string {
  const name = externalName === undefined ? `whatever was created for ${of}` : `${kind} "${externalName}"`;
  return `${name}${region ? ` in ${region}` : ''}${id && id !== externalName ? ` (${id})` : ''}`;
}

export function hasExternalResource({ object }: Managed): boolean {
  return !loreOf(object).noExternalResource;
}

/** Whether its policies ask the provider to delete. Unlike `whenDeleted`, it looks past a pause or a rejected list. */
export function asksToDelete({ actions, deletionPolicy }: Managed): boolean {
  return deletesExternalResource(actions ?? [], deletionPolicy);
}

/** Whether the external resource goes once nothing blocks the deletion any more. */
export function willDestroy(resource: Managed): boolean {
  const isSpared = keepingSettingOf(resource.object, resource.allows('Update')) !== undefined;
  return asksToDelete(resource) && hasExternalResource(resource) && !isSpared;
}

/** A sentence, after a space, about what is destroyed when these deletions go ahead. Empty if nothing is. */
export function destructionWarning(resources: readonly Managed[]): string {
  const names = resources.filter(willDestroy).map((resource) => describeExternal(externalResourceOf(resource)));
  return names.length ? ` The provider then DELETES ${listed(names, 10)}.` : '';
}

/** The commands that let resources go without their provider. */
export function releaseCommands(resources: readonly Managed[], cluster: LiveCluster): string[] {
  const objects = resources.map(({ object }) => object);
  // From crossplane-runtime v2.5.0 a config usage has a finalizer too, which only its resource's deletion takes off.
  const configUsages = objects
    .flatMap((object) => cluster.configUsageOf(object) ?? [])
    .filter((usage) => finalizersOf(usage).length);
  return [...cluster.commands.removeFinalizers(configUsages), ...cluster.commands.removeFinalizers(objects)];
}

export function releaseStep(resources: readonly Managed[], cluster: LiveCluster, why: string): Step {
  return {
    description: `Remove the finalizers of ${listed(resources.map(({ object }) => object))}. ${why}`,
    commands: releaseCommands(resources, cluster),
  };
}
