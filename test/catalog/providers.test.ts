import { builtInFacts } from '../../src/catalog/built-in';
import { namespacedGroupOf } from '../../src/catalog/groups';
import { holdsDataOf, loreOf } from '../../src/catalog/lore/kind-lore';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';

const kind = (type) => ({ group: type.split('/')[0], kind: type.split('/')[1] });

describe.each(BUILT_IN_PROVIDERS)('the lore of $name', ({ rootGroup, kinds, configs }) => {
  const exists = (key) => {
    const [name, service] = key.split('/').reverse();
    const group = service ? `${service}.${rootGroup}` : rootGroup;
    return [group, namespacedGroupOf(group)].some((each) => builtInFacts({ group: each, kind: name }));
  };

  test('names only kinds that its CRDs define', () => {
    const named = Object.entries(kinds).flatMap(([key, { dataIn = [] }]) => [key, ...dataIn]);
    expect(named.filter((key) => !exists(key))).toEqual([]);
  });

  test('names groups that have a ProviderConfig in both generations', () => {
    const groups = configs.flatMap(({ group }) => [group, namespacedGroupOf(group)]);
    expect(groups.map((group) => builtInFacts({ group, kind: 'ProviderConfig' })?.category)).toEqual(
      groups.map(() => 'config'),
    );
  });
});

test.each([
  ['ec2.aws.upbound.io/VPC', 'cidrBlock', 'always'],
  ['ec2.aws.m.upbound.io/VPC', 'cidrBlock', 'always'],
  ['ec2.aws.m.upbound.io/VPC', 'tags', undefined],
  ['azure.m.upbound.io/ResourceGroup', 'location', 'location'],
  ['pubsub.gcp.upbound.io/TopicIAMMember', 'member', 'case'],
  ['rds.aws.upbound.io/Instance', 'engine', 'case'],
  ['rds.aws.upbound.io/Instance', 'dbName', 'always'],
  ['ec2.aws.crossplane.io/VPC', 'cidrBlock', undefined],
  ['acme.io/constructor', 'name', undefined],
])('when %s refuses a change of %s', (type, field, expected) => {
  expect(loreOf(kind(type)).replaceOnly?.[field]).toEqual(expected);
});

test("a kind's own lore outranks a pattern's", () => {
  const types = ['storage.azure.upbound.io/Container', 'storage.azure.upbound.io/Blob'];
  expect(types.map((type) => loreOf(kind(type)).ignoresCase)).toEqual([true, false]);
});

test.each([
  ['s3.aws.m.upbound.io/Object', 's3.aws.upbound.io/Bucket', true],
  ['s3.aws.upbound.io/BucketPolicy', 's3.aws.upbound.io/Bucket', false],
  ['kubernetes.crossplane.io/Object', 's3.aws.upbound.io/Bucket', false],
  ['store.acme.io/Object', 'store.acme.io/Bucket', true],
  ['kubernetes.crossplane.io/Object', 'store.acme.io/Bucket', false],
])('whether %s holds the data of %s', (child, parent, expected) => {
  expect(holdsDataOf(kind(child), kind(parent))).toBe(expected);
});
