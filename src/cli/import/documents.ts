import { listOf, mappingOf } from '../../catalog/schema';
import { Candidate, candidatesIn } from '../../input/file-objects';
import { DocumentText } from '../../input/split-documents';
import { YamlError } from '../../input/yaml-document';
import { valueAt } from '../../model/manifest';

/** A version's status schema, at the indentation that controller-gen gives it. */
const STATUS_SCHEMA = /\n {10}status:\n[^]*?(?=\n {0,10}[^ \n])/g;
/** A description or the conditions, with the lines that belong to it. A field named `description` has no text. */
const UNUSED_IN_STATUS = /\n( +)(?:description: \S.*|(?<=\n {14})conditions:)(?:\n+\1 .*)*/g;
const SHORTENED = 'x-shortened';

/** The objects of one document, each with the place that a message names. */
export function manifestsIn(file: string, part: DocumentText): { manifest: unknown; place: string }[] {
  const items = kubectlItems(part.text);
  if (items) {
    return items.map((manifest) => ({ manifest, place: file }));
  }
  const candidates = withShortStatus(file, part) ?? candidatesIn(file, [part]);
  return candidates.map(({ fields, origin }) => ({ manifest: fields, place: `${file}:${origin.line}` }));
}

/**
 * The items of `kubectl get -o json`. They may be all the CRDs of a provider, and parse much faster as JSON than as
 * YAML.
 */
function kubectlItems(text: string): readonly unknown[] | undefined {
  if (!text.startsWith('{')) {
    return undefined;
  }
  try {
    const { kind, items } = JSON.parse(text);
    return kind === 'List' ? listOf(items) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Parses a definition without the descriptions and conditions of its status schemas, which are much of its text and of
 * no use to a class. They are cut out of the text by a pattern, so this returns undefined unless every match turns out
 * to be a status schema.
 */
function withShortStatus(file: string, part: DocumentText): Candidate[] | undefined {
  let cuts = 0;
  const text = part.text.replace(
    STATUS_SCHEMA,
    (schema) => `${schema.replace(UNUSED_IN_STATUS, '')}\n            ${SHORTENED}: ${++cuts}`,
  );
  if (cuts === 0) {
    return undefined;
  }
  try {
    const candidates = candidatesIn(file, [{ ...part, text }]);
    const versions = listOf(mappingOf(candidates[0]?.fields.spec).versions);
    const proven = versions
      .map((version) => mappingOf(valueAt(version, 'schema', 'openAPIV3Schema', 'properties', 'status')))
      .filter((status) => SHORTENED in status && Reflect.deleteProperty(status, SHORTENED));
    return proven.length === cuts ? candidates : undefined;
  } catch (error) {
    if (error instanceof YamlError) {
      return undefined;
    }
    throw error;
  }
}
