import { scopeOf } from '../../src/model/scope';

test.each([
  // apiVersion, kind, and the answers from catalogued, known and conventional evidence
  ['s3.aws.m.upbound.io/v1beta1', 'Bucket', [true, true, true]],
  ['s3.aws.upbound.io/v1beta1', 'Bucket', [false, false, false]],
  ['aws.m.upbound.io/v1beta1', 'ClusterProviderConfig', [false, false, false]],
  ['v1', 'Secret', [undefined, true, true]],
  ['batch/v1', 'Job', [undefined, true, true]],
  ['node.k8s.io/v1', 'RuntimeClass', [undefined, false, false]],
  ['pkg.crossplane.io/v1', 'Provider', [undefined, false, false]],
  ['kv.vault.m.upbound.io/v1alpha1', 'Secret', [undefined, undefined, true]],
  ['kv.vault.upbound.io/v1alpha1', 'Secret', [undefined, undefined, false]],
  ['acme.io/v1', 'Widget', [undefined, undefined, undefined]],
])('the scope of %s %s', (apiVersion, kind, expected) => {
  const evidence = ['catalogued', 'known', 'conventional'] as const;
  expect(evidence.map((each) => scopeOf({ apiVersion, kind }, each))).toEqual(expected);
});
