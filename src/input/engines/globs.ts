import { isWithin, pathFrom } from '../trees/tree';

/** @param options.crossesFolders whether `*` matches a slash too, as it does in Argo CD's filters and in git's pathspecs */
export function globMatcher(glob: string, options: { crossesFolders: boolean }): (path: string) => boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const picomatch = require('picomatch') as typeof import('picomatch');
  // picomatch takes braces around one choice for plain text.
  const pattern = glob.replace(/^\.\/|\/$/g, '').replace(/\{([^{},]*)\}/g, '$1');
  if (!pattern) {
    return () => false;
  }
  // Its stars stop at a slash, so where they must not, slashes are made ordinary characters on both sides.
  const prepare = (text: string): string => (options.crossesFolders ? text.replaceAll('/', '\u2215') : text);
  const matches = picomatch(prepare(pattern), { dot: true, nonegate: true, noextglob: true });
  return (path) => matches(prepare(path));
}

/** Tells the files that lists in the format of `.gitignore` name. Each list applies below its folder, and the last match wins. */
export function ignoreTest(lists: readonly { folder: string; text: string }[]): (file: string) => boolean {
  const rules = lists.flatMap(({ folder, text }) =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line && !line.startsWith('#'))
      .map((line) => {
        const pattern = line.replace(/^!|\/$/g, '');
        const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
        const matchers = [glob, `${glob}/**/*`].map((each) => globMatcher(each, { crossesFolders: false }));
        return { folder, matchers, ignores: !line.startsWith('!') };
      }),
  );
  return (file) =>
    rules
      .filter(
        ({ folder, matchers }) => isWithin(folder, file) && matchers.some((matches) => matches(pathFrom(folder, file))),
      )
      .at(-1)?.ignores ?? false;
}
