import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../cli/run-cli';
import { attempt, ROOT } from '../scratch';

function project() {
  const folder = folderWith({ 'src/deep/a.ts': 'a', 'package-lock.json': '{}', 'test/a.test.ts': '' });
  const at = (path) => join(folder, path);
  const record = (command) => attempt(process.execPath, [join(ROOT, 'scripts/compile-record.js'), command], folder);
  return {
    at,
    record,
    isStale: () => record('is-stale').status === 0,
    compile(meanwhile = () => {}) {
      record('begin');
      writeFileSync(at('lib/a.js'), 'a');
      meanwhile();
      record('end');
    },
  };
}

test.each<[string, (at) => void, boolean]>([
  ['nothing', () => {}, false],
  ['an edited test', (at) => writeFileSync(at('test/a.test.ts'), 'b'), false],
  ['an edited source', (at) => writeFileSync(at('src/deep/a.ts'), 'b'), true],
  ['a new source', (at) => writeFileSync(at('src/b.ts'), ''), true],
  ['a renamed source', (at) => renameSync(at('src/deep/a.ts'), at('src/deep/b.ts')), true],
  ['a new dependency', (at) => writeFileSync(at('package-lock.json'), '{ }'), true],
  ['an edited output', (at) => writeFileSync(at('lib/a.js'), 'b'), true],
  ['a removed lib', (at) => rmSync(at('lib'), { recursive: true }), true],
])('whether lib is stale after %s', (_, change, stale) => {
  const { at, compile, isStale } = project();
  compile();
  change(at);
  expect(isStale()).toBe(stale);
});

test('a compilation that failed leaves lib stale', () => {
  const { compile, record, isStale } = project();
  compile();
  record('begin');
  expect(isStale()).toBe(true);
});

test('an edit during the compilation leaves lib stale', () => {
  const { at, compile, isStale } = project();
  compile(() => writeFileSync(at('src/deep/a.ts'), 'b'));
  expect(isStale()).toBe(true);
});
