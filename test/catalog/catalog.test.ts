import { Catalog } from '../../src/catalog/catalog';
import { readDefinition } from '../../src/catalog/definitions';
import { readFacts } from '../../src/catalog/read-facts';
import { restoreFacts, storeFacts } from '../../src/catalog/stored-facts';
import {
  ACME,
  crd,
  list,
  managed,
  managedSpec,
  NET,
  object,
  ref,
  referring,
  requiredRule,
  selector,
  STORE,
  text,
  version,
} from '../codegen/crds';

const builtIn = Catalog.builtIn();

function referenceOf(catalog: Catalog, group: string, kind: string, path: string) {
  return catalog.factsOf(group, kind)!.references.find((each) => each.path === path);
}

describe('built in', () => {
  test('knows scope, naming, required parameters and identifiers', () => {
    const nodeGroup = builtIn.factsOf('eks.aws.m.upbound.io', 'NodeGroup')!;
    expect(nodeGroup).toMatchObject({
      plural: 'nodegroups',
      namespaced: true,
      category: 'managed',
      naming: 'name',
      identifierFields: ['clusterName', 'region'],
    });
    expect(nodeGroup.requiredParameters('v1beta1')).toEqual([{ field: 'scalingConfig', initProvider: true }]);
    expect(nodeGroup.requiredParameters('v9')).toEqual([]);
    expect(builtIn.factsOf('ec2.aws.upbound.io', 'VPC')).toMatchObject({
      namespaced: false,
      naming: 'provider',
      parameters: new Set(['region']),
    });
    expect(builtIn.factsOf('aws.m.upbound.io', 'ClusterProviderConfig')).toMatchObject({
      namespaced: false,
      category: 'config',
    });
    expect(builtIn.factsOf('mssql.sql.m.crossplane.io', 'Database')!.category).toBe('managed');
    expect(builtIn.factsOf('kubernetes.m.crossplane.io', 'ObservedObjectCollection')!.category).toBe('other');
  });

  test.each([
    ['eks.aws.upbound.io', 'Cluster', 'vpcConfig.subnetIdRefs', 'subnetIds', 'ec2.aws.upbound.io', 'Subnet'],
    ['eks.aws.m.upbound.io', 'ClusterAuth', 'clusterNameRef', 'clusterName', 'eks.aws.m.upbound.io', 'Cluster'],
    [
      'storage.azure.m.upbound.io',
      'Account',
      'resourceGroupNameRef',
      'resourceGroupName',
      'azure.m.upbound.io',
      'ResourceGroup',
    ],
    ['postgresql.sql.m.crossplane.io', 'Grant', 'memberOfRef', 'memberOf', 'postgresql.sql.m.crossplane.io', 'Role'],
  ])('resolves %s %s %s', (group, kind, path, valueField, targetGroup, targetKind) => {
    expect(referenceOf(builtIn, group, kind, path)).toMatchObject({
      valueField,
      target: { group: targetGroup, kind: targetKind },
    });
  });

  test('knows nothing of other groups and kinds, and has no schemas', () => {
    expect(['s3.aws.m.upbound.io', 's4.aws.m.upbound.io', NET, ''].map((group) => builtIn.knowsGroup(group))).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(builtIn.factsOf('s3.aws.m.upbound.io', 'constructor')).toBeUndefined();
    expect(builtIn.schemaOf('s3.aws.m.upbound.io', 'Bucket', 'v1beta1')).toBeUndefined();
  });
});

describe('with definitions', () => {
  const catalog = builtIn.withDefinitions([null, { kind: 'Secret' }, crd('../bad', 'Bad', {}), ...ACME]);

  test('reads references by their shape, and their targets from their descriptions', () => {
    expect(catalog.factsOf(STORE, 'Database')!.references).toEqual([
      {
        path: 'backupBucketRef',
        valueField: 'backupBucket',
        selectorField: 'backupBucketSelector',
        many: false,
        target: { group: STORE, kind: 'Bucket' },
      },
      {
        path: 'keyArnRef',
        valueField: 'keyArn',
        selectorField: 'keyArnSelector',
        many: false,
        target: { group: 'vault.acme.m.example.org', kind: 'Key' },
      },
      { path: 'ownerRef', valueField: 'owner', selectorField: 'ownerSelector', many: false },
      {
        path: 'placement.subnetIdRefs',
        valueField: 'subnetIds',
        selectorField: 'subnetIdSelector',
        many: true,
        target: { group: NET, kind: 'Subnet' },
      },
    ]);
  });

  test.each([
    ['net.acme.m.upbound.io', 'Project in acme', 'acme.m.upbound.io'],
    ['acme.m.upbound.io', 'Network in net', 'net.acme.m.upbound.io'],
    ['net.example.org', 'Disk in compute', 'compute.example.org'],
    ['example.org', 'Disk in compute', 'compute.example.org'],
    ['net.example.org', 'Network', 'net.example.org'],
  ])('from %s, "%s" is in %s', (group, target, expected) => {
    const known = builtIn.withDefinitions([managed(group, 'User', referring('id', target))]);
    expect(referenceOf(known, group, 'User', 'idRef')!.target!.group).toBe(expected);
  });

  test('prefers the group in which the target is defined', () => {
    const known = builtIn.withDefinitions([
      managed('acme.example.org', 'User', referring('id', 'Disk in compute')),
      managed('compute.acme.example.org', 'Disk'),
    ]);
    expect(referenceOf(known, 'acme.example.org', 'User', 'idRef')!.target!.group).toBe('compute.acme.example.org');
  });

  test('tells references from fields that only sound like them', () => {
    const named = object({ name: text });
    const fields = {
      oldRef: named,
      oldSelector: selector,
      joinSecretRef: ref(),
      keySecretRef: object({ name: text, key: text }),
      plainRef: named,
    };
    expect(
      builtIn
        .withDefinitions([managed(NET, 'A', fields)])
        .factsOf(NET, 'A')!
        .references.map(({ path }) => path),
    ).toEqual(['joinSecretRef', 'oldRef']);
  });

  test('keeps versions apart, the storage version first', () => {
    const network = object(referring('vpcId', 'VPC in net'));
    const versions = [
      version('v1', managedSpec({ network: list(network) }, { rules: [requiredRule('a', false)] }), { storage: false }),
      version('v2', managedSpec({ network })),
    ];
    const known = builtIn.withDefinitions([
      {
        ...crd(NET, 'A', {}, { versions }),
        apiVersion: 'apiextensions.crossplane.io/v1alpha1',
        kind: 'ManagedResourceDefinition',
      },
    ]);
    expect(known.servedVersions(NET, 'A')).toEqual(['v2', 'v1']);
    expect(known.factsOf(NET, 'A')!.references.map(({ path }) => path)).toEqual(['network.vpcIdRef']);
    expect(['v1', 'v2'].map((name) => known.factsOf(NET, 'A')!.requiredParameters(name))).toEqual([
      [{ field: 'a', initProvider: false }],
      [],
    ]);
  });

  test('serves an XRD and its claim with the fields that Crossplane adds', () => {
    const fieldsOf = (kind: string) =>
      Object.keys((catalog.schemaOf('platform.example.org', kind, 'v1') as any).properties.spec.properties);
    expect(fieldsOf('App')).toEqual(['image', 'replicas', 'crossplane']);
    expect(fieldsOf('Queue')).toEqual(expect.arrayContaining(['size', 'compositionRef', 'compositeDeletePolicy']));
    expect(['App', 'XQueue', 'Queue'].map((kind) => catalog.factsOf('platform.example.org', kind)!.namespaced)).toEqual(
      [true, false, true],
    );
  });

  test('has no schema for a kind that one input defines in two ways', () => {
    const [one, other] = [managed(NET, 'A', { one: text }), managed(NET, 'A', { other: text })];
    const disputed = builtIn.withDefinitions([one, other, other]);
    expect([disputed.schemaOf(NET, 'A', 'v1'), disputed.servedVersions(NET, 'A')]).toEqual([undefined, undefined]);
    expect(disputed.factsOf(NET, 'A')!.category).toBe('managed');
    expect(builtIn.withDefinitions([one, managed(NET, 'A', { one: text })]).servedVersions(NET, 'A')).toEqual(['v1']);
    expect(disputed.withDefinitions([one]).schemaOf(NET, 'A', 'v1')).toEqual(
      one.spec.versions[0].schema.openAPIV3Schema,
    );
  });

  test('lets definitions and given facts win, but keeps the built-in naming and the original catalogue', () => {
    const group = 'ec2.aws.m.upbound.io';
    const given = { ...catalog.factsOf(NET, 'Bucket')!, group, kind: 'Subnet' };
    for (const known of [builtIn.withDefinitions([managed(group, 'Subnet')]), builtIn.withFacts([given])]) {
      expect(known.factsOf(group, 'Subnet')).toMatchObject({ references: [], naming: 'provider' });
    }
    expect(referenceOf(builtIn, group, 'Subnet', 'vpcIdRef')).toBeDefined();
  });
});

test('stored facts come back whole', () => {
  for (const definition of ACME.flatMap(readDefinition)) {
    const facts = readFacts(definition, 'name', () => false);
    const restored = restoreFacts(definition, JSON.parse(JSON.stringify(storeFacts(facts))));
    expect(restored).toEqual({
      ...facts,
      requiredByVersion: new Map([...facts.requiredByVersion].filter(([, required]) => required.length > 0)),
    });
  }
});
