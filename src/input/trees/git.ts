import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { devNull } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin, pathFrom } from './tree';
import { CommandError } from '../command-error';
import { statIfThere } from '../files';

/** git sets these for its hooks. They would make it take whatever folder it is run in for the top of the work tree. */
const HOOK_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'];
const NO_HOOKS = ['-c', 'core.fsmonitor=false', '-c', `core.hooksPath=${devNull}`];
/** No transport is allowed, so not even a partial clone fetches anything. */
export const GIT_OFFLINE = { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' };

export interface GitOptions {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** What a git command prints, or undefined if it fails. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): string | undefined {
  const { status, stdout } = spawnGit(cwd, args, options);
  return status === 0 ? stdout.toString() : undefined;
}

/** What a git command prints. If it fails, `problem` and git's own words make a `CommandError`. */
export function git(cwd: string, args: readonly string[], problem: string, options?: GitOptions): Buffer {
  const { status, stdout, stderr, error } = spawnGit(cwd, args, options);
  if (error && status === null) {
    throw new CommandError(`--git needs git, which could not be run: ${error.message}`);
  }
  if (status !== 0) {
    throw new CommandError(`${problem}; git says: ${stderr.toString().trim().split('\n')[0]}`);
  }
  return stdout;
}

function spawnGit(
  cwd: string,
  args: readonly string[],
  { input, env }: GitOptions = {},
): { status: number | null; stdout: Buffer; stderr: Buffer; error?: Error } {
  const inherited = Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.includes(name));
  return spawnSync('git', [...NO_HOOKS, ...args], {
    cwd,
    input,
    maxBuffer: Infinity,
    env: { ...Object.fromEntries(inherited), ...GIT_OFFLINE, GIT_OPTIONAL_LOCKS: '0', ...env },
  });
}

/** A path in a work tree. */
export interface Location {
  /** The top of the work tree, without links. */
  readonly top: string;
  /** The path below `top`, with its links left as they are, since another revision may have other links. */
  readonly path: string;
}

/**
 * Finds the work tree that a path belongs to, without running git. The path need not exist. One that leads into a
 * submodule, or through a link, belongs to the repository of the working folder.
 */
export function locate(given: string): Location | undefined {
  const path = resolve(given);
  const nearest = topAbove(path);
  if (!nearest) {
    const real = realPathOf(path);
    return real === path ? undefined : locate(real);
  }
  const own = topAbove(process.cwd());
  const isPartOfOwn =
    own !== undefined &&
    isWithin(own, nearest) &&
    (realPathOf(nearest) !== nearest || submodulesOf(own).some((folder) => isWithin(folder, nearest)));
  const top = isPartOfOwn ? own : nearest;
  return { top: realPathOf(top), path: join(realPathOf(top), pathFrom(top, path)) };
}

/** The folders that a work tree's `.gitmodules` names. */
export function submodulesOf(top: string): string[] {
  const file = join(top, '.gitmodules');
  const text = statIfThere(file)?.isFile() ? readFileSync(file, 'utf8') : '';
  return Array.from(text.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm), ([, path]) => resolve(top, path));
}

function topAbove(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) {
    return path;
  }
  return path === dirname(path) ? undefined : topAbove(dirname(path));
}

/** A path without links, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
