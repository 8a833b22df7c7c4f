import { basename, dirname, join, relative, resolve } from 'node:path';
import { Pair } from '../../model/collections/pair';
import { CommandError } from '../command-error';
import { DocumentCache, ParsedDocument } from '../file-objects';
import { statIfThere } from '../files';
import { DiskTree } from '../trees/disk-tree';
import { locate, realPathOf, tryGit } from '../trees/git';
import { GitTree } from '../trees/git-tree';
import { isWithin, pathFrom } from '../trees/tree';
import { Discovery } from '../units/discover';
import { discoverIn, discoverOnDisk, openRepository, openSession, ReadOptions, Session } from '../units/open';

/** Finds the units of BEFORE and AFTER, or with a ref, of one path then and now. */
export function openRevisions(
  paths: Pair<string>,
  ref: string | undefined,
  options: ReadOptions,
): Promise<Pair<Discovery>> {
  const session = openSession(options);
  const [keeping, taking] = sharedDocuments();
  const sessions = { before: { ...session, cache: keeping }, after: { ...session, cache: taking } };
  return ref === undefined ? openPaths(paths, sessions) : openRef(paths.after, ref, sessions);
}

async function openPaths(paths: Pair<string>, sessions: Pair<Session>): Promise<Pair<Discovery>> {
  const { ignores = () => false } = sessions.before;
  const roots = rootsOf(paths);
  const open = (side: keyof Pair, other: string, earlier?: Discovery): Promise<Discovery> => {
    const own = paths[side];
    const hasTwin = statIfThere(other)?.isDirectory() === true;
    const repository = openRepository(own, sessions[side], {
      path: realPathOf(resolve(own)),
      root: roots[side],
      // What the configuration leaves out of one revision must be left out of the other, or it would look added or removed.
      ignores: (path) => ignores(path) || (hasTwin && path !== own && ignores(join(other, relative(own, path)))),
    });
    return discoverOnDisk(repository, sessions[side], earlier);
  };
  const before = await open('before', paths.after);
  return { before, after: await open('after', paths.before, before) };
}

/** The two paths without the folders that they both end in, so that a unit has one name in both. */
function rootsOf(paths: Pair<string>): Pair<string> {
  let [before, after] = [paths.before, paths.after].map((path) => realPathOf(resolve(path)));
  const isTop = (folder: string): boolean =>
    folder === dirname(folder) || statIfThere(join(folder, '.git')) !== undefined;
  while (before !== after && basename(before) === basename(after) && !isTop(before) && !isTop(after)) {
    [before, after] = [dirname(before), dirname(after)];
  }
  return { before, after };
}

async function openRef(given: string, ref: string, sessions: Pair<Session>): Promise<Pair<Discovery>> {
  const location = locate(given);
  if (!location) {
    throw new CommandError(`--git needs ${given} to be in a git work tree`);
  }
  const { top, path } = location;
  const commit = new GitTree(top, ref, path);
  const workTree = new DiskTree(top, commit);
  const wasThere = commit.entryAt(path) !== undefined;
  if (!wasThere && tryGit(top, ['check-ignore', '--quiet', '--', `./${pathFrom(top, path)}`]) !== undefined) {
    throw new CommandError(
      `git ignores ${given}, so ${ref} does not have it; render both revisions and give them as paths`,
    );
  }
  const shared = { path, top, root: top };
  const before = await discoverIn(openRepository(given, sessions.before, { ...shared, tree: commit }), sessions.before);
  const repository = openRepository(given, sessions.after, { ...shared, tree: workTree });
  const mayBeGone = wasThere || (isWithin(top, path) && workTree.entryAt(path));
  return { before, after: await (mayBeGone ? discoverIn : discoverOnDisk)(repository, sessions.after, before) };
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
