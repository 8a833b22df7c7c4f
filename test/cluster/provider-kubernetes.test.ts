// A provider that we did not write, alone and behind a real Composition.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { App, Chart } from 'cdk8s';
import { ConfigMap } from 'cdk8s-plus-28';
import { conditionOf, controlPlaneProgram, KubeObject, useCluster, waitFor } from './harness';
import { address, guardrails, synthesize } from './stack';
import { IN_USE, isAlive, waitUsageGone } from './usages/usage-stack';
import {
  Guardrails,
  KubernetesCredentials,
  KubernetesObject,
  KubernetesProviderConfig,
  ManagementPolicy,
  ProviderConfigScope,
} from '../../src';
import { object } from '../fixtures';

const cluster = useCluster({
  crossplane: true,
  runtime: false,
  crds: ({ crossplane }) => crossplane.providerKubernetesCrds(),
});

beforeAll(async () => {
  await cluster.crossplane.startProviderKubernetes();
  await cluster.crossplane.startFunction();
  await cluster.apply(guardrails({ providers: ['kubernetes.crossplane.io/v1alpha1'] }));
});

const configMap = (name: string) => object('v1', 'ConfigMap', `default/${name}`);
const ownerOf = async (name: string) => (await cluster.api.get(configMap(name)))?.data.owner;
const createTheirs = (name: string) => cluster.api.apply({ ...configMap(name), data: { owner: 'theirs' } });

/** An app with a config of its own, and a way to add Objects that each wrap a ConfigMap. */
function newApp(name: string) {
  const chart = new Chart(new App(), 'chart', { namespace: 'default' });
  Guardrails.assumeInstalled(chart);
  const providerConfig = new KubernetesProviderConfig(chart, `${name}-config`, {
    scope: ProviderConfigScope.LEGACY,
    credentials: KubernetesCredentials.fromFile(cluster.kubeconfig),
  });
  const wrap = (id: string, mustCreate = false) =>
    new KubernetesObject(chart, id, {
      providerConfig,
      managementPolicy: ManagementPolicy.full({ mustCreate }),
      manifest: new ConfigMap(chart, `inner-${id}`, { metadata: { name: id }, data: { owner: 'ours' } }),
    });
  return { wrap, manifests: () => synthesize(chart.node.root as App) };
}

/** This release of the provider does not report the generation that it has seen. */
const waitReady = (resource: KubeObject) =>
  cluster.waitUntil(resource, 'to be ready', (live) => conditionOf(live, 'Ready')?.status === 'True');

test.concurrent('mustCreate creates what is absent, and deletes it with its Object', async () => {
  const app = newApp('absent');
  const resource = address(app.wrap('absent', true));
  expect(app.manifests().map(({ kind }) => kind)).toEqual(['ProviderConfig', 'Object']);
  await cluster.apply(app.manifests());
  await waitReady(resource);
  expect(await ownerOf('absent')).toBe('ours');
  await cluster.api.delete(resource);
  await cluster.waitGone(resource, configMap('absent'));
});

test.concurrent('mustCreate leaves what exists alone', async () => {
  const app = newApp('taken');
  const resource = address(app.wrap('taken', true));
  await createTheirs('taken');
  await cluster.apply(app.manifests());
  await cluster.waitForError(resource, 'already exists and will not be adopted');
  expect(await cluster.api.tryDelete(resource, { propagationPolicy: 'Foreground' })).toMatch(
    'did not create its external resource',
  );
  await cluster.api.delete(resource);
  await cluster.waitGone(resource);
  expect(await ownerOf('taken')).toBe('theirs');
});

test.concurrent('the control overwrites it, and then deletes it', async () => {
  const app = newApp('control');
  const resource = address(app.wrap('control'));
  await createTheirs('control');
  await cluster.apply(app.manifests());
  await waitFor('the overwrite', async () => (await ownerOf('control')) === 'ours');
  await cluster.api.delete(resource);
  await cluster.waitGone(resource, configMap('control'));
});

test.concurrent('uses orders two Objects', async () => {
  const app = newApp('ordered');
  const [user, used] = [app.wrap('user'), app.wrap('used')];
  const usage = address(user.uses(used));
  await cluster.apply(app.manifests());
  await Promise.all([waitReady(address(user)), waitReady(address(used))]);
  await cluster.waitForUsages([usage]);
  expect(await cluster.api.tryDelete(address(used))).toMatch(IN_USE);

  await cluster.api.delete(address(user));
  await waitUsageGone(cluster, usage);
  expect([await ownerOf('user'), await isAlive(cluster, address(used))]).toEqual([undefined, true]);
  await cluster.api.deleteRetrying(address(used));
  await cluster.waitGone(configMap('used'));
});

describe('the entry of a composed mustCreate resource is removed', () => {
  /** Installs an API whose Composition has this one entry, and a composite. `replaceEntry` swaps it for another. */
  async function compose(name: string) {
    const app = newApp(name);
    app.wrap(name, true);
    app.wrap(`${name}-next`);
    const [config, first, next] = app.manifests();
    const group = `${name}.example.org`;
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object' } } } };
    const definition = object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', `stores.${group}`, {
      spec: {
        group,
        scope: 'Cluster',
        names: { kind: 'Store', plural: 'stores' },
        versions: [{ name: 'v1', served: true, referenceable: true, schema }],
      },
    });
    const compositionOf = (base: KubeObject) =>
      object('apiextensions.crossplane.io/v1', 'Composition', name, {
        spec: {
          compositeTypeRef: { apiVersion: `${group}/v1`, kind: 'Store' },
          pipeline: [
            {
              step: 'compose',
              functionRef: { name: 'function-patch-and-transform' },
              input: {
                apiVersion: 'pt.fn.crossplane.io/v1beta1',
                kind: 'Resources',
                resources: [{ name: base.metadata.name, base }],
              },
            },
          ],
        },
      });
    const composite = object(`${group}/v1`, 'Store', name, { spec: {} });
    await cluster.apply([config, definition, compositionOf(first)]);
    await waitFor('the API to be served', () => cluster.api.apply(composite));
    return { composite, first, replaceEntry: () => cluster.api.apply(compositionOf(next)) };
  }

  test.concurrent('if it was refused, the composite shows a command that frees it and loses nothing', async () => {
    await createTheirs('refused');
    const { composite, first, replaceEntry } = await compose('refused');
    await cluster.waitForError(first, 'already exists and will not be adopted');
    await replaceEntry();

    const blocked = await cluster.waitForError(composite, 'did not create its external resource');
    expect(await ownerOf('refused-next')).toBeUndefined();
    const [command] = /kubectl delete .* --cascade=background/.exec(conditionOf(blocked, 'Synced')!.message!)!;
    expect(command).toBe('kubectl delete objects.kubernetes.crossplane.io refused --cascade=background');
    const env = { HOME: cluster.folder, KUBECONFIG: cluster.kubeconfig };
    await promisify(execFile)(controlPlaneProgram('kubectl'), command.split(' ').slice(1), { env });

    await waitFor('the composite to go on', () => ownerOf('refused-next'));
    expect(await cluster.api.get(first)).toBeUndefined();
    expect(await ownerOf('refused')).toBe('theirs');
  });

  test.concurrent('the control: if it created its resource, it is removed like any other', async () => {
    const { first, replaceEntry } = await compose('created');
    await waitReady(first);
    await replaceEntry();
    await cluster.waitGone(first, configMap('created'));
    await waitFor('the new entry', () => ownerOf('created-next'));
  });
});
