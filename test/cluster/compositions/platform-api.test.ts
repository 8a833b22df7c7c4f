// APIs written with CompositeApi, on Crossplane itself. The suite's own function runs their templates.
import { CompositeApi, Composition, Defaults, ManagedResource, ManagementPolicy, Usage } from '../../../src';
import { conditionOf, FAKE, KubeObject, useCluster, waitFor } from '../harness';
import { address, guardrails, Stack, synthesize } from '../stack';

const cluster = useCluster({ crossplane: true });

beforeAll(async () => {
  await cluster.crossplane.startGoTemplates();
  await cluster.apply(guardrails());
});

const waitForRefusedDelete = (object: KubeObject) =>
  cluster.waitUntil(object, 'to refuse a delete', ({ metadata }) =>
    Object.keys(metadata.annotations).some((key) => key.includes('deletion-attempt')),
  );

/** An account with an API of its own, and one composite named `orders`. */
class Platform extends Stack {
  readonly api = new CompositeApi(this.chart, 'store', { group: `${this.name}.acme.io`, kind: 'Store' });
  readonly scope = new Composition(this.api, 'fake');
  composite!: KubeObject;

  constructor() {
    super(cluster);
    Defaults.of(this.scope).apply({ providerConfigs: [this.providerConfig] });
  }

  compose(scope, id: string, props = {}) {
    const identity = { apiVersion: FAKE.resources, kind: 'Bucket', externalName: id };
    return new ManagedResource(scope, id, { ...identity, forProvider: { content: 'ours' }, ...props });
  }

  /** @param sabotage pairs of texts to replace in the template, for a control that lacks one of its precautions */
  async create(values = {}, sabotage: [string, string][] = []) {
    this.composite = address(this.api.create(this.chart, 'orders', values));
    // The harness has registered the function, and Crossplane must not try to pull its package.
    const manifests = synthesize(this.app).filter(({ kind }) => kind !== 'Function');
    const { inline } = manifests.find(({ kind }) => kind === 'Composition')!.spec.pipeline[0].input;
    for (const [text, replacement] of sabotage) {
      expect(inline.template).toContain(text);
      inline.template = inline.template.split(text).join(replacement);
    }
    await cluster.apply(manifests.filter(({ kind }) => kind !== 'Store'));
    await waitFor('the API to be served', () => cluster.api.apply(manifests.find(({ kind }) => kind === 'Store')!));
  }

  edit = (spec) => cluster.api.patch(this.composite, { spec });

  waitReady = (status = 'True') =>
    cluster.waitUntil(this.composite, `to have Ready=${status}`, (live) => {
      const ready: any = conditionOf(live, 'Ready');
      return ready?.status === status && ready.observedGeneration === live.metadata.generation;
    });

  waitForBuckets = (...names: string[]) =>
    waitFor(`the buckets ${names}`, () => `${this.account.list()}` === `${names.map((name) => `Bucket/${name}`)}`);

  /** The live object of an entry. */
  async composed(entry: string, values = {}): Promise<KubeObject> {
    const { resources } = this.api.reconcile(values, { [entry]: {} }, { name: 'orders', namespace: this.name });
    return waitFor(`the entry ${entry}`, () => cluster.api.get(resources[entry]));
  }
}

test.concurrent('a composite turns Ready, publishes, and follows a flag and a list', async () => {
  const platform = new Platform();
  const { api, scope, account } = platform;
  const [note, replica] = [api.spec.text('note'), api.spec.flag('replica', { defaultValue: false })];
  const writeConnectionSecretToRef = { name: `${scope.compositeName}-main` };
  const main = platform.compose(scope, 'main', { forProvider: { content: note.value }, writeConnectionSecretToRef });
  platform.compose(scope.when(replica), 'replica', { forProvider: { content: `copy of ${main.observed('id')}` } });
  const each = scope.forEach(api.spec.textList('dumps'));
  platform.compose(each, 'dump', { externalName: `dump-${each.item}` });
  scope.publish(api.status.text('id'), main.observed('id'));
  scope.publishConnectionDetail('login', main.connectionDetail('account'));

  await platform.create({ note: '"{{ yes }}"\n007', dumps: ['a', 'b'] });
  expect((await platform.waitReady()).status.id).toBe('Bucket/main');
  expect(account.list()).toEqual(['Bucket/dump-a', 'Bucket/dump-b', 'Bucket/main']);
  expect(account.read('Bucket/main')).toBe('"{{ yes }}"\n007');
  const secret = await platform.composed('connection', { note: '', dumps: [] });
  expect([secret.metadata.name, atob(secret.data.login)]).toEqual(['orders-connection', platform.name]);

  const before = account.writes().length;
  await platform.edit({ replica: true, dumps: ['b'] });
  await platform.waitForBuckets('dump-b', 'main', 'replica');
  await platform.waitReady();
  expect(account.read('Bucket/replica')).toBe('copy of Bucket/main');
  expect([...new Set(account.writes().slice(before))].sort()).toEqual([
    'create Bucket/replica',
    'delete Bucket/dump-a',
  ]);
  await platform.edit({ replica: false });
  await platform.waitForBuckets('dump-b', 'main');
});

test.concurrent(
  'control: while a value is never reported, the composite is not Ready and does not publish it',
  async () => {
    const platform = new Platform();
    const { api, scope, account } = platform;
    const main = platform.compose(scope, 'main');
    platform.compose(scope, 'reader', { forProvider: { content: main.observed('neverReported') } });
    scope.publish(api.status.text('id'), main.observed('id'));
    scope.publish(api.status.text('other'), main.observed('neverReported'));
    await platform.create();
    await cluster.waitReady(await platform.composed('main'));

    const live = await cluster.waitUntil(platform.composite, 'to publish', ({ status }) => status?.id);
    expect([conditionOf(live, 'Ready')?.status, live.status.other]).toEqual(['False', undefined]);
    expect(account.list()).toEqual(['Bucket/main']);
  },
);

test.concurrent('control: with entries named by position, removing the first item deletes the last', async () => {
  const platform = new Platform();
  const each = platform.scope.forEach(platform.api.spec.textList('dumps'));
  platform.compose(each, 'dump', { externalName: `dump-${each.item}` });
  await platform.create({ dumps: ['a', 'b'] }, [
    ['range $dumps_item :=', 'range $position, $dumps_item :='],
    ['printf "dump-%v" $dumps_item', 'printf "dump-%v" $position'],
  ]);
  await platform.waitReady();
  await platform.edit({ dumps: ['b'] });
  await waitFor('the wrong delete', () => platform.account.writes().includes('delete Bucket/dump-b'));
  expect(platform.account.list()).toContain('Bucket/dump-a');
});

test.concurrent.each([true, false])('a field cannot be changed, added or removed: immutable %s', async (immutable) => {
  const platform = new Platform();
  const { spec, status } = platform.api;
  spec.text('region', { immutable });
  spec.text('zone', { immutable, optional: true });
  spec.group('restore', { optional: true }).text('namespace', { immutable });
  spec.textList('keys', { immutable, defaultValue: [] });
  spec.groupList('users', 'name', { defaultValue: [] });
  status.groupList('nodes', 'name');
  spec.text('note');
  await platform.create({ region: 'north', zone: 'a', note: 'old' });

  const edits = {
    'spec.region': { region: 'south' },
    'spec.zone': { zone: null },
    'spec.restore.namespace': { restore: { namespace: 'x' } },
    'spec.keys': { keys: ['k'] },
  };
  for (const [path, edit] of Object.entries(edits)) {
    const answer = await platform.edit(edit).then(() => 'accepted', String);
    expect(answer).toContain(immutable ? `${path} is immutable` : 'accepted');
  }
  expect((await platform.edit({ note: 'new', users: [{ name: 'ann' }] })).spec.note).toBe('new');
});

test.concurrent.each([
  [true, ['Bucket/network', 'Bucket/server']],
  [false, ['Bucket/server']],
])('a composite is deleted in order: uses %s', async (isOrdered, leftWhileServerGoes) => {
  const platform = new Platform();
  const { account, scope } = platform;
  const [network, server] = [platform.compose(scope, 'network'), platform.compose(scope, 'server')];
  if (isOrdered) {
    server.uses(network);
  }
  await platform.create();
  await platform.waitReady();
  // A paused server cannot finish deleting, and stands for one that takes long.
  const live = await platform.composed('server');
  const paused = (value) => cluster.api.patch(live, { metadata: { annotations: { 'crossplane.io/paused': value } } });
  await paused('true');
  await cluster.waitUntil(live, 'to pause', (now) => conditionOf(now, 'Synced')?.reason === 'ReconcilePaused');
  const liveNetwork = await platform.composed('network');

  await cluster.api.delete(platform.composite);
  await (isOrdered ? waitForRefusedDelete(liveNetwork) : cluster.waitGone(liveNetwork));
  expect(account.list()).toEqual(leftWhileServerGoes);
  await paused(null);
  await platform.waitForBuckets();
});

test.concurrent.each([
  ['production', ['Bucket/data']],
  ['test', []],
])('an entry that is orphaned in production outlives its composite: %s', async (value, left) => {
  const platform = new Platform();
  const isProduction = platform.api.spec.choice('tier', ['production', 'test']).isEqualTo('production');
  const managementPolicy = isProduction.pickPolicy(ManagementPolicy.full({ orphan: true }), ManagementPolicy.full());
  platform.compose(platform.scope, 'data', { managementPolicy });
  await platform.create({ tier: value });
  await platform.waitReady();
  const data = await platform.composed('data', { tier: value });

  await cluster.api.delete(platform.composite);
  await cluster.waitGone(platform.composite, data);
  expect(platform.account.list()).toEqual(left);
});

test.concurrent.each([
  [true, 'theirs'],
  [false, 'ours'],
])('an existing resource is not adopted: mustCreate %s', async (mustCreate, content) => {
  const platform = new Platform();
  platform.account.put('Bucket/data', 'theirs');
  platform.compose(platform.scope, 'data', { managementPolicy: ManagementPolicy.full({ mustCreate }) });
  await platform.create();
  if (mustCreate) {
    await cluster.waitForError(await platform.composed('data'), 'already exists and will not be adopted');
  } else {
    await waitFor('the overwrite', () => platform.account.writes().includes('update Bucket/data'));
  }
  expect(platform.account.read('Bucket/data')).toBe(content);
});

/** Makes a source and a reader of its status, and then takes that status away. */
async function loseInput(sabotage: [string, string][] = []) {
  const platform = new Platform();
  const source = platform.compose(platform.scope, 'source');
  platform.compose(platform.scope, 'reader', { forProvider: { content: source.observed('id') } });
  await platform.create({}, sabotage);
  await platform.waitReady();
  const [liveSource, reader] = [await platform.composed('source'), await platform.composed('reader')];

  await cluster.api.patch(liveSource, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
  await cluster.waitUntil(liveSource, 'to pause', (now) => conditionOf(now, 'Synced')?.reason === 'ReconcilePaused');
  await cluster.api.patch(liveSource, { status: { atProvider: null } }, 'status');
  // The source is still Ready, so only the missing input can have made the composite unready.
  await platform.waitReady('False');
  return { account: platform.account, reader };
}

test.concurrent('control: a resource that is made only while its input is known is deleted', async () => {
  const { account, reader } = await loseInput([['if or $known $own', 'if $known']]);
  await cluster.waitGone(reader);
  expect(account.list()).toEqual(['Bucket/source']);
});

test.concurrent('a resource whose input disappears is neither deleted nor changed', async () => {
  const { account, reader } = await loseInput();
  const now = (await cluster.api.get(reader))!;
  expect([now.metadata.uid, now.metadata.deletionTimestamp, now.spec]).toEqual([
    reader.metadata.uid,
    undefined,
    reader.spec,
  ]);
  expect(account.read('Bucket/reader')).toBe('Bucket/source');
});

test.concurrent(
  'a protected resource survives a delete of its composite and a flag, until it is unprotected',
  async () => {
    const platform = new Platform();
    const [wanted, locked] = [platform.api.spec.flag('wanted'), platform.api.spec.flag('locked')];
    const scope = platform.scope.when(wanted);
    new Usage(scope.when(locked), 'lock', { of: platform.compose(scope, 'data'), reason: 'receipts' });
    await platform.create({ wanted: true, locked: true });
    await platform.waitReady();

    expect(await cluster.api.tryDelete(platform.composite)).toMatch('receipts');
    await platform.edit({ wanted: false });
    await cluster.waitForError(platform.composite, 'data is protected');
    expect(platform.account.list()).toEqual(['Bucket/data']);

    await platform.edit({ wanted: true, locked: false });
    await platform.waitReady();
    await cluster.api.deleteRetrying(platform.composite);
    await platform.waitForBuckets();
  },
);

test.concurrent.each(['flag', 'delete'])('control: an unprotected resource does not survive a %s', async (cause) => {
  const platform = new Platform();
  platform.compose(platform.scope.when(platform.api.spec.flag('wanted')), 'data');
  await platform.create({ wanted: true });
  await platform.waitReady();
  expect(platform.account.list()).toEqual(['Bucket/data']);

  await (cause === 'flag' ? platform.edit({ wanted: false }) : cluster.api.delete(platform.composite));
  await platform.waitForBuckets();
});

test.concurrent.each([
  [true, ['Bucket/data']],
  [false, []],
])('a resource survives being removed from the code: protect %s', async (isProtected, left) => {
  const platform = new Platform();
  const data = platform.compose(platform.scope, 'data');
  if (isProtected) {
    data.protect('receipts');
  }
  await platform.create();
  await platform.waitReady();
  const live = await platform.composed('data');

  platform.scope.node.tryRemoveChild('data');
  await cluster.apply(synthesize(platform.app).filter(({ kind }) => kind === 'Composition'));
  await (isProtected ? cluster.waitForError(platform.composite, 'data is protected') : cluster.waitGone(live));
  expect(platform.account.list()).toEqual(left);
});

test.concurrent('a flag removes the target of a Usage, and the Usage, while the user stays', async () => {
  const platform = new Platform();
  const cache = platform.compose(platform.scope.when(platform.api.spec.flag('cache')), 'cache');
  platform.compose(platform.scope, 'server').uses(cache);
  await platform.create({ cache: true });
  await platform.waitReady();

  await platform.edit({ cache: false });
  await platform.waitForBuckets('server');
  await platform.waitReady();
  expect(await cluster.api.list('protection.crossplane.io/v1beta1', 'Usage', platform.name)).toEqual([]);
});

test.concurrent.each([
  [true, ['Bucket/network', 'Bucket/server']],
  [false, ['Bucket/server']],
])('a flag deletes a user before its target: the template keeps the Usage %s', async (isKept, leftWhileServerGoes) => {
  const platform = new Platform();
  const { account } = platform;
  const scope = platform.scope.when(platform.api.spec.flag('wanted'));
  platform.compose(scope, 'server').uses(platform.compose(scope, 'network'));
  await platform.create({ wanted: true }, isKept ? [] : [['(hasKey $observed $user)', 'false']]);
  await platform.waitReady();
  const [server, network] = await Promise.all(
    ['server', 'network'].map((id) => platform.composed(id, { wanted: true })),
  );
  const paused = (value) => cluster.api.patch(server, { metadata: { annotations: { 'crossplane.io/paused': value } } });
  await paused('true');
  await cluster.waitUntil(server, 'to pause', (now) => conditionOf(now, 'Synced')?.reason === 'ReconcilePaused');

  await platform.edit({ wanted: false });
  await cluster.waitUntil(server, 'to be deleted', ({ metadata }) => metadata.deletionTimestamp);
  await (isKept ? waitForRefusedDelete(network) : cluster.waitGone(network));
  // Several reconciles pass in this time, and none of them may let the network go.
  await new Promise((resolve) => setTimeout(resolve, 5000));
  expect(account.list()).toEqual(leftWhileServerGoes);
  await paused(null);
  await platform.waitForBuckets();
  await platform.waitReady();
  expect(await cluster.api.list('protection.crossplane.io/v1beta1', 'Usage', platform.name)).toEqual([]);
});
