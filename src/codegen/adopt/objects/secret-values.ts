// Which values must stay out of source code, beside the data of Secrets.
import { FieldPath, Fields, fieldsOf, listOf, Manifest, textOf, valueAt } from '../../../model/manifest';
import { hasSensitiveName, hidesText, isCredential, spellsOutCredential } from '../../../model/parameters/secrecy';

/** A value that is nothing but a placeholder is filled in later, and is no secret. */
const PLACEHOLDER = /^(\$\{\w+\}|\$\(\w+\)|<path:[^>]+>|\{\{[^{}"'`]*\}\})$/;
/** A Secret may well have a value such as `postgres`, which other fields have for reasons of their own. */
const ORDINARY_WORD = /^(.{0,7}|[a-z]+)$/s;
/** These name an object or a key, even where a password happens to be the same. */
const NAMING_FIELD = /^(name|namespace|key)$/;
const WRAPPED_MANIFEST = 'spec.forProvider.manifest';

export function isPlaceholder(value: unknown): boolean {
  return typeof value === 'string' && PLACEHOLDER.test(value);
}

/** Judges the single values of some objects. */
export class SecretValues {
  /** What Secrets have under any key, and under a key such as `password`. */
  private readonly ofSecrets = new Set<string>();
  private readonly passwords = new Set<string>();

  /** @param manifests all that were read, also those that are not adopted */
  public constructor(manifests: readonly Manifest[]) {
    for (const { data, stringData } of manifests.filter(({ kind }) => kind === 'Secret')) {
      this.remember(fieldsOf(data), (text) => [text, Buffer.from(text, 'base64').toString()]);
      this.remember(fieldsOf(stringData), (text) => [text]);
    }
  }

  /** Whether the value at this path is secret. `parent` is the mapping or list that it is in. */
  public includes(manifest: Manifest, path: FieldPath, parent: Fields): boolean {
    const field = String(path.at(-1));
    const value = parent[field];
    const isInMetadata = path[0] === 'metadata';
    if (!isInMetadata && isCredential(parent, field)) {
      return true;
    }
    if (typeof value !== 'string' || NAMING_FIELD.test(field) || (isInMetadata && path[1] !== 'annotations')) {
      return false;
    }
    const isUnderTellingName = path.some((step) => hasSensitiveName({}, String(step)));
    return (
      spellsOutCredential(value, { mayBeCode: manifest.kind === 'Composition' }) ||
      (isUnderTellingName ? this.ofSecrets : this.passwords).has(value.trim()) ||
      (!isPlaceholder(value) && isPatchedFromSecret(manifest, path))
    );
  }

  private remember(data: Fields, formsOf: (text: string) => string[]): void {
    for (const [key, value] of Object.entries(data)) {
      const forms = formsOf(textOf(value) ?? '').map((text) => text.trim());
      for (const text of forms.filter((each) => !ORDINARY_WORD.test(each))) {
        this.ofSecrets.add(text);
        if (hasSensitiveName(data, key)) {
          this.passwords.add(text);
        }
      }
    }
  }
}

/** Whether a person should look at a value that is not secret for certain. */
export function mayBeSecret({ kind }: Manifest, path: FieldPath, parent: Fields): boolean {
  const field = String(path.at(-1));
  const value = parent[field];
  if (!textOf(value) || isPlaceholder(value) || path[0] === 'metadata' || /Definition$/.test(kind)) {
    return false;
  }
  const namesSecret = /connectionSecret|existing|Namespace$|^httpTokens$/i.test(field);
  const isCode = kind === 'Composition' && String(value).includes('\n');
  return (hasSensitiveName(parent, field) && !namesSecret) || (hidesText(value) && !isCode);
}

/** provider-kubernetes writes what an Object patches from a Secret into that Object's own manifest. */
function isPatchedFromSecret(manifest: Manifest, path: FieldPath): boolean {
  return listOf(valueAt(manifest, 'spec', 'references')).some((reference) => {
    const { toFieldPath, patchesFrom } = fieldsOf(reference);
    const { kind, fieldPath } = fieldsOf(patchesFrom);
    const target = String(toFieldPath ?? fieldPath).replace(/\[["']?(.*?)["']?\]/g, '.$1');
    return kind === 'Secret' && `${path.join('.')}.`.startsWith(`${WRAPPED_MANIFEST}.${target}.`);
  });
}
