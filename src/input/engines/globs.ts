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
