import { namespace, object, secret } from '../fixtures';
import { ALLOWED, having, remove, synthesizedGuards, testRequests, update } from './admission/table';

const SHOP = namespace('shop');
const WAITS = { 'crossplane.io/composite': 'cdk8s-crossplane' };
const PROTECTS = 'namespace shop holds Usage link, which protects an object';
const ORDERS = 'namespace shop holds Usage link, which waits for its user';

const end = (kind?) => ({ kind, resourceRef: { name: 'a' } });
const usage = (spec, labels?, path = 'shop/link') =>
  having(object('protection.crossplane.io/v1beta1', 'Usage', path, { labels, spec }));
const between = (by, of) => ({ by: end(by), of: end(of) });
const PROTECTION = { of: end('Bucket'), reason: 'receipts' };
const ORDER = between('Subnet', 'VPC');

testRequests(synthesizedGuards({ providers: ['aws'] }), [
  ['a Usage that protects', usage(PROTECTION), remove(SHOP), PROTECTS],
  ['one that protects and has the label', usage(PROTECTION, WAITS), remove(SHOP), PROTECTS],
  ['one that waits for its user', usage(ORDER, WAITS), remove(SHOP), ORDERS],
  ['one that waits and names no kinds', usage(between(undefined, undefined), WAITS), remove(SHOP), ORDERS],
  ['one without labels', usage(ORDER), remove(SHOP), ALLOWED],
  ['one with other labels', usage(ORDER, { team: 'shop' }), remove(SHOP), ALLOWED],
  ['one whose label is empty', usage(ORDER, { 'crossplane.io/composite': '' }), remove(SHOP), ALLOWED],
  ["a config's Usage of its Secret", usage(between('ProviderConfig', 'Secret'), WAITS), remove(SHOP), ALLOWED],
  ["a config's Usage of a cluster", usage(between('ProviderConfig', 'Cluster'), WAITS), remove(SHOP), ORDERS],
  ["a resource's Usage of a Secret", usage(between('Instance', 'Secret'), WAITS), remove(SHOP), ORDERS],
  ['another Namespace', usage(PROTECTION), remove(namespace('other')), ALLOWED],
  ['a protecting Usage that is cluster-scoped', usage(PROTECTION, undefined, 'link'), remove(SHOP), ALLOWED],
  ['a waiting Usage that is cluster-scoped', usage(ORDER, WAITS, 'link'), remove(SHOP), ALLOWED],
  ['no Usage anywhere', { emptyKinds: ['protection.crossplane.io/v1beta1/Usage'] }, remove(SHOP), ALLOWED],
  ['a Crossplane without this kind', {}, remove(SHOP), ALLOWED],
  ['updating the Namespace', usage(PROTECTION), update(SHOP, SHOP), ALLOWED],
  ['deleting a Secret of the same name in it', usage(PROTECTION), remove(secret('shop/shop')), ALLOWED],
]);
