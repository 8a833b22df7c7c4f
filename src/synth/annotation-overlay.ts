import { ApiObject } from 'cdk8s';
import { afterToJson } from './cdk8s-compat/api-objects';
import { Fields, fieldsOf, listOf } from '../model/manifest';

/** Where a manifest comes from. */
export interface Source {
  readonly apiObject: ApiObject;
  /** Its index, if the ApiObject is a List. */
  readonly item?: number;
}

type Annotations = Record<string, string>;

/**
 * Annotations that a pass adds to the output, on any ApiObject. They go on last, after the user's JSON patches, and
 * never into the object's own metadata: a patch cannot drop a protection, and the next pass starts from a clean object.
 */
export class AnnotationOverlay {
  private readonly onObjects = new Map<ApiObject, Annotations>();
  private readonly onItems = new Map<ApiObject, Annotations[]>();
  private readonly hooked = new WeakSet<ApiObject>();

  public clear(): void {
    this.onObjects.clear();
    this.onItems.clear();
  }

  public set(source: Source, key: string, value: string): void {
    const { apiObject } = source;
    this.annotationsOf(source)[key] = value;
    if (this.hooked.has(apiObject)) {
      return;
    }

    if (afterToJson(apiObject, (manifest) => this.applyTo(manifest, apiObject))) {
      this.hooked.add(apiObject);
    } else {
      apiObject.metadata.addAnnotation(key, value);
    }
  }

  private annotationsOf({ apiObject, item }: Source): Annotations {
    if (item === undefined) {
      if (!this.onObjects.has(apiObject)) {
        this.onObjects.set(apiObject, {});
      }
      return this.onObjects.get(apiObject) as Annotations;
    }
    if (!this.onItems.has(apiObject)) {
      this.onItems.set(apiObject, []);
    }
    return ((this.onItems.get(apiObject) as Annotations[])[item] ??= {});
  }

  private applyTo(manifest: Fields, apiObject: ApiObject): Fields {
    const onItems = this.onItems.get(apiObject);
    if (!onItems) {
      return annotated(manifest, this.onObjects.get(apiObject));
    }
    return {
      ...manifest,
      items: listOf(manifest.items).map((item, index) => annotated(item as Fields, onItems[index])),
    };
  }
}

function annotated(manifest: Fields, added: Annotations | undefined): Fields {
  if (!added) {
    return manifest;
  }
  const { annotations: own, ...metadata } = fieldsOf(manifest.metadata);
  const annotations = Object.fromEntries(
    Object.entries({ ...fieldsOf(own), ...added }).sort(([a], [b]) => (a < b ? -1 : 1)),
  );
  return { ...manifest, metadata: { annotations, ...metadata } };
}
