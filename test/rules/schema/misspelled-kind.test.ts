import { crd, mapping, queue, validate } from './validate';

test.each([
  ['example.org/v1', 'queue', 'Queue'],
  ['ec2.aws.m.upbound.io/v1beta1', 'Vpc', 'VPC'],
  ['ec2.aws.m.upbound.io/v1beta1', 'VPC', undefined],
  ['ec2.aws.m.upbound.io/v1beta1', 'VPCV2', undefined],
  ['other.org/v1', 'queue', undefined],
])('%s %s', (apiVersion, kind, meant) => {
  expect(validate(crd(mapping({})), queue({}, { apiVersion, kind }))).toEqual(meant ? [`misspelled-kind kind: write kind: ${meant}`] : []);
});
