import { ModelObject } from '../model/model-object';
import { Output } from '../synth/synthesis';

/** Annotates the objects that are ours to write, and leaves alone a value that the user wrote. */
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
