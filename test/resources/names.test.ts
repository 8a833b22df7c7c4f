import { Construct } from 'constructs';
import fc from 'fast-check';
import { bucket, chartIn, legacyBucket } from './helpers';
import { ProviderConfig } from '../../src/resources';
import { kebabCase, nameProblem } from '../../src/resources/names';

test.each([
  ['receipts', 'receipts'],
  ['PrivateSubnetA', 'private-subnet-a'],
  ['VPCEndpoint', 'vpc-endpoint'],
  ['S3Bucket', 's3-bucket'],
  ['orders_db  (EU)', 'orders-db-eu'],
  ['www.Example.com', 'www.example.com'],
])('the id %s gives the name %s', (id, name) => {
  expect(bucket(chartIn('shop'), id).name).toBe(name);
});

test('any ASCII id with a letter or digit gives a valid name', () => {
  fc.assert(
    fc.property(
      fc.string().filter((id) => /[a-z0-9]/i.test(id)),
      (id) => {
        expect(nameProblem(kebabCase(id))).toBeUndefined();
      },
    ),
    { seed: 1 },
  );
});

test('moving a construct renames neither it nor its Usages', () => {
  const render = (scope: Construct) => {
    const [user, used] = [bucket(scope, 'user'), bucket(scope, 'used')];
    return [user, user.uses(used), used.protect('audit')].map((object) => object.toJson());
  };
  expect(render(new Construct(chartIn('shop'), 'Nested'))).toEqual(render(chartIn('shop')));
});

test.each<[string, object, string]>([
  ['b', { name: 'Receipts' }, 'Bucket at chart-0/b: the API server would refuse the name "Receipts"'],
  ['b', { name: 'a'.repeat(254) }, 'at most 253'],
  ['b', { name: '' }, 'refuse the name ""'],
  ['Café', {}, 'it comes from the id, so set metadata.name'],
  ['___', {}, 'it comes from the id'],
  ['b', { namespace: 'a.b' }, 'refuse the namespace "a.b"'],
])('refuses id %s with metadata %#', (id, metadata, message) => {
  expect(() => bucket(chartIn('shop'), id, { metadata })).toThrow(message);
});

test('a name that a later step fills in is left alone', () => {
  expect(bucket(chartIn('${TEAM}'), 'b', { metadata: { name: 'logs-${ENV}' } }).toJson().metadata).toMatchObject({
    name: 'logs-${ENV}',
    namespace: '${TEAM}',
  });
});

test('a cluster-scoped object has no namespace', () => {
  expect(legacyBucket(chartIn('shop'), 'b').toJson().metadata).not.toHaveProperty('namespace');
  expect(() => legacyBucket(chartIn('shop'), 'b', { metadata: { namespace: 'shop' } })).toThrow(
    'drop metadata.namespace',
  );
});

test('long config names give distinct, valid label values', () => {
  const chart = chartIn('shop');
  const labels = ['a', 'b'].map((last) => {
    const providerConfig = ProviderConfig.fromAttributes({
      apiVersion: 'aws.m.upbound.io/v1beta1',
      name: `${'x'.repeat(51)}.${'y'.repeat(99)}${last}`,
    });
    return bucket(chart, last, { providerConfig }).toJson().metadata.labels['cdk8s-crossplane/provider-config'];
  });
  expect(labels[0]).not.toBe(labels[1]);
  for (const label of labels) {
    expect(label).toMatch(/^x{51}-[0-9a-f]{10}$/);
  }
});
