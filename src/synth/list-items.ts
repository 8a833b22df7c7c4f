import { Manifest } from '../model/manifest';

/**
 * The items of a List. `Include` and `Helm` keep a List as one ApiObject, but every engine applies its items one by
 * one.
 */
export function listItemsOf(manifest: Manifest | undefined): readonly (Manifest | undefined)[] | undefined {
  return Array.isArray(manifest?.items) && String(manifest.kind).endsWith('List') ? manifest.items : undefined;
}
