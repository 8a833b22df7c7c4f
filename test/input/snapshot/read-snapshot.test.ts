import { Readable } from 'node:stream';
import { dump } from 'js-yaml';
import { readSnapshot } from '../../../src/input/snapshot/read-snapshot';
import { RECORD_TYPE, SNAPSHOT_HEADING } from '../../../src/input/snapshot/record';
import { describeGaps, isComplete } from '../../../src/model/sources/coverage';

const read = (text: string | Buffer) => readSnapshot('-', { stdin: () => Readable.from([Buffer.from(text)]) });

const SECRET = { group: '', kind: 'Secret' };
const bucket = {
  apiVersion: 's3.aws.m.upbound.io/v1beta1',
  kind: 'Bucket',
  metadata: { name: 'receipts', namespace: 'orders', uid: '1', deletionTimestamp: '2026-01-02T03:04:05Z' },
  status: { conditions: [{ type: 'Synced', status: 'False', message: '{{ not a template' }] },
};
const list = { apiVersion: 'v1', kind: 'List', items: [bucket] };

function ours(record = {}, objects = [bucket]) {
  const whole = {
    ...RECORD_TYPE,
    context: 'prod',
    takenAt: '2026-01-02T04:00:00Z',
    listed: { '': ['Secret'], 's3.aws.m.upbound.io': ['Bucket'] },
    leftOut: { apps: ['Deployment'] },
    unlisted: [],
    objects: 1,
    ...record,
  };
  return `${SNAPSHOT_HEADING}\n${[...objects, whole].map((each) => `---\n${dump(each)}`).join('')}`;
}

test.each([
  ['a YAML List', dump(list)],
  ['a JSON List', JSON.stringify(list, undefined, 4)],
  ['one object', dump(bucket)],
  ['several documents', `${dump({ ...list, items: [] })}---\n${dump(list)}`],
  ['what PowerShell saves', Buffer.from(`\uFEFF${dump(list).replaceAll('\n', '\r\n')}`, 'utf16le')],
])('reads %s whole, and takes no absence for a fact', async (_, text) => {
  const { documents, coverage } = await read(text);
  expect(documents.map(({ manifest }) => manifest)).toEqual([bucket]);
  expect(coverage.covers({ group: 's3.aws.m.upbound.io', kind: 'Bucket' })).toBe(false);
  expect(isComplete(coverage)).toBe(false);
});

test.each([[['9', '10']], [['10', '9']]])('of an object in the versions %j, the later counts', async (versions) => {
  const items = versions.map((resourceVersion) => ({ ...bucket, metadata: { name: 'a', resourceVersion } }));
  const { documents } = await read(dump({ ...list, items }));
  expect(documents.map(({ manifest }) => manifest.metadata)).toEqual([{ name: 'a', resourceVersion: '10' }]);
});

test('an empty List is a snapshot of nothing', async () => {
  expect((await read(dump({ ...list, items: [] }))).documents).toEqual([]);
});

test('our own snapshot covers what it listed and what the cluster does not serve', async () => {
  const { documents, coverage, context, takenAt } = await read(ours());
  expect(documents.map(({ manifest }) => manifest)).toEqual([bucket]);
  expect([context, takenAt]).toEqual(['prod', new Date('2026-01-02T04:00:00Z')]);
  expect(coverage.covers(SECRET)).toBe(true);
  expect(coverage.covers({ group: 'unserved.example.org', kind: 'Thing' })).toBe(true);
  expect(coverage.covers({ group: 'apps', kind: 'Deployment' })).toBe(false);
  expect(isComplete(coverage)).toBe(true);
});

test('a kind or group that could not be listed is not covered', async () => {
  const unlisted = [
    { ...SECRET, reason: 'forbidden' },
    { group: 'down.example.org', reason: 'unavailable' },
  ];
  const { coverage } = await read(ours({ listed: {}, unlisted }));
  expect(coverage.covers(SECRET)).toBe(false);
  expect(coverage.covers({ group: 'down.example.org', kind: 'Thing' })).toBe(false);
  expect(describeGaps(coverage)).toEqual([
    'the snapshot could not list Secret: forbidden',
    'the snapshot could not list the kinds of down.example.org: unavailable',
  ]);
});

test('a snapshot from which objects were taken out covers nothing', async () => {
  const { coverage } = await read(ours({}, []));
  expect(coverage.covers(SECRET)).toBe(false);
  expect(describeGaps(coverage)[0]).toContain('only 0 of the 1 objects');
});

test('a snapshot that is cut off at any line is refused', async () => {
  const lines = ours().trimEnd().split('\n');
  for (let kept = 1; kept < lines.length; kept++) {
    await expect(read(lines.slice(0, kept).join('\n'))).rejects.toThrow('whose end is missing');
  }
});

test.each([
  ['', 'found no Kubernetes objects in standard input'],
  ['NAME       SYNCED   READY\nreceipts   True     True\n', 'with -o yaml or -o json'],
  [`${dump(list)}---\napiVersion: v1\nitems:\n- apiVersion: v1\n`, 'has a List whose end is missing'],
  [ours() + ours(), 'has 2 snapshots'],
  [ours({ apiVersion: 'cdk8s-crossplane/v2' }), 'by a later release'],
])('refuses what is no snapshot (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
