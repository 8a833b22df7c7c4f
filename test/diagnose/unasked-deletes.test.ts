import { deleted, diagnosed, live, PARTIAL, PROD, refused, uidOf } from './live-objects';
import { bucket, config, end, namespace, object, provider, usage, uses } from '../fixtures';

const prod = config('orders/prod');
const s3 = provider('s3', 'xpkg.example.org/acme/provider-aws-s3:v2.6.0');
const store = object('example.org/v1', 'Store', 'orders/main');
const ownedBy = (owner) => ({
  ownerReferences: [
    { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: uidOf(owner), controller: true },
  ],
});
const [user, used] = ['user', 'used'].map((name) => bucket(`orders/${name}`, PROD));

test("another Namespace's user is not deleted to let a Namespace go", () => {
  const outsider = bucket('shop/user', PROD);
  const link = usage('shop/link', { by: end(outsider), of: end(used, { namespace: 'orders' }) });
  expect(diagnosed([deleted(namespace('orders')), s3, refused(used), live(outsider), link])).toMatchObject([
    { severity: 'error', actions: [], choices: ['delete bucket/user', 'delete usage/link', 'delete bucket/used'] },
  ]);
});

test.each([
  ['is terminating', [deleted(store, { finalizers: ['foregroundDeletion'] })], 'error', 3],
  ['is gone', [], 'error', 3],
  ['stays', [live(store)], 'warning', 0],
  ['orphans them', [deleted(store, { minutes: 0, finalizers: ['orphan'] })], 'warning', 0],
])('the ends of a Usage whose composite %s', (_, composite, severity, deletes) => {
  const ends = [live(user, ownedBy(store)), live(refused(used), ownedBy(store))];
  const [found] = diagnosed([s3, prod, ...composite, ...ends, uses(user, used)]);
  expect([found.severity, found.actions.filter((each) => each.startsWith('delete')).length]).toEqual([
    severity,
    deletes,
  ]);
});

test('resuming a claim names the cloud resources of nested composites', () => {
  const [outer, inner] = ['XShop', 'XStore'].map((kind) => object('example.org/v1', kind, 'main'));
  const claim = object('example.org/v1', 'Shop', 'orders/main', {
    annotations: { 'crossplane.io/paused': 'true' },
    spec: { resourceRef: { apiVersion: 'example.org/v1', kind: 'XShop', name: 'main' } },
  });
  const [{ steps }] = diagnosed([
    deleted(claim, { finalizers: ['finalizer.apiextensions.crossplane.io'] }),
    live(outer),
    live(inner, ownedBy(outer)),
    live(bucket('receipts'), ownedBy(inner)),
  ]);
  expect(steps[0].description).toContain('DELETES Bucket "receipts"');
});

test('the copy of a config does not keep an owner that is gone, with which it would be deleted again', () => {
  const [{ script }] = diagnosed([s3, deleted(prod, ownedBy(store)), live(used)]);
  expect(script).toContain('"ownerReferences":null');
});

test('a provider is installed only if the snapshot shows that its CRD is not terminating', () => {
  const crd = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'buckets.s3.aws.m.upbound.io');
  expect(diagnosed([prod, deleted(used), crd])).toMatchObject([{ cause: 'provider-missing', actions: ['apply'] }]);
  expect(diagnosed([prod, deleted(used)])).toMatchObject([{ cause: 'provider-missing', actions: [] }]);
  expect(diagnosed([deleted(used)], { coverage: PARTIAL })[0].steps[0].description).toMatch(/^Do not install/);
});
