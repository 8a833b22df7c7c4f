import { dirname, relative, resolve, sep } from 'node:path';
import { candidatesOfText } from '../../input/file-objects';
import { SourceText, statIfThere } from '../../input/files';
import { textOnDisk } from '../../input/reader';
import { isJsonLike, splitDocuments } from '../../input/split-documents';
import { isWithin } from '../../input/trees/tree';
import { Step } from '../../migrate/migration';
import { groupBy } from '../../model/collections/multimap';
import { printExactly } from '../../model/long-integers';
import { Manifest, Origin, SourceDocument } from '../../model/manifest';
import { sameValue } from '../../model/parameters/same-value';
import { isPlain } from '../../model/sources/folders';
import { yamlOf } from '../../model/yaml-text';

/** For what has no file of its own: standard input, and the output of Kustomize or Helm. */
const SHARED_FILE = 'manifests.yaml';

export function folderNameOf({ phase }: Step, position: number): string {
  return `${position + 1}-${phase.name}`;
}

/**
 * The files of all steps, by their paths below the output folder. An object stays at the same path below the input.
 *
 * @param inputPaths as the user gave them
 * @param unread the input's other files, which every step gets as they are
 */
export function stepFiles(
  inputPaths: readonly string[],
  input: readonly SourceDocument[],
  unread: readonly SourceText[],
  steps: readonly Step[],
): Map<string, string> {
  const byFile = groupBy(input, ({ origin }) => (isPlain(origin.unit) ? origin.file : undefined));
  const sources = [...byFile].flatMap(([file, documents]) => {
    const text = textOnDisk(file);
    return text === undefined ? [] : [{ file, text, documents }];
  });
  const root = commonFolder(inputPaths);
  const pathOf = (file: string): string => relative(root, resolve(file)).replaceAll(sep, '/');
  const paths = new Map<Origin, string>();
  const texts = new Map<Manifest, string>();
  for (const { file, text, documents } of sources) {
    const path = pathOf(file).replace(/(\.json)?$/i, (json) => json && '.yaml');
    documents.forEach(({ origin }) => paths.set(origin, /\.ya?ml$/i.test(path) ? path : `${path}.yaml`));
    textsAsWritten(file, text, documents).forEach(([manifest, written]) => texts.set(manifest, written));
  }
  const files = new Map<string, string>();
  for (const [position, step] of steps.entries()) {
    const folder = folderNameOf(step, position);
    unread.forEach(({ file, text }) => files.set(`${folder}/${pathOf(file)}`, text));
    for (const [path, documents] of groupBy(step.documents, ({ origin }) => paths.get(origin) ?? SHARED_FILE)) {
      const parts = documents.map(({ manifest }) => texts.get(manifest) ?? printExactly(manifest, yamlOf));
      // A JSON file becomes a YAML file, and an unread one may have that name.
      const earlier = files.get(`${folder}/${path}`)?.concat('\n') ?? [];
      files.set(`${folder}/${path}`, [earlier, parts].flat().join('---\n'));
    }
  }
  return files;
}

/** The Secrets whose values the steps spell out although no file of the input does. */
export function generatedSecrets(input: readonly SourceDocument[]): SourceDocument[] {
  return input.filter(
    ({ manifest: { kind, data, stringData }, origin: { unit, file } }) =>
      kind === 'Secret' && (data ?? stringData) && !(isPlain(unit) && file && statIfThere(file)?.isFile()),
  );
}

function commonFolder(paths: readonly string[]): string {
  const folders = paths.flatMap((path) => {
    const stats = statIfThere(path);
    return stats?.isDirectory() ? resolve(path) : stats?.isFile() ? dirname(resolve(path)) : [];
  });
  let folder = folders[0] ?? resolve();
  while (folder !== dirname(folder) && !folders.every((each) => isWithin(folder, each))) {
    folder = dirname(folder);
  }
  return folder;
}

/** The text of each manifest that is a YAML document by itself. */
function textsAsWritten(file: string, text: string, documents: readonly SourceDocument[]): [Manifest, string][] {
  const unclaimed = [...documents].reverse();
  const parts = isJsonLike(text) ? [] : [...splitDocuments(text)];
  return parts.flatMap(({ text: part }): [Manifest, string][] => {
    const candidates = candidatesOfText(file, part);
    const own = candidates.flatMap(({ fields }) =>
      sameValue(fields, unclaimed.at(-1)?.manifest) ? (unclaimed.pop() ?? []) : [],
    );
    const body = part.replace(/^--- *\n/, '');
    const standsAlone = candidates.length === 1 && own.length === 1 && !/^(---|%)/m.test(body) && body.endsWith('\n');
    return standsAlone ? [[own[0].manifest, body]] : [];
  });
}
