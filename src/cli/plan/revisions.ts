import { dirname, join, relative } from 'node:path';
import { CommandError } from '../../input/command-error';
import { DocumentCache, ParsedDocument } from '../../input/file-objects';
import { readText, SourceText, statIfThere } from '../../input/files';
import { readAtRef } from '../../input/git';
import { isKustomization } from '../../input/kustomize';
import { Input, readPaths, readTexts, requireObjects } from '../../input/reader';
import { Model } from '../../model/model';
import { Pair } from '../../plan/pairing';
import { NotJudged } from '../../report/not-judged';
import { Configuration } from '../configuration/configuration';
import { Terminal } from '../terminal';

export interface Revisions extends Pair<Input> {
  /** The paths as given. With --git they are one and the same. */
  readonly paths: Pair<string>;
  /** The folders that they stand for. */
  readonly roots: Pair<string>;
  /** Of both revisions, each once. */
  readonly notJudged: readonly NotJudged[];
}

const NOTHING: Input = { documents: [], notJudged: [], patchTargets: [], files: 0, foreignErrors: [] };

/** Reads BEFORE and AFTER, or with a ref, one path then and now. Either may be empty, but not both. */
export async function readRevisions(
  args: readonly string[],
  ref: string | undefined,
  { ignores }: Configuration,
  { stdin }: Pick<Terminal, 'stdin'>,
): Promise<Revisions> {
  if (args.length !== (ref === undefined ? 2 : 1)) {
    throw new CommandError('give two paths, BEFORE and AFTER, or one path with --git REF');
  }
  const paths = { before: args[0], after: args.at(-1) as string };
  if (args.includes('')) {
    throw new CommandError('a path is empty: give a file, a folder, or - for standard input');
  }
  if (ref !== undefined && paths.after === '-') {
    throw new CommandError('with --git the path must be a file or a folder, not standard input');
  }
  if (paths.before === '-' && paths.after === '-') {
    throw new CommandError('standard input can be only one of the two revisions');
  }

  const [keeping, taking] = sharedDocuments();
  let before: Input;
  let after: Input;
  let oldTexts: readonly SourceText[];
  if (ref === undefined) {
    // What the configuration leaves out of one revision must be left out of the other, or it would look added or removed.
    const inBoth =
      (own: string, other: string) =>
      (path: string): boolean =>
        ignores(path) ||
        (statIfThere(other)?.isDirectory() === true && path !== own && ignores(join(other, relative(own, path))));
    before = await readPaths([paths.before], { stdin, ignores: inBoth(paths.before, paths.after) }, keeping);
    after = await readPaths([paths.after], { stdin, ignores: inBoth(paths.after, paths.before) }, taking);
    oldTexts = kustomizationsIn(paths.before);
  } else {
    const texts = (oldTexts = readAtRef(ref, paths.before, ignores));
    before = atRef(ref, () => readTexts(texts, keeping));
    after =
      texts.length && !statIfThere(paths.after) ? NOTHING : await readPaths([paths.after], { stdin, ignores }, taking);
  }

  for (const [input, path] of [
    [after, paths.after],
    [before, paths.before],
  ] as const) {
    const hasUnread = input.notJudged.length > 0 || input.foreignErrors.length > 0;
    if (hasUnread || !(before.documents.length || after.documents.length)) {
      requireObjects(input, [path]);
    }
  }
  const rootOf = (path: string): string => (statIfThere(path)?.isFile() ? dirname(path) : path === '-' ? '.' : path);
  const parts = [
    ...before.notJudged,
    ...after.notJudged,
    ...editedKustomizations(oldTexts, paths).filter(({ file }) => !ignores(file)),
  ];
  const notJudged = [...new Map(parts.map((part) => [`${part.file}:${part.line}`, part])).values()];
  return { before, after, paths, notJudged, roots: { before: rootOf(paths.before), after: rootOf(paths.after) } };
}

/** Each document is handed over once, since the objects of one revision are told apart by their manifests. */
function sharedDocuments(): [DocumentCache, DocumentCache] {
  const documents = new Map<string, ParsedDocument>();
  const take = (text: string): ParsedDocument | undefined => {
    const parsed = documents.get(text);
    documents.delete(text);
    return parsed;
  };
  return [{ keep: (text, parsed) => void documents.set(text, parsed) }, { take }];
}

function kustomizationsIn(path: string): SourceText[] {
  if (!statIfThere(path)?.isDirectory()) {
    return [];
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { globSync } = require('tinyglobby') as typeof import('tinyglobby');
  return globSync('**/[kK]ustomization*', { cwd: path, ignore: ['**/node_modules'], followSymbolicLinks: false })
    .filter(isKustomization)
    .sort()
    .map((below) => ({ file: join(path, below), text: readText(join(path, below)) }));
}

/** A kustomization can drop, rename or move objects while every manifest stays as it is. */
function editedKustomizations(oldTexts: readonly SourceText[], paths: Pair<string>): NotJudged[] {
  return oldTexts
    .filter(({ file }) => isKustomization(file))
    .flatMap(({ file: oldFile, text }) => {
      const file = join(paths.after, relative(paths.before, oldFile));
      if (!statIfThere(file)?.isFile() || readText(file).replaceAll('\r', '') === text.replaceAll('\r', '')) {
        return [];
      }
      const message = 'this kustomization changed, which can drop, rename or move objects whose files did not';
      return [
        {
          file,
          line: 1,
          reason: 'kustomize-patch' as const,
          message,
          fix: 'plan the output of kustomize build for both revisions',
        },
      ];
    });
}

function atRef<T>(ref: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof CommandError ? new CommandError(`at ${ref}: ${error.message}`) : error;
  }
}

/** Refuses to take an object for removed when its file is still there and merely could not be read. */
export function refuseUnreadRemovals({ after, paths }: Revisions, models: Pair<Model>): void {
  const unread = [
    ...after.notJudged
      .filter(({ reason }) => reason === 'template' || reason === 'incomplete')
      .map(({ file, line, message }) => ({ file, problem: `${file}:${line}: ${message}` })),
    ...after.foreignErrors.map((problem) => ({ file: /^(.*?):\d+/.exec(problem)?.[1] ?? '', problem })),
  ];
  if (!unread.length) {
    return;
  }
  const isSingle = (path: string): boolean => !statIfThere(path)?.isDirectory();
  const placeOf = (file: string, path: string): string =>
    isSingle(paths.before) || isSingle(paths.after) ? '' : relative(path, file);
  const problems = new Map(unread.map(({ file, problem }) => [placeOf(file, paths.after), problem]));
  for (const object of models.before.objects) {
    const problem = !models.after.index.find(object) && problems.get(placeOf(object.origin.file ?? '', paths.before));
    if (problem) {
      throw new CommandError(
        `${problem}\n  so it cannot be told whether ${object} is removed; correct the file, or plan the rendered output`,
      );
    }
  }
}
