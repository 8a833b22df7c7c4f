import { namespace, object, secret } from '../fixtures';
import { ALLOWED, create, having, remove, synthesizedGuards, testRequests, update } from './admission/table';

const usage = (path, group = 'aws.m.upbound.io') =>
  object(`${group}/v1beta1`, 'ProviderConfigUsage', path, { resourceRef: { kind: 'Bucket', name: 'receipts' } });
const SHOP = namespace('shop');
const IN_USE = having(usage('shop/a'));

testRequests(synthesizedGuards({ providers: ['aws', 'gcp'] }), [
  ['a Namespace with a managed resource', IN_USE, remove(SHOP), 'namespace shop holds Bucket receipts, which'],
  ['one with a resource of a second provider', having(usage('shop/a', 'gcp.m.upbound.io')), remove(SHOP), 'holds'],
  ['another Namespace', IN_USE, remove(namespace('other')), ALLOWED],
  ['no resource anywhere', { emptyKinds: ['aws.m.upbound.io/v1beta1/ProviderConfigUsage'] }, remove(SHOP), ALLOWED],
  ['no provider installed', {}, remove(SHOP), ALLOWED],
  ['a cluster-scoped resource', having(usage('a', 'aws.upbound.io')), remove(SHOP), ALLOWED],
  ['a provider whose usages turn out to be cluster-scoped', having(usage('a')), remove(SHOP), ALLOWED],
  ['creating the Namespace', IN_USE, create(SHOP), ALLOWED],
  ['updating it', IN_USE, update(SHOP, namespace('shop', { a: 'b' })), ALLOWED],
  ['deleting a Secret of the same name in it', IN_USE, remove(secret('shop/shop')), ALLOWED],
]);
