import { actionsOf, approve, planOf } from './fixtures';
import { CLOUD_KINDS, nested } from '../catalog/cloud-kinds';
import { managed } from '../fixtures';

const findingsOf = (before, after, ...approved) =>
  planOf(before, after, approve(...approved)).findings.map(
    ({ severity, rule, outcome }) => `${severity} ${rule} ${outcome}`,
  );
const logs = (forProvider, body?) => managed('cloudwatchlogs.aws.upbound.io/Group', 'ns/a', { forProvider, ...body });
const DESTROYED = ['error unapproved-destruction destroyed'];

test('each of the 17 kinds that are guarded by default hangs', () => {
  const guarded = CLOUD_KINDS.filter(({ lore }) =>
    Object.values(lore.deleteSettings ?? {}).some(
      (setting) => !setting.unless && setting.blocks?.includes(setting.default),
    ),
  );
  const missed = guarded.filter(
    ({ type, kind }) => !findingsOf([managed(type, 'ns/a')], [], `${kind}/a`).includes('warning delete-refused stuck'),
  );
  expect(guarded).toHaveLength(17);
  expect(missed).toEqual([]);
});

test('every value that keeps the external resource makes the removal an orphaning', () => {
  const kept = CLOUD_KINDS.flatMap(({ type, lore }) =>
    Object.entries(lore.deleteSettings ?? {}).flatMap(([field, { keeps = [] }]) =>
      keeps.map((value, position) => managed(type, `ns/a${position}`, { forProvider: nested(field, value) })),
    ),
  );
  expect(kept.length).toBeGreaterThan(30);
  expect(actionsOf(kept, []).map((line) => line.split(' ')[0])).toEqual(kept.map(() => 'orphan'));
});

test.each([
  ['is not set', logs({})],
  ['is false', logs({ skipDestroy: false })],
  ['is a placeholder', logs({ skipDestroy: '${KEEP}' })],
  ['is text', logs({ skipDestroy: 'true' })],
  ['is only in initProvider', logs({}, { initProvider: { skipDestroy: true } })],
  ['may never have been applied', logs({ skipDestroy: true }, { managementPolicies: ['Observe', 'Create', 'Delete'] })],
])('a removal destroys if skipDestroy %s', (_, resource) => {
  expect(findingsOf([resource], [])).toEqual(DESTROYED);
});

test('a default can keep the external resource too, unless it has changed between releases', () => {
  expect(findingsOf([managed('ec2.aws.upbound.io/DefaultVPC', 'ns/a')], [])).toEqual([]);
  expect(findingsOf([managed('cloudplatform.gcp.upbound.io/ProjectService', 'ns/a')], [])).toEqual(DESTROYED);
});

test('taking skipDestroy off removes a protection', () => {
  expect(findingsOf([logs({ skipDestroy: true })], [logs({})])).toEqual(['warning protection-removed unprotected']);
});

describe.each([
  ['route53.aws.upbound.io/Zone', 'route53.aws.upbound.io/Record', 'zoneIdRef'],
  ['dns.gcp.upbound.io/ManagedZone', 'dns.gcp.upbound.io/RecordSet', 'managedZoneRef'],
  ['s3.aws.upbound.io/Bucket', 's3.aws.upbound.io/Object', 'bucketRef'],
])('removing a %s whose contents stay', (parent, child, reference) => {
  const content = managed(child, 'ns/b', { forProvider: { [reference]: { name: 'a' } } });
  const removal = (forProvider) =>
    findingsOf([managed(parent, 'ns/a', { forProvider }), content], [content], `${parent.split('/')[1]}/a`);

  test('hangs', () => expect(removal({})).toEqual(['error parent-removed stuck']));
  test('destroys them with forceDestroy', () =>
    expect(removal({ forceDestroy: true })).toEqual(['error parent-removed destroyed']));
});

test('a database that is abandoned to go with its server is no error', () => {
  const server = managed('sql.gcp.upbound.io/DatabaseInstance', 'ns/a', { forProvider: { deletionProtection: false } });
  const forProvider = { instanceRef: { name: 'a' }, deletionPolicy: 'ABANDON' };
  const database = managed('sql.gcp.upbound.io/Database', 'ns/b', { forProvider });
  expect(findingsOf([server, database], [], 'DatabaseInstance/a')).toEqual(['warning parent-removed destroyed']);
});

test.each([
  [
    'route53.aws.upbound.io/Zone',
    { forceDestroy: true },
    'its external resource and what belongs to it (forceDestroy)',
  ],
  ['rds.aws.upbound.io/Instance', { skipFinalSnapshot: true }, 'with no final backup (skipFinalSnapshot)'],
  ['rds.aws.upbound.io/Instance', { replicateSourceDb: 'main' }, 'with no final backup (it is a replica)'],
])('the removal of a %s with %j says what else is lost', (type, forProvider, words) => {
  const { findings } = planOf([managed(type, 'ns/a', { forProvider })], [], approve());
  expect(findings).toMatchObject([{ rule: 'unapproved-destruction', message: expect.stringContaining(words) }]);
});
