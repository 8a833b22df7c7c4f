import { compositesAbove } from '../model/composed';
import { ModelObject } from '../model/model-object';
import { credentialsIn, hideIn, SHORTEST_DISTINCT } from '../render/pipeline/credentials';
import { replaceUnknowns } from '../render/unknown';

/** The text of a finding as it is printed: with words for unknown values, and without the credentials of composites. */
export function forReader(text: string, objects: readonly ModelObject[]): string {
  const readable = replaceUnknowns(text, describeUnknown);
  const credentials = objects.flatMap(credentialsGivenTo).filter(({ length }) => length >= SHORTEST_DISTINCT);
  if (!credentials.length) {
    return readable;
  }
  // A field such as `secretNamespace` looks like a credential, but the finding has to name its objects.
  const names = objects
    .map(String)
    .join(' ')
    .split(/[\s/"]+/);
  return hideIn(
    readable,
    credentials.filter((credential) => !names.includes(credential)),
  );
}

/** The credentials in the composites above an object. A Composition may have copied them into any of its fields. */
export function credentialsGivenTo(object: ModelObject): string[] {
  return object.composed ? compositesAbove(object).flatMap(({ spec }) => credentialsIn(spec)) : [];
}

/** A sample's values are called after their fields, as in `<spec.region>`. */
function describeUnknown(unknown: string): string {
  const ofSample = /^\$\(unknown\.sample-\d+(?:-new)?-\d+(?:\.(namespace|spec\..*))?\)$/.exec(unknown);
  return `<${ofSample ? (ofSample[1] ?? 'name') : 'unknown'}>`;
}
