import { ENTRY_ANNOTATION } from '../model/keys';
import { isFields } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';

const COMPOSITE_FIELDS = [
  'compositionRef',
  'compositionSelector',
  'compositionUpdatePolicy',
  'compositeDeletePolicy',
  'writeConnectionSecretToRef',
];

/** Without its XRD or its Composition, only the fields that Crossplane adds show that an object is a composite or a claim. */
export function hasCompositeFields({ role, spec }: ModelObject): boolean {
  return role === 'other' && (isFields(spec.crossplane) || COMPOSITE_FIELDS.some((field) => field in spec));
}

/** Whether there is anything to render. This is all that an input without Compositions pays for. */
export function needsRendering(model: Model): boolean {
  return (
    model.live !== undefined ||
    model.withRole('composition').length > 0 ||
    model.withRole('composite').length > 0 ||
    model.withRole('other').some(hasCompositeFields) ||
    model.objects.some((object) => object.annotation(ENTRY_ANNOTATION) !== undefined)
  );
}
