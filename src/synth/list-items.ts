import { Manifest } from '../model/manifest';

/** The items of a List, which `Include` and `Helm` keep as one ApiObject although every engine applies them one by one. */
export function listItemsOf(manifest: Manifest | undefined): readonly (Manifest | undefined)[] | undefined {
  return Array.isArray(manifest?.items) && String(manifest.kind).endsWith('List') ? manifest.items : undefined;
}
