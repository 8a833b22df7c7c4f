import { FieldChange } from './field-changes';
import { Pair, Pairing } from './pairing';
import { isKept, isOrdered } from '../../model/engines';
import { Occasion } from '../../model/engines/engine';
import { ACKNOWLEDGE_ANNOTATION_PREFIX, DELIVERY_ANNOTATION, LAYER_ANNOTATION } from '../../model/keys';

const OCCASIONS: readonly Occasion[] = ['prune', 'teardown'];
const ANNOTATION_PATH = /^metadata\.annotations\["(.+)"\]$/;

/** Whether an edit touches only annotations that we write for our own use, and leaves every protection as it was. */
export function isBookkeeping(pairing: Pairing, pair: Pair, fields: readonly FieldChange[]): boolean {
  const { before, after } = pair;
  return (
    fields.every(({ path }) => isOnlyForUs(ANNOTATION_PATH.exec(path)?.[1] ?? '', pair)) &&
    before.origin.unit?.name === after.origin.unit?.name &&
    // These annotations can affect protection too: one selects the engine whose annotations count, and the layer sets
    // kubectl's order.
    OCCASIONS.every((occasion) => isKept(before, occasion) === isKept(after, occasion)) &&
    !losesOrder(pairing, pair)
  );
}

/**
 * Whether a change to this annotation needs no review. Our other annotations say that a guard is installed, allow a
 * policy or change a severity, which a reviewer has to see.
 */
function isOnlyForUs(key: string, { before, after }: Pair): boolean {
  if (key === LAYER_ANNOTATION) {
    // Under Flux a layer is a Kustomization, which prunes what leaves it.
    return [before, after].every((object) => object.annotation(DELIVERY_ANNOTATION) !== 'flux');
  }
  if (key.startsWith(ACKNOWLEDGE_ANNOTATION_PREFIX)) {
    // Rewording or removing an acknowledgement hides no new finding. Adding one does.
    return Boolean(before.annotation(key)?.trim());
  }
  return key === DELIVERY_ANNOTATION;
}

function losesOrder(pairing: Pairing, { before }: Pair): boolean {
  return [...pairing.before.needs(before), ...pairing.before.neededBy(before)].some(({ from, to }) =>
    OCCASIONS.some(
      (occasion) => isOrdered(from, to, occasion) && !isOrdered(pairing.latest(from), pairing.latest(to), occasion),
    ),
  );
}
