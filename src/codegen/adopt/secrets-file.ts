import { data, Entry, print, record, textLiteral, withoutLeaves } from './code';
import { WithheldValue } from './objects/withheld';

export const SECRETS_MODULE = 'secrets';

const HEADING = `// Secret values are read at synth, so that none is in the source. dist has them, as the manifests did.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Yaml } from 'cdk8s';

interface Original {
  readonly file: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly path: readonly (string | number)[];
}

/** Where each value is read from if its environment variable is not set. Remove an entry to require the variable. */
const ORIGINALS: Readonly<Record<string, Original | undefined>> = `;

const TEXT_READER = `
/** A secret text. It is never empty, since that would blank the value in the cluster. */
export function secretValue(variable: string): string {
  const value = process.env[variable] ?? originalOf(variable);
  if (typeof value !== 'string' || value === '') {
    throw new Error(\`the secret value \${variable} is missing: set that environment variable\`);
  }
  if (variable in process.env && variable.endsWith('_BASE64') && !isBase64(value.replace(/[\\r\\n]/g, ''))) {
    throw new Error(\`the secret value \${variable} is not base64, so the API server would refuse it: encode it\`);
  }
  return value;
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
}
`;

const JSON_READER = `
/** A secret value that is not a text. Its environment variable has it as JSON. */
export function secretJson(variable: string): any {
  const text = process.env[variable] ?? JSON.stringify(originalOf(variable));
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(\`the secret value \${variable} is missing or is not JSON: set that environment variable\`);
  }
}
`;

const ORIGINAL_READER = `
const objectsByFile = new Map<string, any[]>();

function originalOf(variable: string): unknown {
  const original = ORIGINALS[variable];
  if (!original || !existsSync(join(__dirname, original.file))) {
    return undefined;
  }
  const { file, kind, name, namespace, path } = original;
  const objects = objectsByFile.get(file) ?? Yaml.load(join(__dirname, file)).flatMap((each) => each.items ?? each);
  objectsByFile.set(file, objects);
  const object = objects.find(
    (each) => each.kind === kind && each.metadata?.name === name && each.metadata?.namespace === namespace,
  );
  // If SOPS has encrypted the file since, what it has is not the value.
  return object?.sops ? undefined : path.reduce((value, step) => value?.[step], object);
}
`;

/** The module through which a project reads its secret values. */
export function writeSecretsFile(values: readonly WithheldValue[]): string {
  const entries = values.flatMap(({ variable, original }): Entry[] => (original ? [[variable, data(original)]] : []));
  const table = withoutLeaves(record(entries), (leaf) => textLiteral((leaf as { text: string }).text));
  return [
    `${HEADING}${print(table, '', HEADING.length - HEADING.lastIndexOf('\n'))};\n`,
    values.some(({ isJson }) => !isJson) ? TEXT_READER : '',
    values.some(({ isJson }) => isJson) ? JSON_READER : '',
    ORIGINAL_READER,
  ].join('');
}
