import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { HARMLESS, yamlOf } from '../cli/fixtures';
import { folderWith } from '../cli/run-cli';
import { bucket } from '../fixtures';

const ROOT = join(__dirname, '../..');
const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const ACTION: any = load(read('action.yml'));
const BOT = { login: 'github-actions[bot]', type: 'Bot' };
const MARKER = '<!-- cdk8s-crossplane plan -->';

/** As much of GitHub's API as the action uses, for pull request 7. */
let comments: { id: number; user: object; body: string }[];
const server = createServer(async (request, response) => {
  const url = new URL(request.url!, 'http://127.0.0.1');
  const reply = (status, content = {}) => response.writeHead(status).end(JSON.stringify(content));
  const { body } = JSON.parse((await text(request)) || '{}');
  const token = request.headers.authorization;
  if (url.pathname === '/user' || (token !== 'Bearer writer' && request.method !== 'GET')) {
    return reply(403);
  }
  if (url.pathname === '/repos/acme/infra/issues/7/comments') {
    const end = Number(url.searchParams.get('page')) * Number(url.searchParams.get('per_page'));
    return request.method === 'GET'
      ? reply(200, comments.slice(end - 100, end))
      : reply(201, { id: comments.push({ id: comments.length, user: BOT, body }) });
  }
  const comment = comments.find(({ id }) => url.pathname === `/repos/acme/infra/issues/comments/${id}`);
  return comment && request.method === 'PATCH' ? reply(200, Object.assign(comment, { body })) : reply(404);
});
beforeAll((done) => void server.listen(0, '127.0.0.1', done));
afterAll(() => void server.close());
beforeEach(() => void (comments = []));

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

/** A pull request whose first commit removes a Bucket, and whose target has moved on since the event. */
const origin = folderWith({ 'a.yaml': `${HARMLESS}---\n${yamlOf(bucket('logs'))}` });
const commit = (file, content) => {
  writeFileSync(join(origin, file), content);
  git(origin, 'add', '.');
  git(origin, 'commit', '-qm', file);
  return { sha: git(origin, 'rev-parse', 'HEAD') };
};
git(origin, 'init', '-qb', 'main');
const base = commit('README', 'one');
git(origin, 'checkout', '-qb', 'change');
commit('a.yaml', HARMLESS);
const head = commit('README', 'two');
git(origin, 'checkout', '-q', 'main');
commit('b.yaml', yamlOf(bucket('merged-meanwhile')));
git(origin, 'checkout', '-qb', 'trial');
git(origin, 'merge', '-q', '--no-edit', 'change');

/** Runs the action as the runner does, in a shallow checkout. */
async function runAction(inputs = {}, { branch = 'trial', event = 'pull_request', root = ROOT, env = {} } = {}) {
  const runner = folderWith({ 'event.json': JSON.stringify({ pull_request: { number: 7, base, head } }) });
  const cwd = join(runner, 'checkout');
  git(runner, 'clone', '-q', '--depth=1', '--branch', branch, pathToFileURL(origin).href, cwd);
  const defaults = Object.entries<any>(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  const given = Object.entries({ ...Object.fromEntries(defaults), token: 'writer', ...inputs });
  const variables = {
    PATH: process.env.PATH,
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    GITHUB_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    GITHUB_REPOSITORY: 'acme/infra',
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: join(runner, 'event.json'),
    GITHUB_OUTPUT: join(runner, 'output'),
    GITHUB_STEP_SUMMARY: join(runner, 'summary'),
    ...env,
  };
  const result = await new Promise<{ status: unknown; log: string }>((resolve) =>
    execFile(process.execPath, [join(root, ACTION.runs.main)], { cwd, env: variables }, (error, log) =>
      resolve({ status: error?.code ?? 0, log }),
    ),
  );
  const [output, summary] = ['output', 'summary'].map((name) => readFileSync(join(runner, name), 'utf8'));
  return { ...result, output, summary, cwd };
}

test('a destruction fails, and the next run updates the same comment', async () => {
  expect(await runAction()).toMatchObject({ status: 1, output: 'exit-code=1\n' });
  expect(comments).toMatchObject([{ body: expect.stringContaining('Plan: 1 to destroy (0 approved).') }]);
  const { status, summary } = await runAction({ args: '--approve\r\nBucket/logs\r\n' });
  expect([status, summary]).toEqual([0, expect.stringContaining('Plan: 1 to destroy (1 approved).')]);
  expect(comments).toMatchObject([{ body: summary }]);
});

test("a checkout of the pull request's own branch is compared with its base, not with its last commit", async () => {
  expect((await runAction({}, { branch: 'change' })).summary).toContain('Plan: 1 to destroy (0 approved).');
});

test("it finds its comment on a later page, and leaves a person's and another title's alone", async () => {
  const others = [
    ...Array(100).fill({ user: { login: 'somebody', type: 'User' }, body: MARKER }),
    { user: BOT, body: '<!-- cdk8s-crossplane plan prod -->' },
  ];
  comments = [...others, { user: BOT, body: `${MARKER}\nold` }].map((each, id) => ({ id, ...each }));
  const { summary } = await runAction();
  expect(comments).toMatchObject([...others, { body: summary }]);
});

test('inputs stay text', async () => {
  const title = '"; touch ran; $(touch ran) `touch ran` -->';
  const { status, cwd } = await runAction({ command: 'check', title });
  expect([status, existsSync(join(cwd, 'ran'))]).toEqual([0, false]);
  expect(comments[0].body.split('\n')[1]).toContain('## cdk8s-crossplane check: "; touch ran;');
  expect((await runAction({ command: 'check', path: '--help' })).log).toMatch(/^::error::.*--help/m);
});

test('a run that cannot judge replaces the earlier verdict', async () => {
  comments = [{ id: 0, user: BOT, body: `${MARKER}\nNo changes.` }];
  expect(await runAction({}, { event: 'pull_request_target' })).toMatchObject({
    status: 2,
    log: expect.stringContaining('set the input base'),
  });
  expect(comments).toMatchObject([{ body: expect.stringContaining('was not judged') }]);
});

test("with a fork's token the verdict stands", async () => {
  expect(await runAction({ token: 'reader' })).toMatchObject({
    status: 1,
    log: expect.stringContaining('::warning::the comment was not written'),
    summary: expect.stringContaining('1 to destroy'),
  });
  expect(comments).toEqual([]);
});

test('a fresh copy of the action builds its command, which does not get the token', async () => {
  const files = ['package.json', ...['main', 'comment', 'base-commit'].map((name) => `scripts/action/${name}.js`)];
  const root = folderWith({
    ...Object.fromEntries(files.map((file) => [file, read(file)])),
    'built.js': `console.log('${MARKER}', process.env.INPUT_TOKEN);`,
    'stand-in/npm': '#!/bin/sh\ntest "$1" = ci && mkdir -p lib/cli && cp built.js lib/cli/bin.js\n',
  });
  chmodSync(join(root, 'stand-in/npm'), 0o755);
  const env = { PATH: join(root, 'stand-in') + delimiter + process.env.PATH };
  expect(await runAction({}, { root, env })).toMatchObject({ status: 0, summary: `${MARKER} undefined\n` });
});
