// Kustomize and Helm reach the network, and run plugins, unless they are stopped. The server here is our own, on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { check, render } from './harness';
import { programsFolder } from './programs';
import { bucket } from '../fixtures';
import { application, committed, link, notes, repository, write, yaml } from '../input/repositories';

let requests = 0;
let url = '';
const server = createServer((request, response) => {
  requests++;
  response.end(request.url!.endsWith('.json') ? '{}' : yaml(notes('remote')));
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => void server.close());
beforeEach(() => (requests = 0));

const runAlone = (cwd, program, ...args) =>
  new Promise((resolve) => execFile(join(programsFolder(), program), args, { cwd }, resolve));
const builtin = (kind, fields) => ({ apiVersion: 'builtin', kind, metadata: { name: 'x' }, ...fields });

test.each<[string, (remote: string) => object]>([
  ['a resource', (remote) => ({ resources: ['a.yaml', remote] })],
  ['a resource under a capital letter', (remote) => ({ resources: undefined, Resources: ['a.yaml', remote] })],
  ['a git base', (remote) => ({ bases: [remote.replace('x.yaml', 'a/b.git//c?ref=v1')] })],
  ['a patch', (remote) => ({ patches: [{ path: remote }] })],
  ['a strategic merge patch', (remote) => ({ patchesStrategicMerge: [remote] })],
  ["a generator's file", (remote) => ({ configMapGenerator: [{ name: 'g', files: [`key=${remote}`] }] })],
  ["a generator's variables", (remote) => ({ configMapGenerator: [{ name: 'g', envs: [remote] }] })],
  ['a replacement', (remote) => ({ replacements: [{ path: remote }] })],
  ['a configuration', (remote) => ({ configurations: [remote] })],
  ['CRDs', (remote) => ({ crds: [remote] })],
  ['a schema', (remote) => ({ openapi: { path: remote } })],
  ['a transformer', (remote) => ({ transformers: [remote] })],
  ["a transformer's patch", (remote) => ({ transformers: [yaml(builtin('PatchTransformer', { path: remote }))] })],
  [
    "a transformer's values",
    (remote) => ({ transformers: [yaml(builtin('ValueAddTransformer', { targetFilePath: remote }))] }),
  ],
])('Kustomize fetches %s by itself, and not through us', async (_, fieldsFor) => {
  const cwd = repository({
    'kustomization.yaml': { resources: ['a.yaml'], ...fieldsFor(`${url}/x.yaml`) },
    'a.yaml': bucket('a'),
  });
  const { unseen, summary } = await check(cwd);
  expect([requests, unseen.map(({ reason }) => reason), summary.objects > 0]).toEqual([
    0,
    ['it is remote, and nothing is downloaded'],
    true,
  ]);
  await runAlone(cwd, 'kustomize', 'build');
  expect(requests).toBeGreaterThan(0);
});

test('Helm fetches a schema and a values file by itself, and not through us', async () => {
  const cwd = repository({
    'c/Chart.yaml': { apiVersion: 'v2', name: 'c', version: '1.0.0' },
    'c/values.schema.json': JSON.stringify({ $ref: `${url}/schema.json` }),
    'c/templates/a.yaml': bucket('a'),
    'apps/a.yaml': application('a', { path: 'c', helm: { valueFiles: [`${url}/values.yaml`] } }),
  });
  const { notSeen, summary } = await check(cwd);
  expect([requests, notSeen, summary.objects]).toEqual([
    0,
    [`the values file ${url}/values.yaml (in Application/a)`],
    2,
  ]);
  await runAlone(cwd, 'helm', 'template', 'c', '-f', `${url}/values.yaml`);
  expect(requests).toBeGreaterThan(1);
});

test('a plugin and a chart under helmCharts are unseen and not run, and nothing is written', async () => {
  const annotations = { 'config.kubernetes.io/function': 'exec: {path: ./plugin.sh}' };
  const cwd = repository({
    'kustomization.yaml': { resources: ['a.yaml'], generators: ['g.yaml'], helmCharts: [{ name: 'redis', repo: url }] },
    'a.yaml': bucket('a'),
    'g.yaml': { apiVersion: 'example.org/v1', kind: 'Maker', metadata: { name: 'm', annotations } },
    'plugin.sh': '#!/bin/sh\ntouch ran\ncat\n',
  });
  chmodSync(join(cwd, 'plugin.sh'), 0o755);
  const files = readdirSync(cwd);
  const { notSeen, summary } = await check(cwd);
  expect([requests, notSeen.length, summary.objects, readdirSync(cwd)]).toEqual([0, 2, 1, files]);
  write(cwd, { 'kustomization.yaml': { generators: ['g.yaml'] } });
  await runAlone(cwd, 'kustomize', 'build', '--enable-alpha-plugins', '--enable-exec');
  expect(existsSync(join(cwd, 'ran'))).toBe(true);
});

test('no file outside the repository gets into what is built', async () => {
  const outside = join(repository({ 'private.txt': 'hunter2' }), 'private.txt');
  const cwd = committed({
    'site/kustomization.yaml': {
      configMapGenerator: [{ name: 'g', files: [`a=${outside}`, 'linked'], literals: ['b=c'] }],
    },
    'site/linked': link(outside),
    'c/Chart.yaml': { apiVersion: 'v2', name: 'c', version: '1.0.0' },
    'c/linked': link(outside),
    'c/templates/a.yaml': `${yaml(notes())}data: {a: {{ .Files.Get "linked" | quote }}}\n`,
  });
  const objects = await render(cwd);
  expect([objects.length, JSON.stringify(objects).includes('hunter2')]).toEqual([2, false]);
});
