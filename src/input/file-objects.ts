import { AliasBudget } from './aliases';
import { batchesOf, parseBatch } from './batches';
import { missingItems } from './incomplete';
import { Positions } from './positions';
import { DocumentText, splitDocuments } from './split-documents';
import { parseDocument } from './yaml-document';
import { FieldPath, Fields, Origin, isFields, textOf } from '../model/manifest';

/** A mapping that stands where a Kubernetes object could. */
export interface Candidate {
  readonly fields: Fields;
  readonly origin: Origin & { readonly file: string; readonly line: number };
}

/** A document that holds one plain object, which starts this many lines into it. */
export interface ParsedDocument {
  readonly fields: Fields;
  readonly linesAbove: number;
}

/** Lets one read hand its documents, by their text, to the next. Two revisions have most of theirs in common. */
export interface DocumentCache {
  keep?(text: string, parsed: ParsedDocument): void;
  take?(text: string): ParsedDocument | undefined;
}

/** Every document of a file, with Lists opened. Throws a `YamlError`. */
export function candidatesIn(
  file: string,
  texts: Iterable<DocumentText>,
  cache: DocumentCache = {},
  aliases = new AliasBudget(),
): Candidate[] {
  const parts = [...texts];
  const known = parts.map(({ text }) => cache.take?.(text));
  const missing = parts.flatMap((_, position) => (known[position] ? [] : position));
  let next = 0;
  for (const batch of batchesOf(missing.map((position) => parts[position]))) {
    const parsed = parseBatch(batch);
    batch.forEach(({ text, firstLine }, index) => {
      const { value, line = 0 } = parsed?.[index] ?? {};
      const plain = isFields(value) && !itemsOf(value) ? { fields: value, linesAbove: line - firstLine } : undefined;
      if (plain) {
        cache.keep?.(text, plain);
      }
      known[missing[next++]] = plain;
    });
  }

  const candidates: Candidate[] = [];
  parts.forEach((part, position) => {
    const plain = known[position];
    if (!plain) {
      return addCandidates(candidates, file, part, aliases);
    }
    const origin = new FileOrigin(file, part.firstLine + plain.linesAbove, Positions.ROOT, lineFinder(file, part));
    candidates.push({ fields: plain.fields, origin });
  });
  return candidates;
}

function addCandidates(candidates: Candidate[], file: string, part: DocumentText, aliases: AliasBudget): void {
  const { value, positions } = parseDocument(file, part, aliases);
  const lineOf = lineFinder(file, part);
  const visit = (item: unknown, node: number, located: boolean): void => {
    const items = itemsOf(item);
    if (items) {
      const list = Array.isArray(item) ? node : positions.child(node, 'items')?.node;
      const nodes = located && list !== undefined ? positions.children(list) : [];
      items.forEach((child, index) => visit(child, nodes[index] ?? node, index < nodes.length));
    } else if (isFields(item)) {
      candidates.push({ fields: item, origin: new FileOrigin(file, positions.lineOf(node, []), node, lineOf) });
    }
  };
  visit(value, Positions.ROOT, true);
}

export function candidatesOfText(file: string, text: string, cache?: DocumentCache): Candidate[] {
  return candidatesIn(file, splitDocuments(text), cache);
}

function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) {
    return value;
  }
  if (!isFields(value) || !textOf(value.kind)?.endsWith('List')) {
    return undefined;
  }
  // A kind such as ManagedPrefixList is an object in its own right.
  if (!Array.isArray(value.items)) {
    return value.kind === 'List' && !missingItems(value) ? [] : undefined;
  }
  if (value.kind === 'List') {
    return value.items;
  }
  // The API server leaves the type out of the items of a typed list.
  const type = { apiVersion: value.apiVersion, kind: String(value.kind).slice(0, -'List'.length) };
  return value.items.map((item) => (isFields(item) ? { ...type, ...item } : item));
}

type LineFinder = (node: number, path: FieldPath) => number;

/** Positions are several times the size of a document, so they are dropped and found again when a finding needs one. */
function lineFinder(file: string, part: DocumentText): LineFinder {
  let shared: Positions | undefined;
  return (node, path) => {
    const positions = shared ?? parseDocument(file, part).positions;
    if (node !== Positions.ROOT || part.text.length > 10_000) {
      shared = positions;
    }
    return positions.lineOf(node, path);
  };
}

class FileOrigin implements Origin {
  readonly #node: number;
  readonly #find: LineFinder;

  constructor(
    public readonly file: string,
    public readonly line: number,
    node: number,
    find: LineFinder,
  ) {
    this.#node = node;
    this.#find = find;
  }

  public lineOf(path: FieldPath): number {
    return path.length ? this.#find(this.#node, path) : this.line;
  }
}
