// `migrate` on the real reconciler and the real Usage controller, with the AWS provider's CRDs.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { describeObject, isUsage, KubeObject, realConfigCrds, realCrdsFor, useCluster } from './harness';
import { yamlOf } from '../cli/fixtures';
import { folderWith, runCli } from '../cli/run-cli';
import { config, end, fromSecret, namespace, secret, subnet, usage, vpc } from '../fixtures';

const ID = 'crossplane.io/external-name';
const KINDS = [vpc('a'), vpc('a/a'), subnet('a'), subnet('a/a')];
const cluster = useCluster({
  crossplane: true,
  providerFlags: ['--networks'],
  crds: () => [...realConfigCrds().filter(({ spec }) => spec.group.startsWith('aws.')), ...realCrdsFor(KINDS)],
});

const isResource = ({ spec }: KubeObject) => spec?.forProvider !== undefined;
const keyOf = (object: KubeObject) => `${object.apiVersion} ${describeObject(object)}`;
const objectsIn = (folder: string) => loadAll(readFileSync(join(folder, 'all.yaml'), 'utf8')) as KubeObject[];

/** A VPC that writes a connection Secret, and a Subnet that refers to it. `name` is also the namespace and the account. */
function legacyStack(name: string): KubeObject[] {
  const providerConfigRef = { name };
  const writeConnectionSecretToRef = { name: 'network', namespace: name };
  return [
    namespace(name),
    secret(`${name}/login`, { stringData: { key: name } }),
    config(name, fromSecret(`${name}/login`)),
    vpc(name, { forProvider: { cidrBlock: '10.0.0.0/16' }, providerConfigRef, writeConnectionSecretToRef }),
    subnet(name, { cidrBlock: '10.0.1.0/24', vpcIdRef: { name } }, { providerConfigRef }),
  ];
}

/** Applies and prunes at the same time, as an engine may, and waits for the result. */
async function sync(before: KubeObject[], after: KubeObject[]) {
  const pruned = before.filter((old) => !after.some((object) => keyOf(object) === keyOf(old)));
  await Promise.all([cluster.apply(after), ...pruned.map((object) => cluster.api.deleteRetrying(object))]);
  await cluster.waitGone(...pruned);
  await cluster.waitReady(...after.filter(isResource));
  await cluster.waitForUsages(after);
}

/** Saves the resources as `kubectl get managed -o yaml` prints them. */
async function saveSnapshot(cwd: string) {
  const items = await Promise.all(KINDS.map(({ apiVersion, kind }) => cluster.api.list(apiVersion, kind)));
  writeFileSync(join(cwd, 'live.yaml'), JSON.stringify({ apiVersion: 'v1', kind: 'List', items: items.flat() }));
}

test('each step passes plan, and the cloud sees no create and no delete', async () => {
  const stack = legacyStack('shop');
  const input = [...stack, usage('keep', { of: end(stack[3]), reason: 'in use', replayDeletion: true })];
  const account = cluster.account('shop');
  await sync([], input);
  // This arms the Usage's replay.
  expect(await cluster.api.tryDelete(stack[3])).toContain('in use');
  const [resources, writes] = [account.list(), account.writes()];
  expect(resources).toEqual([expect.stringMatching(/^Subnet\/subnet-0/), expect.stringMatching(/^VPC\/vpc-0/)]);

  const cwd = folderWith({ 'in/all.yaml': yamlOf(...input) });
  expect(await runCli(['migrate', 'in', '--output', 'out'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--live'),
  });
  await saveSnapshot(cwd);
  expect(await runCli(['migrate', 'in', '--output', 'out', '--live', 'live.yaml'], { cwd })).toMatchObject({
    status: 0,
  });
  const folders = ['in', ...readdirSync(join(cwd, 'out')).map((name) => `out/${name}`)];
  expect(folders).toHaveLength(6);

  for (const [position, folder] of folders.slice(1).entries()) {
    const plan = ['plan', folders[position], folder];
    await saveSnapshot(cwd);
    expect(await runCli(plan, { cwd })).toMatchObject({ status: 0 });
    expect(await runCli([...plan, '--live', 'live.yaml'], { cwd })).toMatchObject({ status: 0 });
    await sync(objectsIn(join(cwd, folders[position])), objectsIn(join(cwd, folder)));
    expect([folder, account.list(), account.writes()]).toEqual([folder, resources, writes]);
  }

  const result = objectsIn(join(cwd, folders[5]));
  const [network, part] = (await Promise.all(
    result.filter(isResource).map((each) => cluster.api.get(each)),
  )) as KubeObject[];
  expect(resources).toContain(`VPC/${network.metadata.annotations![ID]}@eu-north-1`);
  expect(part.spec.forProvider.vpcId).toBe(network.metadata.annotations![ID]);
  expect((await cluster.api.get(secret('shop/network')))?.metadata.ownerReferences).toMatchObject([
    { uid: network.metadata.uid },
  ]);
  expect(await cluster.api.tryDelete(network, { dryRun: ['All'] })).toContain('in use');
  expect(result.filter(isUsage)).toMatchObject([{ kind: 'Usage', metadata: { namespace: 'shop' } }]);

  // The twins are really in control.
  await cluster.api.delete(part);
  await cluster.waitGone(part);
  expect(account.list()).toEqual([resources[1]]);
});

test.each([
  [
    'in one step destroys the resources',
    'hasty',
    {},
    'unapproved-destruction',
    ['create', 'create', 'delete', 'delete'],
  ],
  ['without the ids makes duplicates', 'blind', { deletionPolicy: 'Orphan' }, 'orphan-recreated', ['create', 'create']],
])('control: a move %s, and plan fails for it', async (_, name, settings, rule, harm) => {
  const input = legacyStack(name).map((each) =>
    isResource(each) ? { ...each, spec: { ...each.spec, ...settings } } : each,
  );
  const account = cluster.account(name);
  await sync([], input);
  const providerConfigRef = { kind: 'ProviderConfig', name };
  const moved = [
    ...input.filter((each) => !isResource(each)),
    config(`${name}/${name}`, fromSecret(`${name}/login`)),
    vpc(`${name}/${name}`, { forProvider: { cidrBlock: '10.0.0.0/16' }, providerConfigRef }),
    subnet(`${name}/${name}`, { cidrBlock: '10.0.1.0/24', vpcIdRef: { name } }, { providerConfigRef }),
  ];
  const cwd = folderWith({ 'before.yaml': yamlOf(...input), 'after.yaml': yamlOf(...moved) });
  expect(await runCli(['plan', 'before.yaml', 'after.yaml'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`error[${rule}]`),
  });

  const earlier = account.writes().length;
  await sync(input, moved);
  expect(
    account
      .writes()
      .slice(earlier)
      .map((call) => call.split(' ')[0])
      .sort(),
  ).toEqual(harm);
});
