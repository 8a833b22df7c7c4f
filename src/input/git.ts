import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { CommandError } from './command-error';
import { decodeText, isManifestPath, SourceText, statIfThere } from './files';
import { isKustomization } from './kustomize';

const SYMLINK = '120000';
const SUBMODULE = '160000';
const MOST_LINKS = 40;

interface TreeEntry {
  readonly mode: string;
  readonly id: string;
}

/** The manifests that a path held at a commit, named as in the work tree. Only git's object store is read. */
export function readAtRef(ref: string, path: string, ignores: (path: string) => boolean): SourceText[] {
  const { top, inside } = locate(path);
  const tree = new Tree(top, ref);
  const files = new Map<string, string>();
  tree.collect(inside, (below, source) => {
    const file = join(path, below);
    if (ignores(file)) {
      return;
    }
    if (source.mode === SUBMODULE) {
      throw new CommandError(
        `${file} is a submodule at ${ref}, which --git cannot read; check both revisions out and give them as paths`,
      );
    }
    if ((!below || isManifestPath(below)) && !files.has(file)) {
      files.set(file, source.id);
    }
  });
  if (!files.size && git(top, ['check-ignore', '--quiet', '--', `./${inside}`]).status === 0) {
    throw new CommandError(
      `git ignores ${path}, so ${ref} does not have it; render both revisions and give them as paths`,
    );
  }
  // A kustomization or a chart above the path tells which of its files are not whole manifests.
  for (let folder = inside, up = '..'; files.size && folder; up = join(up, '..')) {
    folder = posix.dirname(folder).replace(/^\.$/, '');
    for (const name of ['kustomization.yaml', 'kustomization.yml', 'Kustomization', 'Chart.yaml']) {
      const entry = tree.entries.get(posix.join(folder, name));
      if (entry && entry.mode !== SYMLINK && (isKustomization(name) || inside.split('/').includes('templates'))) {
        files.set(join(path, up, name), entry.id);
      }
    }
  }
  const texts = tree.read([...files.values()]);
  return [...files.keys()].map((file, position) => ({ file, text: texts[position] }));
}

/** The repository that holds a path, and the path from its top. The path need not exist any more. */
function locate(path: string): { top: string; inside: string } {
  let folder = resolve(path);
  const missing: string[] = [];
  for (; !statIfThere(folder)?.isDirectory(); folder = dirname(folder)) {
    missing.unshift(basename(folder));
  }
  const { status, stdout, stderr } = git(folder, ['rev-parse', '--show-toplevel']);
  if (status !== 0) {
    throw new CommandError(`--git needs ${path} to be in a git work tree; git says: ${firstLine(stderr)}`);
  }
  const top = realpathSync.native(stdout.toString().replace(/\n$/, ''));
  return { top, inside: relative(top, join(realpathSync.native(folder), ...missing)).replaceAll(sep, '/') };
}

class Tree {
  public readonly entries = new Map<string, TreeEntry>();

  constructor(
    private readonly top: string,
    private readonly ref: string,
  ) {
    const verify = (name: string): string | undefined => {
      const { status, stdout } = git(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', name]);
      return status === 0 ? /^[0-9a-f]+$/.exec(stdout.toString().trim())?.[0] : undefined;
    };
    const object = ref.startsWith('-') || ref.includes('\0') ? undefined : verify(ref);
    const commit = object && verify(`${object}^{commit}`);
    if (!commit) {
      throw new CommandError(
        `${JSON.stringify(ref)} is not a commit of this repository; in CI, fetch it first (fetch-depth: 0)`,
      );
    }
    for (const line of this.output(['ls-tree', '-r', '-z', '--full-tree', commit]).toString().split('\0')) {
      const [, mode, id, name] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
      if (name) {
        this.entries.set(name, { mode, id });
      }
    }
  }

  /** Visits each file at or below a path once, following links as a search of the work tree would. */
  public collect(
    path: string,
    visit: (below: string, source: TreeEntry) => void,
    below = '',
    seen = new Set<string>(),
    depth = 0,
  ): void {
    const found = [...this.entries].filter(
      ([name]) => (!path || name === path || name.startsWith(`${path}/`)) && !seen.has(name),
    );
    for (const [name] of found) {
      seen.add(name);
    }
    for (const [name, entry] of found) {
      const place = posix.join(below, posix.relative(path || '.', name)).replace(/^\.$/, '');
      if (entry.mode !== SYMLINK) {
        visit(place, entry);
        continue;
      }
      const [written] = this.read([entry.id]);
      const target = posix.join(posix.dirname(name), written).replace(/^\.$|\/$/, '');
      const leaves = posix.isAbsolute(written) || /^\.\.(\/|$)/.test(target);
      if (leaves && isManifestPath(name)) {
        throw new CommandError(
          `${name} is a link out of the repository at ${this.ref}, so what it held then is unknown`,
        );
      }
      if (!leaves && depth < MOST_LINKS) {
        this.collect(target, visit, place, seen, depth + 1);
      }
    }
  }

  public read(ids: readonly string[]): string[] {
    if (!ids.length) {
      return [];
    }
    const output = this.output(['cat-file', '--batch'], `${ids.join('\n')}\n`);
    let offset = 0;
    return ids.map(() => {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
      if (Number.isNaN(size)) {
        throw new CommandError(`this clone lacks some files of ${this.ref}; fetch it in full`);
      }
      offset = start + size + 1;
      return decodeText(output.subarray(start, start + size));
    });
  }

  private output(args: readonly string[], input?: string): Buffer {
    const { status, stdout, stderr } = git(this.top, args, input);
    if (status !== 0) {
      throw new CommandError(`cannot read ${this.ref}; git says: ${firstLine(stderr)}`);
    }
    return stdout;
  }
}

function git(
  cwd: string,
  args: readonly string[],
  input?: string,
): { status: number | null; stdout: Buffer; stderr: Buffer } {
  const result = spawnSync('git', args, {
    cwd,
    input,
    maxBuffer: Infinity,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0' },
  });
  if (result.error) {
    throw new CommandError(`--git needs git, which could not be run: ${result.error.message}`);
  }
  return result;
}

function firstLine(output: Buffer): string {
  return output.toString().trim().split('\n')[0];
}
