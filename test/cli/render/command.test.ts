import { loadAll } from 'js-yaml';
import { withProgress } from '../../../src/cli/progress';
import { bucket, managed, object, secret } from '../../fixtures';
import { application, repository, yaml } from '../../input/repositories';
import { composition, entry, store, XRD } from '../../plan/fixtures';
import { runCli } from '../run-cli';

const FILES = {
  'apps/a.yaml': [
    application('stores', 'stores'),
    application('cache', { repoURL: 'https://me:hunter2@git.example.org/a/cache', path: 'deploy' }),
  ],
  'stores/a.yaml': [bucket('a'), bucket('b', { labels: { on: 'yes', size: '010' } })],
};
const render = (files, ...args) => runCli(['render', '.', ...args], { cwd: repository(files) });

test('prints a YAML stream or a JSON array of the same objects', async () => {
  const [text, json] = [
    await render(FILES, '--unit', 'stores'),
    await render(FILES, '--unit', 'Application/stores', '--format', 'json'),
  ];
  const expected = JSON.parse(JSON.stringify(FILES['stores/a.yaml']));
  expect([loadAll(text.stdout), JSON.parse(json.stdout)]).toEqual([expected, expected]);
  expect(JSON.parse((await runCli(['render', '-', '--format', 'json'], { stdin: text.stdout })).stdout)).toEqual(
    expected,
  );
});

test('names what it could not see on standard error, without the password of its URL', async () => {
  const { status, stderr } = await render(FILES);
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^note: not seen: the folder deploy of https:\/\/git.example.org\/a\/cache /),
  ]);
});

test("one unit's composites are rendered with the Compositions of another", async () => {
  const files = {
    'apps/a.yaml': [application('stores', 'stores'), application('platform', 'platform')],
    'stores/a.yaml': store(),
    'platform/a.yaml': [
      XRD,
      composition({ apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources: [entry('photos')] }),
    ],
  };
  const { stdout } = await render(files, '--unit', 'stores', '--format', 'json');
  expect(JSON.parse(stdout).map(({ kind }) => kind)).toEqual(['Store', 'Bucket']);
});

test('exits with 1 if a unit is broken', async () => {
  expect((await render({ ...FILES, 'stores/b.yaml': `${yaml(bucket('c'))}  : [\n` })).status).toBe(1);
});

test('an unknown unit is refused with the names of all', async () => {
  expect(await render(FILES, '--unit', 'store')).toEqual({
    status: 2,
    stdout: '',
    stderr: 'error: there is no unit "store"; the units are:\n  Application/cache\n  Application/stores\n  apps\n',
  });
});

test.each([
  ['by itself', secret('ns/a', { data: { other: 'hunter2' } })],
  ['in an Object', managed('kubernetes.crossplane.io/Object', 'a', { forProvider: { manifest: secret('ns/a') } })],
  [
    'in its last-applied copy',
    secret('ns/a', { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2' } }),
  ],
  ['in a text', object('v1', 'ConfigMap', 'ns/a', { data: { 'a.yaml': yaml(secret('ns/a')) } })],
  ['in a JSON text', object('v1', 'ConfigMap', 'ns/a', { data: { 'a.json': JSON.stringify(secret('ns/a')) } })],
])('hides the values of a Secret %s', async (_, manifest) => {
  const { stdout } = await render({ 'a.yaml': manifest });
  expect([stdout.includes('hunter2'), stdout.includes('(hidden)')]).toEqual([false, true]);
});

test.each([
  [true, 2000, ['Building overlays and charts: 3 of 9', '']],
  [true, 10, []],
  [false, 2000, []],
])('progress, on a terminal: %s, after %d ms', async (interactive, elapsed, expected) => {
  const now = jest.spyOn(Date, 'now').mockReturnValueOnce(0).mockReturnValue(elapsed);
  const written: string[] = [];
  await withProgress({ interactive, err: (text) => void written.push(text) }, async (onProgress) => onProgress(3, 9));
  now.mockRestore();
  expect(written).toEqual(expected.map((text) => `\r\u001b[K${text}`));
});
