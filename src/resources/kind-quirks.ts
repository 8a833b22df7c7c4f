import type { Referable } from './managed/references';
import type { Json, Path } from './render';

/** How the objects of an imported kind differ from those of their base class. */
export interface KindQuirks {
  /** Gives the top-level fields after `metadata`, from those that the base class would write. */
  body(usual: Json): Json;
  /** Changes the rendered manifest in place, before the base class completes it. */
  complete(manifest: Json): void;
  /** Throws if the field cannot refer to a resource of this kind. */
  checkReference(resource: Referable, path: Path): void;
  /** Whether this field of a config names a Secret without a namespace, which must be in the config's own. */
  isLocalSecret(path: Path): boolean;
}
