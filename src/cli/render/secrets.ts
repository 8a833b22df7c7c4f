import { fieldsOf, isFields } from '../../model/manifest';
import { isCopyOfManifest } from '../../model/parameters/secrecy';

export const HIDDEN = '(hidden)';

/** A manifest with the values of every Secret hidden, wherever it stands: by itself, in an Object, or inside a text. */
export function withoutSecrets(value: unknown): unknown {
  if (typeof value === 'string') {
    return embedsSecret(value) ? HIDDEN : value;
  }
  if (!isFields(value)) {
    return Array.isArray(value) ? value.map(withoutSecrets) : value;
  }
  const entries = Object.entries(value).map(([field, child]) => {
    if (value.kind === 'Secret' && ['data', 'stringData'].includes(field) && child) {
      return [
        field,
        isFields(child) ? Object.fromEntries(Object.keys(fieldsOf(child)).map((key) => [key, HIDDEN])) : HIDDEN,
      ];
    }
    // A patch of a Secret names the kind only in its target.
    const isPatch = field === 'patch' && fieldsOf(value.target).kind === 'Secret';
    return [field, isPatch || (isCopyOfManifest(field) && typeof child === 'string') ? HIDDEN : withoutSecrets(child)];
  });
  return Object.fromEntries(entries);
}

/** Whether a text holds a Secret with a value that is written out, and not one that a template action fills in. */
function embedsSecret(text: string): boolean {
  if (!/kind["'\s]*[:=]["'\s]*Secret\b/.test(text)) {
    return false;
  }
  const blocks = text.matchAll(/^( *)(?:stringData|data): *\n((?:\1 +.*\n?|\s*\n)*)/gm);
  const hasLiteral = Array.from(blocks).some(([, , block]) =>
    block.split('\n').some((line) => /: *\S/.test(line) && !line.includes('{{')),
  );
  return hasLiteral || /\b(stringData|data)["']? *[:=] *\{(?!\{|\s*\})/.test(text);
}
