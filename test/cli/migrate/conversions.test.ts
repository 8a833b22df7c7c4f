import { child, CONFIG, migrate, network } from './fixtures';
import { bucket, clusterConfig, config, fromSecret, managed, object, release, secret, subnet } from '../../fixtures';
import { gke, HELM_CONFIG, IN_CLUSTER, wrapper } from '../../plan/fixtures';
import { inCluster } from '../live/fixtures';

test('lists of one block become objects at every depth, in initProvider too', async () => {
  const encryption = (wrap) => [{ applyServerSideEncryptionByDefault: wrap({ sseAlgorithm: 'AES256' }) }];
  const asList = (block) => [block];
  const { twin } = await migrate([
    CONFIG,
    managed('s3.aws.upbound.io/BucketServerSideEncryptionConfiguration', 'a', {
      externalName: 'a',
      forProvider: { bucket: 'a', rule: encryption(asList) },
      initProvider: { rule: encryption(asList) },
    }),
    managed('firehose.aws.upbound.io/DeliveryStream', 'b', {
      externalName: 'b',
      forProvider: {
        name: 'b',
        destination: 'extended_s3',
        extendedS3Configuration: [{ processingConfiguration: [{ processors: [{ type: 'Lambda' }] }] }],
      },
    }),
  ]);
  const { forProvider, initProvider } = twin('BucketServerSideEncryptionConfiguration').spec;
  expect([forProvider.rule, initProvider.rule]).toEqual([encryption((block) => block), encryption((block) => block)]);
  expect(twin('DeliveryStream').spec.forProvider.extendedS3Configuration).toEqual({
    processingConfiguration: { processors: [{ type: 'Lambda' }] },
  });
});

describe('references', () => {
  const main = { labels: { tier: 'main' } };
  const selector = { vpcIdSelector: { matchLabels: { tier: 'main' } } };
  const saved = (name) => [inCluster(child({}), { forProvider: { vpcId: `vpc-0a1b2c3${name}`, vpcIdRef: { name } } })];
  const parametersOf = async (...args: Parameters<typeof migrate>) => {
    const { region: _region, ...rest } = (await migrate(...args)).twin('Subnet').spec.forProvider;
    return rest;
  };

  test('to what moves too are kept', async () => {
    expect(await parametersOf([CONFIG, network('a'), child({ vpcIdRef: { name: 'a' } })], saved('a'))).toEqual({
      vpcIdRef: { name: 'a' },
    });
    expect(await parametersOf([CONFIG, network('a', main), child(selector)])).toEqual(selector);
  });

  test('to what does not move become their value, or are pointed out', async () => {
    const input = [CONFIG, child({ vpcIdRef: { name: 'a' } })];
    expect(await parametersOf(input, saved('a'))).toEqual({ vpcId: 'vpc-0a1b2c3a' });
    expect((await migrate(input)).stdout).toContain(
      'Subnet s takes forProvider.vpcId from something that does not move',
    );
  });

  test('never become a value that the snapshot hides', async () => {
    const input = [CONFIG, child({ vpcIdRef: { name: 'a' } })];
    expect(await parametersOf(input, [inCluster(input[1], { forProvider: { vpcId: '(hidden)' } })])).toEqual({
      vpcIdRef: { name: 'a' },
    });
  });

  test('keep the match that the cluster chose', async () => {
    const input = [CONFIG, network('a', main), network('b', main), child(selector)];
    expect(await parametersOf(input, saved('b'))).toEqual({ ...selector, vpcIdRef: { name: 'b' } });
    expect((await migrate(input)).stdout).toContain('from one of several objects');
  });

  test('that were edited after they were resolved keep their value', async () => {
    const input = [CONFIG, network('a'), network('b'), child({ vpcIdRef: { name: 'b' } })];
    const live = [inCluster(input[3], { forProvider: { vpcId: 'vpc-0a1b2c3a' } }), inCluster(network('b'))];
    expect(await parametersOf(input, live)).toEqual({ vpcId: 'vpc-0a1b2c3a' });
  });

  test('for a list are written out, since a selector could run while only some twins exist', async () => {
    const subnets = ['a', 'b'].map((name) => subnet(name, {}, { ...main, externalName: `subnet-0a1b2c3${name}` }));
    const group = managed('rds.aws.upbound.io/SubnetGroup', 'g', {
      forProvider: { subnetIdSelector: selector.vpcIdSelector },
    });
    const { twin } = await migrate([CONFIG, ...subnets, group]);
    expect(twin('SubnetGroup').spec.forProvider.subnetIdRefs).toEqual([{ name: 'a' }, { name: 'b' }]);
  });

  test('between wrapped objects name the twin in full', async () => {
    const wrapping = (name, body?) => ({
      ...wrapper(name, object('v1', 'ConfigMap', `apps/${name}`), body),
      apiVersion: 'kubernetes.crossplane.io/v1alpha2',
    });
    const { twin } = await migrate([
      IN_CLUSTER,
      wrapping('b', { references: [{ dependsOn: { name: 'a' } }] }),
      wrapping('a'),
    ]);
    expect(twin('Object').spec.references).toEqual([
      {
        dependsOn: { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object', name: 'a', namespace: 'shop' },
      },
    ]);
  });
});

describe('Secrets', () => {
  const database = (namespace) =>
    managed('rds.aws.upbound.io/Cluster', 'db', {
      forProvider: { engine: 'aurora', masterPasswordSecretRef: { namespace, name: 'login', key: 'key' } },
    });

  test('one in another namespace is pointed out, and is not copied', async () => {
    const { twin, stdout, steps } = await migrate([CONFIG, database('system'), secret('system/login')]);
    expect(twin('Cluster').spec.forProvider.masterPasswordSecretRef).toEqual({ name: 'login', key: 'key' });
    expect(stdout).toMatch(
      /Cluster db reads system\/login in spec.forProvider.masterPasswordSecretRef, .* put a copy in shop/,
    );
    expect(steps[0].filter(({ kind }) => kind === 'Secret')).toHaveLength(1);
    expect(stdout).not.toContain('hunter2');
  });

  test('decide the namespace if none is given', async () => {
    const { twin, stdout } = await migrate([CONFIG, database('system')], undefined, []);
    expect([twin('Cluster').metadata.namespace, stdout]).toEqual(['system', expect.not.stringContaining('put a copy')]);
    expect((await migrate([CONFIG, bucket('a')], undefined, [])).twin('Bucket').metadata.namespace).toBe('default');
    const stamped = bucket('a', { metadata: { namespace: 'orders' } });
    expect((await migrate([CONFIG, stamped], undefined, [])).twin('Bucket').metadata.namespace).toBe('orders');
  });

  test('a config follows the connection Secret that it reads', async () => {
    const cluster = gke({ forProvider: { location: 'europe-north1' } });
    const google = config(
      'default',
      { projectID: 'acme', credentials: { source: 'InjectedIdentity' } },
      'gcp.upbound.io',
    );
    const helm = { ...HELM_CONFIG, spec: fromSecret('system/kubeconfig', 'kubeconfig') };
    const { steps, twin } = await migrate([
      google,
      cluster,
      helm,
      release('app', { forProvider: { namespace: 'apps' } }),
    ]);
    expect(
      steps[0].find(({ apiVersion, kind }) => apiVersion.startsWith('helm.m.') && kind !== 'Release').spec,
    ).toEqual(fromSecret('shop/kubeconfig', 'kubeconfig'));
    expect(twin('Cluster', 0).spec.writeConnectionSecretToRef).toEqual({ name: 'kubeconfig' });
  });
});

describe('configs', () => {
  test('a namesake for another account is not used', async () => {
    const other = clusterConfig('default', fromSecret('system/other'));
    expect((await migrate([CONFIG, other, bucket('a')])).twin('Bucket').spec.providerConfigRef.name).toBe(
      'default-migrated',
    );
    expect((await migrate([CONFIG, clusterConfig('default'), bucket('a')])).steps.at(-1)).toHaveLength(2);
  });

  test('one stays while the cluster has another user', async () => {
    const { legacy, stdout } = await migrate([CONFIG, bucket('a')], [inCluster(bucket('theirs'))]);
    expect(legacy('ProviderConfig', -1)).toEqual(CONFIG);
    expect(stdout).toContain('Bucket theirs (in the cluster) still uses it');
  });

  test('one that is kept elsewhere is asked for', async () => {
    expect((await migrate([bucket('a')])).stdout).toContain('make sure that a ClusterProviderConfig default exists');
  });
});
