import { cloudOf, configGroupCandidates, configServes, splitApiVersion } from '../../src/catalog/groups';

test.each([
  ['s3.aws.m.upbound.io', ['aws.m.upbound.io']],
  ['s3.aws.upbound.io', ['aws.upbound.io']],
  ['azure.m.upbound.io', ['azure.m.upbound.io']],
  ['helm.crossplane.io', ['helm.crossplane.io']],
  ['postgresql.sql.m.crossplane.io', ['postgresql.sql.m.crossplane.io']],
  ['http.m.crossplane.io', ['http.m.crossplane.io']],
  ['repo.github.m.upbound.io', ['github.m.upbound.io', 'repo.github.m.upbound.io']],
  ['compute.example.io', ['compute.example.io', 'example.io']],
])('the configs of %s are in %j', (group, expected) => {
  expect(configGroupCandidates(group)).toEqual(expected);
});

test('a config serves only its own provider and generation', () => {
  const served = ['s3.aws.m.upbound.io', 's3.aws.upbound.io', 'sql.gcp.m.upbound.io'].map((group) =>
    configServes('aws.m.upbound.io', group),
  );
  expect(served).toEqual([true, false, false]);
});

test('only the upjet families are clouds', () => {
  expect(
    ['ec2.aws.upbound.io', 'gcp.m.upbound.io', 'ec2.aws.crossplane.io', 'azuread.upbound.io'].map(cloudOf),
  ).toEqual(['aws', 'gcp', undefined, undefined]);
});

test('the core group is empty', () => {
  expect(splitApiVersion('v1')).toEqual({ group: '', version: 'v1' });
});
