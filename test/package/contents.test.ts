import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { minVersion, satisfies } from 'semver';
import { pack } from './tarball';
import { filesIn, ROOT, run, scratchFolder } from '../scratch';

let files: Record<string, string>;
let manifest: any;

beforeAll(() => {
  const folder = scratchFolder();
  run('tar', ['-xzf', pack()], folder);
  files = filesIn(join(folder, 'package'));
  manifest = JSON.parse(files['package.json']);
});

const paths = (pattern: RegExp) => Object.keys(files).filter((path) => pattern.test(path));

test('holds only what users need', () => {
  const needed =
    /^(package\.json|README\.md|LICENSE|\.jsii|lib\/.*\.(js|d\.ts)|data\/.*|docs\/rules\/[^/]+\.md|node_modules\/.*)$/;

  expect(Object.keys(files).filter((path) => !needed.test(path))).toEqual([]);
  expect(paths(/^lib\//).filter((path) => /^\/\/# sourceMappingURL=/m.test(files[path]))).toEqual([]);
});

test.each(['data', 'docs/rules'])('holds all of %s', (folder) => {
  expect(paths(new RegExp(`^${folder}/`))).toEqual(
    Object.keys(filesIn(join(ROOT, folder))).map((path) => `${folder}/${path}`),
  );
});

test('bundles the packages that it loads, and no others', () => {
  const loaded = paths(/^lib\/.*\.js$/)
    .flatMap((path) =>
      [...files[path].matchAll(/\brequire(?:\.resolve)?\(["']((?:@[\w-]+\/)?\w[\w:.-]*)/g)].map(([, name]) => name),
    )
    .filter((name) => !isBuiltin(name) && !(name in manifest.peerDependencies));

  expect([...new Set(loaded)].sort()).toEqual([...manifest.bundledDependencies].sort());
});

test('bundles nothing that needs a newer Node than it does', () => {
  const oldest = minVersion(manifest.engines.node)!;
  const bundled = paths(/(^|\/)node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/).map((path) => JSON.parse(files[path]));

  expect(bundled.map(({ name }) => name)).toEqual(expect.arrayContaining(manifest.bundledDependencies));
  expect(bundled.filter(({ engines }) => !satisfies(oldest, engines?.node ?? '*')).map(({ name }) => name)).toEqual([]);
});
