import { loadAll } from 'js-yaml';
import { decodeWithGo, failedOnUnknown } from './engine';
import { KUBECTL_SCHEMA } from '../../../model/kubectl-schema';
import { Fields, isFields, textOf } from '../../../model/manifest';
import { isUnknown } from '../../unknown';
import { describeType, FatalResult } from '../results';

const SEPARATOR = /^---[ \t\r]*(?:#.*)?$\n?/m;
/** YAML that js-yaml and Go may read differently. */
const UNUSUAL = new RegExp(
  [
    /[^ -~\n\u00a1-\u2027\u2030-\ufdff]/, // tabs, carriage returns and other special characters
    /(?:^|[\s[{,])[&!?%:]|[\]}"']\?/, // anchors, tags, complex or empty keys, directives
    /^(?:\.\.\.|---)/, // other document markers
    /\\\/|\.(?:inf|nan)\b/, // an escape and numbers that Go or JSON lack
    /(?:^|[\s[{,])(?:null|~|[-+.\d][\w.+-]*) *:(?:\s|$)/, // keys that are not strings
    /[[{](?:[^\]}\n]*(?:\?|:[[\]{},]|-[\]},])|[^\]}\n]*$)/, // the corners of flow style, and flow style over several lines
  ]
    .map(({ source }) => source)
    .join('|'),
  'im',
);

/** The documents of the last outputs. Each pass over a composite writes most of the same ones again. */
const recent = new Map<string, unknown>();
const MOST_RECENT = 500;

/** The objects in a template's output, as Kubernetes' decoder reads them. They may be shared, and must not be changed. */
export function readDocuments(output: string): Fields[] {
  const documents = output.trimStart().startsWith('{') ? readWithGo(output, 0) : readYamlStream(output);
  return documents.filter((document) => document !== null).map(requireObject);
}

function readYamlStream(output: string): unknown[] {
  const texts = output.split(SEPARATOR).filter((text) => /^\s*[^#\s]|\t/m.test(text));
  if (recent.size > MOST_RECENT) {
    recent.clear();
  }
  readQuickly(texts.filter((text) => !recent.has(text) && !UNUSUAL.test(text)));
  return texts.map((text, index) => {
    if (!recent.has(text)) {
      // The separator keeps the decoder from taking this document for JSON.
      recent.set(text, readWithGo(text.trimStart().startsWith('{') ? `---\n${text}` : text, index)[0] ?? null);
    }
    return recent.get(text);
  });
}

/** Go's decoder takes twenty times as long in WebAssembly, so it reads only what is unusual or what js-yaml refuses. */
function readQuickly(texts: readonly string[]): void {
  try {
    const stream = texts.map((text) => `---\n${text}${text.endsWith('\n') ? '' : '\n'}`).join('');
    loadAll(stream, { schema: KUBECTL_SCHEMA, json: true }).forEach((value, index) => recent.set(texts[index], value));
  } catch {
    // Go accepts more, and has the last word on what is an error.
  }
}

function readWithGo(text: string, index: number): unknown[] {
  const decoded = decodeWithGo(text);
  if ('documents' in decoded) {
    return decoded.documents;
  }
  if (/^\s*\$\(unknown\.[\w.-]*\)\s*$/m.test(text)) {
    throw failedOnUnknown('it writes that value in the place of fields');
  }
  // Only the key is quoted, because the value may be a secret. Go's other messages quote values too.
  const [, line, fault] = /yaml: line (\d+): (.*)/.exec(decoded.error) ?? [];
  const key = /^[\s-]*([\w./-]+):/.exec(text.split('\n')[Number(line) - 1] ?? '')?.[1];
  const place = line ? `, line ${line}${key ? ` (${key})` : ''},` : '';
  const reason = fault ?? decoded.error.replace(/^error converting YAML to JSON: (yaml: )?/, '').split(/[:'`]/)[0];
  throw new FatalResult(`document ${index + 1} of the template's output${place} is not valid YAML: ${reason.trim()}`);
}

function requireObject(document: unknown, index: number): Fields {
  if (isUnknown(document)) {
    throw failedOnUnknown('it writes that value as a whole document');
  }
  if (!isFields(document) || !textOf(document.kind)) {
    const fault = isFields(document) ? 'has no kind' : `is ${describeType(document)}, not an object`;
    throw new FatalResult(`document ${index + 1} of the template's output ${fault}`);
  }
  return document;
}
