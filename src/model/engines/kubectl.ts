import { LAYER_ANNOTATION } from '../keys';
import { ModelObject } from '../model-object';
import { Engine } from './engine';

function layerNumberOf(object: ModelObject): number {
  return parseInt(object.annotation(LAYER_ANNOTATION) ?? '', 10);
}

/** Whether two objects were read from one file. At synth there are no files yet. */
export function shareFile({ origin: left }: ModelObject, { origin: right }: ModelObject): boolean {
  return left.file !== undefined && left.file === right.file;
}

/**
 * kubectl reads no annotation. The order is that of the files of `Delivery.kubectl`, and is lost if they are joined.
 */
export const kubectl: Engine = {
  name: 'kubectl',
  keeps: () => false,
  orders: (first, then) => layerNumberOf(first) > layerNumberOf(then) && !shareFile(first, then),
};
