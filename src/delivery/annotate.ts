import { ModelObject } from '../model/model-object';
import { Output } from '../synth/synthesis';

/** Annotates each object that the app declares, unless the user has already set that annotation on it. */
export function annotateUnlessWritten(
  output: Output,
  objects: Iterable<ModelObject>,
  key: string,
  value: string,
): void {
  for (const object of objects) {
    if (object.declared && object.annotation(key) === undefined) {
      output.annotate(object, key, value);
    }
  }
}
