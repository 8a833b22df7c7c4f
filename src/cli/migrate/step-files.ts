import { dirname, relative, resolve, sep } from 'node:path';
import { candidatesOfText } from '../../input/file-objects';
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

/** The files of all steps, by their paths below the output folder. An object stays in a file of the same name. */
export function stepFiles(input: readonly SourceDocument[], steps: readonly Step[]): Map<string, string> {
  const byFile = groupBy(input, ({ origin }) => (isPlain(origin.unit) ? origin.file : undefined));
  const sources = [...byFile].flatMap(([file, documents]) => {
    const text = textOnDisk(file);
    return text === undefined ? [] : [{ file, text, documents }];
  });
  const root = commonFolder(sources.map(({ file }) => resolve(file)));
  const paths = new Map<Origin, string>();
  const texts = new Map<Manifest, string>();
  for (const { file, text, documents } of sources) {
    const path = relative(root, resolve(file))
      .replaceAll(sep, '/')
      .replace(/(\.json)?$/i, (json) => json && '.yaml');
    documents.forEach(({ origin }) => paths.set(origin, /\.ya?ml$/i.test(path) ? path : `${path}.yaml`));
    textsAsWritten(file, text, documents).forEach(([manifest, written]) => texts.set(manifest, written));
  }
  return new Map(
    steps.flatMap((step, position) =>
      Array.from(
        groupBy(step.documents, ({ origin }) => paths.get(origin) ?? SHARED_FILE),
        ([path, documents]) =>
          [
            `${folderNameOf(step, position)}/${path}`,
            documents.map(({ manifest }) => texts.get(manifest) ?? printExactly(manifest, yamlOf)).join('---\n'),
          ] as const,
      ),
    ),
  );
}

function commonFolder(files: readonly string[]): string {
  let folder = dirname(files[0] ?? '.');
  while (folder !== dirname(folder) && !files.every((file) => isWithin(folder, file))) {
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
