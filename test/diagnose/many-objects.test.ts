import { configUsage, deleted, deleting, diagnosed, live, PROD, refused } from './live-objects';
import { bucket, config, end, namespace, provider, usage } from '../fixtures';

const prod = config('orders/prod');
const AROUND = [namespace('orders'), provider('s3', 'xpkg.example.org/acme/provider-aws-s3:v2.6.0')];
const NAMES = Array.from(
  { length: 45 },
  (_, index) => `logs-${String.fromCharCode(97 + (index % 26), 97 + index / 26)}`,
);
const named = (name, body = {}) => bucket(`orders/${name}`, { ...PROD, ...body });
const refusal = (name, code) =>
  `delete failed: async delete failed: failed to delete the resource: [{0 deleting S3 Bucket (${name}): operation error ` +
  `S3: DeleteBucket, StatusCode: 409, RequestID: 7${name}X, api error ${code}: The bucket ${name} cannot be deleted}]`;
const pending = { annotations: { 'crossplane.io/external-create-pending': '2026-01-01T00:00:00Z' } };

test.each([
  ['cloud-refuses', (name) => [deleting(named(name), refusal(name, 'BucketNotEmpty'))]],
  [
    'provider-fails',
    (name) => [
      config(`${name}/prod`),
      deleting(bucket(`${name}/${name}`, PROD), `connect failed: no role for ${name}`),
    ],
  ],
  ['paused', (name) => [deleted(named(name, { annotations: { 'crossplane.io/paused': 'true' } }))]],
  ['policies-unusable', (name) => [deleted(named(name, { managementPolicies: [] }))]],
  ['creation-unconfirmed', (name) => [deleting(named(name, pending), 'cannot determine creation result')]],
  ['config-usage-leftover', (name) => [deleted(configUsage(named(name)))]],
  ['usage-refuses', (name) => [refused(named(name)), usage(`orders/${name}`, { of: end(named(name)), reason: 'a' })]],
  [
    'taken-over',
    (name) => [deleting(named(name), 'connect failed'), live(named(`new-${name}`, { externalName: name }))],
  ],
])('%s is said once for many objects, and its commands have them all', (cause, objectsFor) => {
  const found = diagnosed([...AROUND, prod, ...NAMES.flatMap(objectsFor)]);
  expect(found.map((each) => [each.cause, each.blocked.length])).toEqual([[cause, NAMES.length]]);
  expect(NAMES.filter((name) => !found[0].script.includes(`${name} `))).toEqual([]);
});

test('a provider that is gone is one finding for its legacy and namespaced kinds', () => {
  const found = diagnosed([prod, config('default'), deleted(named('new')), deleted(bucket('old'))]);
  expect(found.map(({ heading }) => heading)).toEqual(['error provider-missing: Bucket orders/new, Bucket old']);
});

test('different refusals of the cloud stay apart', () => {
  const objects = NAMES.map((name, index) => deleting(named(name), refusal(name, index < 5 ? 'Denied' : 'NotEmpty')));
  expect(diagnosed([...AROUND, prod, ...objects]).map(({ blocked }) => blocked.length)).toEqual([5, 40]);
});

test('a teardown that has just begun is one note, which does not hide an old deletion', () => {
  const objects = NAMES.map((name, index) => deleting(named(name), undefined, { minutes: index ? 0.03 : 9000 }));
  const found = diagnosed([...AROUND, prod, ...objects]);
  expect(found.map(({ severity, blocked }) => [severity, blocked.length])).toEqual([
    ['error', 1],
    ['note', 44],
  ]);
});
