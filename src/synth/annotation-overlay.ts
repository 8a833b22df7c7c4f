import { ApiObject } from 'cdk8s';
import { Fields, fieldsOf } from '../model/manifest';

/**
 * Annotations that a pass adds to the output, on any ApiObject. They go on last, after the user's JSON patches, and
 * never into the object's own metadata: a patch cannot drop a protection, and the next pass starts from a clean object.
 */
export class AnnotationOverlay {
  private readonly annotations = new Map<ApiObject, Record<string, string>>();
  private readonly hooked = new WeakSet<ApiObject>();

  public clear(): void {
    this.annotations.clear();
  }

  public set(apiObject: ApiObject, key: string, value: string): void {
    const annotations = this.annotations.get(apiObject) ?? {};
    annotations[key] = value;
    this.annotations.set(apiObject, annotations);
    if (this.hooked.has(apiObject)) return;

    const render = apiObject.toJson.bind(apiObject);
    const hook = { value: () => this.applyTo(render(), apiObject), configurable: true, writable: true };
    if (Reflect.defineProperty(apiObject, 'toJson', hook)) this.hooked.add(apiObject);
    // jsii locks a method that Python, Java or Go overrides.
    else apiObject.metadata.addAnnotation(key, value);
  }

  private applyTo(manifest: Fields, apiObject: ApiObject): Fields {
    const added = this.annotations.get(apiObject);
    if (!added) return manifest;
    const { annotations: own, ...metadata } = fieldsOf(manifest.metadata);
    const annotations = Object.fromEntries(Object.entries({ ...fieldsOf(own), ...added }).sort(([a], [b]) => a < b ? -1 : 1));
    return { ...manifest, metadata: { annotations, ...metadata } };
  }
}
