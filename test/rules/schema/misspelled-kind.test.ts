import { crd, mapping, queue, validate } from './validate';

test.each([
  ['example.org/v1', 'queue', 'Queue'],
  ['ec2.aws.m.upbound.io/v1beta1', 'Vpc', 'VPC'],
  ['ec2.aws.m.upbound.io/v1beta1', 'VPC', undefined],
  ['ec2.aws.m.upbound.io/v1beta1', 'VPCV2', undefined],
  ['other.org/v1', 'queue', undefined],
])('%s %s', (apiVersion, kind, meant) => {
  const spec = { forProvider: { region: 'eu-north-1' } };
  expect(validate(crd(mapping({})), queue(spec, { apiVersion, kind }))).toEqual(
    meant ? [`misspelled-kind kind: write kind: ${meant}`] : [],
  );
});

test('a kind that Crossplane itself defines is not its own misspelling', () => {
  const definition = crd(mapping({}), 'Usage');
  const usages = { ...definition, spec: { ...definition.spec, group: 'protection.crossplane.io' } };
  expect(validate(usages, queue({}, { apiVersion: 'protection.crossplane.io/v1', kind: 'Usage' }))).toEqual([]);
});
