import { listOf, mappingOf } from '../../catalog/schema';
import { Candidate, candidatesIn } from '../../input/file-objects';
import { DocumentText } from '../../input/split-documents';
import { YamlError } from '../../input/yaml-document';
import { valueAt } from '../../model/manifest';

/** A version's status schema, at the indentation that controller-gen gives it. */
const STATUS_SCHEMA = /\n {10}status:(?:\n+ {11}[^\n]*)+/g;
/** A description or the conditions, with the lines that belong to it. A field named `description` has no text. */
const UNUSED_IN_STATUS = /\n( +)(?:description: \S[^\n]*|conditions:(?<=\n {14}conditions:))(?:\n+\1 [^\n]*)*/g;
const CUT = 'x-cut';

/** By their text. The legacy and the namespaced form of a kind have the same status, and are read close together. */
const recentStatuses = new Map<string, unknown>();
const MOST_RECENT = 500;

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
 * no use to a class. The schemas are cut out of the text by a pattern and parsed apart, so this returns undefined
 * unless every match turns out to be a status schema.
 */
function withShortStatus(file: string, part: DocumentText): Candidate[] | undefined {
  const cuts: string[] = [];
  const text = part.text.replace(STATUS_SCHEMA, (cut) => `\n          status: { ${CUT}: ${cuts.push(cut) - 1} }`);
  if (cuts.length === 0) {
    return undefined;
  }
  try {
    const candidates = candidatesIn(file, [{ ...part, text }]);
    const holders = listOf(mappingOf(candidates[0]?.fields.spec).versions)
      .map((version) => valueAt(version, 'schema', 'openAPIV3Schema', 'properties') as Record<string, unknown>)
      .filter((properties) => valueAt(properties, 'status', CUT) !== undefined);
    if (holders.length !== cuts.length) {
      return undefined;
    }
    holders.forEach((properties, index) => (properties.status = shortStatusIn(file, cuts[index])));
    return candidates;
  } catch (error) {
    if (error instanceof YamlError) {
      return undefined;
    }
    throw error;
  }
}

function shortStatusIn(file: string, cut: string): unknown {
  if (!recentStatuses.has(cut)) {
    if (recentStatuses.size >= MOST_RECENT) {
      recentStatuses.clear();
    }
    const [parsed] = candidatesIn(file, [{ text: cut.replace(UNUSED_IN_STATUS, ''), firstLine: 1 }]);
    recentStatuses.set(cut, parsed?.fields.status);
  }
  return recentStatuses.get(cut);
}
