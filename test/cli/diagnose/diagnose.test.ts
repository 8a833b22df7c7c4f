import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { RECORD_TYPE } from '../../../src/input/snapshot/record';
import { CLOSED, configUsage, deleted, deleting, live, PROD, refused } from '../../diagnose/live-objects';
import { bucket, config, fromSecret, namespace, secret, uses } from '../../fixtures';
import { folderWith, runCli } from '../run-cli';

const receipts = bucket('orders/receipts', PROD);
const listOf = (...items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
const whole = (items, context = 'prod') =>
  listOf(...items, { ...RECORD_TYPE, context, listed: {}, leftOut: {}, objects: items.length });
const diagnose = (stdin: string, ...flags: string[]) => runCli(['diagnose', '-', ...flags], { stdin });
const STUCK = whole([live(namespace('orders')), config('orders/prod', fromSecret('orders/login')), deleting(receipts)]);

test('prints the cause, the way out and the last resort', async () => {
  const { status, stdout } = await diagnose(STUCK);
  expect(status).toBe(1);
  expect(stdout).toContain(
    'error[secret-missing]: Secret orders/login, which ProviderConfig orders/prod reads, does not exist, so the ' +
      'provider cannot delete Bucket orders/receipts\n  blocked: Bucket orders/receipts\n  1. Save the value',
  );
  expect(stdout).toContain(
    '\n       kubectl create secret generic login --namespace=orders --from-file=key=secret_orders_login_key --context=prod\n',
  );
  expect(stdout).toContain('That leaves Bucket "receipts" in eu-north-1 behind.');
  expect(stdout).not.toContain('"finalizers":null');
  expect((await diagnose(STUCK, '--last-resort')).stdout).toMatch(
    /"finalizers":null.*\n {2}stays in the cloud: Bucket "receipts"/,
  );
});

test('JSON and Markdown have the same command', async () => {
  const { findings, unseen, summary } = JSON.parse((await diagnose(STUCK, '--format', 'json')).stdout);
  expect([unseen, summary]).toEqual([[], { objects: 3, errors: 1, warnings: 0, notes: 0 }]);
  expect(findings).toMatchObject([
    {
      rule: 'secret-missing',
      objects: [{ kind: 'Bucket', namespace: 'orders', name: 'receipts' }],
      steps: [{ command: expect.stringMatching(/^kubectl create secret/), files: ['secret_orders_login_key'] }],
      leftBehind: [],
    },
  ]);
  expect((await diagnose(STUCK, '--format', 'markdown')).stdout).toContain(
    `\`\`\`sh\n${findings[0].steps[0].command}\n\`\`\``,
  );
});

test('only a whole snapshot is called healthy, or passes --strict', async () => {
  const [complete, partial] = [whole([live(receipts)]), listOf(live(receipts))];
  expect(await diagnose(complete, '--strict')).toMatchObject({
    status: 0,
    stdout: 'Looked at 1 object: nothing is terminating or refused.\n',
  });
  expect(await diagnose(partial)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^not seen: [^]*The rest of the cluster was not seen\.\n$/),
  });
  expect((await diagnose(partial, '--strict')).status).toBe(1);
});

test.each([
  ['401 for the key pk-7f3a9c21', '401 for the key (hidden)'],
  ['cannot reach postgres://admin:hunter2@db', 'cannot reach postgres://admin:(hidden)@db'],
  ['oauth2: cannot fetch token: 400 Bad Request', 'oauth2: cannot fetch token: 400 Bad Request'],
])("of kubectl's output, the error %s is quoted as %s", async (error, expected) => {
  const login = secret('orders/login', { stringData: undefined, data: { key: btoa('pk-7f3a9c21') } });
  const { stdout } = await diagnose(listOf(deleting(receipts, `connect failed: ${error}`), login));
  expect(stdout).toContain(`"connect failed: ${expected}"`);
});

test.each(['text', 'markdown', 'json'])('%s has a delete that nobody asked for only as a comment', async (format) => {
  const [user, used] = [bucket('orders/user', PROD), bucket('orders/used', PROD)];
  const { stdout } = await diagnose(whole([live(user), refused(used), uses(user, used)]), '--format', format);
  expect(stdout).toContain('# kubectl delete bucket.s3.aws.m.upbound.io/user');
  expect(stdout).not.toMatch(/(?<!# )kubectl delete/);
});

test('manifests that no cluster has seen are refused', async () => {
  expect(await diagnose(listOf(receipts))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has manifests'),
  });
});

test.each(["it's $(echo a) `echo b`; echo c", '--server=elsewhere', '* > x'])(
  'the name %s reaches kubectl as one operand',
  async (name) => {
    const stdin = whole(
      [live(namespace('orders')), config('orders/prod', fromSecret(`orders/${name}`)), deleting(receipts)],
      name,
    );
    const [command] = (await diagnose(stdin)).stdout.match(/^ {7}kubectl .*/gm)!;
    const script = `kubectl() { printf '%s\\n' "$@"; }\n${command}`;
    const args = execFileSync('/bin/sh', ['-c', script], { cwd: folderWith({}), encoding: 'utf8' })
      .trimEnd()
      .split('\n');
    expect(args.filter((arg) => !/^--(namespace|from-file)=[\w=.-]+$/.test(arg))).toEqual([
      ...['create', 'secret', 'generic'],
      ...(name.startsWith('-') ? [`--context=${name}`, '--', name] : [name, `--context=${name}`]),
    ]);
  },
);

test("no damage to a snapshot causes a crash, or shows a Secret's value", async () => {
  const [user, used] = [bucket('orders/user', PROD), bucket('orders/used', PROD)];
  const objects = JSON.stringify([
    deleted(namespace('orders')),
    deleted(config('orders/prod', fromSecret('orders/login'))),
    live(secret('orders/login')),
    deleting(receipts, CLOSED),
    deleted(configUsage(user)),
    live(user),
    refused(used),
    deleted(uses(user, used)),
  ]);
  const junk = fc.constantFrom<unknown>(null, 7, '', 'a\nb', [], [null], {}, true);
  const damage = fc.dictionary(fc.integer({ min: 0, max: 170 }).map(String), junk, { maxKeys: 4 });
  await fc.assert(
    fc.asyncProperty(damage, fc.boolean(), async (changes, isWhole) => {
      let position = 0;
      const damaged = JSON.parse(objects, (key, value) => (key && ++position in changes ? changes[position] : value));
      const { stdout, stderr } = await diagnose(isWhole ? whole(damaged) : listOf(...damaged));
      expect(stderr).toBe('');
      expect(stdout).not.toContain('hunter2');
    }),
    { seed: 17, numRuns: 300 },
  );
}, 60_000);
