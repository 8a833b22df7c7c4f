import { Finding, FindingObject } from './finding';
import { splitApiVersion } from '../catalog/groups';

/** What identifies a finding from one run to the next, even if its objects move to other lines and files. */
export interface FindingIdentity {
  readonly rule: string;
  /** The unit of the object to edit. */
  readonly unit?: string;
  /** Each as `KIND.GROUP/NAMESPACE/NAME`, sorted. */
  readonly objects: readonly string[];
  /** The message, without the parts that depend on where the objects are written or on their order. */
  readonly message: string;
}

export function identify({ rule, objects, message }: Finding): FindingIdentity {
  const unit = objects[0]?.unit;
  return {
    rule,
    ...(unit && { unit }),
    objects: [...new Set(objects.map(fullNameOf))].sort(),
    message: wordingOf(withoutExample(message), objects),
  };
}

/** A message without the resource that it gives as an example, which may come and go while the fault stays. */
export function withoutExample(message: string): string {
  return message.replace(/(?<=, which delivers | delivers managed resources such as )[^,]+/, '*');
}

function fullNameOf({ apiVersion, kind, namespace, name }: FindingObject): string {
  const type = [kind, splitApiVersion(apiVersion).group].filter(Boolean).join('.');
  return [type, namespace, name].filter(Boolean).join('/');
}

function wordingOf(message: string, objects: readonly FindingObject[]): string {
  const files = new Set(objects.map(({ file }) => file));
  // Which of several objects a message names first depends on the order of the files.
  const names = new Set(
    objects.length > 1 ? objects.map(({ namespace, name }) => (namespace ? `${namespace}/${name}` : name)) : [],
  );
  const withoutPlaces = message.replace(/[^\s,;()]+/g, (word) => {
    const [text] = word.split(/:(?=\d|$)/);
    if (names.has(text) || files.has(text)) {
      return '*';
    }
    return /\.(ya?ml|json)$/i.test(text) ? (text.split(/[\\/]/).at(-1) as string) : word;
  });
  return withoutPlaces.replace(/(?<=\[)\d+(?=\])|(?<=\b(line|column) )\d+/g, '*');
}
