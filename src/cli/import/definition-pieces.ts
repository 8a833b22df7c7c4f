// Most of a provider's CRDs is repeated text: a field comes again in initProvider, in each version and in both
// generations. So the large blocks are cut out of the text by their indentation, and each is parsed only once.
import { Candidate, candidatesIn } from '../../input/file-objects';
import { DocumentText } from '../../input/split-documents';
import { YamlError } from '../../input/yaml-document';
import { Fields, fieldsOf, listOf, valueAt } from '../../model/manifest';

/** Each is at the indentation that controller-gen gives it. */
const BLOCK = new RegExp(
  [
    /\n {2}- additionalPrinterColumns:(?:\n {4}[- ] [^\n]*)+/,
    /\n {10}(?:apiVersion|kind|status):(?:\n+ {11}[^\n]*)+/, // the fields of an object
    /\n {14}(?:deletionPolicy|managementPolicies):(?:\n+ {15}[^\n]*)+/, // the fields of its spec that every kind has
    /\n {16}properties:(?:\n+ {17}[^\n]*)+/, // the fields inside the other blocks of its spec
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const FIELD_START = /\n(?= {18}[^ ])/;
/** A description or the conditions, which a class has no use for. A field named `description` has no text. */
const UNUSED_IN_STATUS = /\n( +)(?:description: \S[^\n]*|conditions:(?<=\n {14}conditions:))(?:\n+\1 [^\n]*)*/g;
const CUT = 'x-cut';

/** Each piece, by its text, as a mapping with one key. Definitions that repeat each other are read close together. */
const recentPieces = new Map<string, Fields>();
const MOST_RECENT = 5000;

/** A piece that turns out not to be what its indentation suggests. */
class Miscut extends Error {}

/** Parses a definition, or gives undefined if it cannot be taken apart. The results share objects, so do not change them. */
export function parseInPieces(file: string, part: DocumentText): Candidate[] | undefined {
  const cuts: string[] = [];
  const text = part.text.replace(
    BLOCK,
    (cut) => `${cut.slice(0, cut.indexOf(':'))}: { ${CUT}: ${cuts.push(cut) - 1} }`,
  );
  if (cuts.length === 0) {
    return undefined;
  }
  if (recentPieces.size > MOST_RECENT) {
    recentPieces.clear();
  }
  try {
    const candidates = candidatesIn(file, [{ ...part, text }]);
    const places = placesOfCuts(candidates[0]?.fields);
    if (places.length !== cuts.length) {
      return undefined;
    }
    for (const { holder, key } of places) {
      const cut = cuts[Number(valueAt(holder[key], CUT))];
      holder[key] =
        key === 'properties'
          ? fieldsIn(file, cut)
          : parsePieces(file, [cut], key === 'status' ? withoutUnused : undefined)[0][key];
    }
    return candidates;
  } catch (error) {
    if (error instanceof YamlError || error instanceof Miscut) {
      return undefined;
    }
    throw error;
  }
}

function placesOfCuts(definition: unknown): { holder: Record<string, unknown>; key: string }[] {
  return listOf(valueAt(definition, 'spec', 'versions'))
    .flatMap((version) => {
      const root = fieldsOf(valueAt(version, 'schema', 'openAPIV3Schema', 'properties'));
      const spec = fieldsOf(valueAt(root, 'spec', 'properties'));
      return [fieldsOf(version), root, spec, ...Object.values(spec).map(fieldsOf)];
    })
    .flatMap((holder) => Object.keys(holder).map((key) => ({ holder, key })))
    .filter(({ holder, key }) => valueAt(holder[key], CUT) !== undefined);
}

function withoutUnused(status: string): string {
  return status.replace(UNUSED_IN_STATUS, '');
}

function fieldsIn(file: string, cut: string): Fields {
  const [heading, ...pieces] = cut.split(FIELD_START);
  const entries = parsePieces(file, pieces).flatMap(Object.entries);
  const fields = Object.fromEntries(entries);
  if (heading.trim() !== 'properties:' || Object.keys(fields).length !== pieces.length) {
    throw new Miscut();
  }
  return fields;
}

function parsePieces(file: string, pieces: readonly string[], shorten = (text: string): string => text): Fields[] {
  const unread = pieces.filter((piece) => !recentPieces.has(piece));
  const parsed = candidatesIn(
    file,
    unread.map((piece) => ({ text: `---\n${shorten(piece)}\n`, firstLine: 1 })),
  );
  if (parsed.length !== unread.length) {
    throw new Miscut();
  }
  parsed.forEach(({ fields }, index) => recentPieces.set(unread[index], fields));
  return pieces.map((piece) => recentPieces.get(piece) as Fields);
}
