import { Platform } from './platform';
import { EngineName, PROGRAMS } from './programs';
import { useCluster } from '../harness';

// No Guardrails here: whatever goes right is the Delivery's doing.
const cluster = useCluster();
const ENGINES = Object.keys(PROGRAMS) as EngineName[];
const cannotOrder = (engine: EngineName) => engine === 'flux' || engine === 'helm';
const ids = (buckets: string[]) => buckets.map((name) => `Bucket/${name}`).sort();

/** Only an engine that can order resources among themselves gets two that depend on each other. */
const bucketsFor = (engine: EngineName) => ['archive', 'logs', ...(cannotOrder(engine) ? [] : ['host', 'guest'])];

/** Checks that the resources went and only the orphan is left, then removes what the engine was told to keep. */
async function expectCleanEnd(platform: Platform, engine: EngineName, logins: string[]) {
  await cluster.waitGone(...ids(bucketsFor(engine)).map((id) => platform.object(id)));
  if (cannotOrder(engine)) {
    const kept = [
      ...logins.map((name) => `ProviderConfig/${name}`),
      ...logins.map((name) => `Secret/${name}`),
      'Namespace/own',
    ];
    expect(await platform.live()).toEqual([...kept].sort());
    for (const id of kept) {
      await cluster.api.delete(platform.object(id));
    }
  }
  await cluster.waitGone(platform.object('Namespace/own'));
  expect(await platform.live()).toEqual([]);
  expect(platform.account.list()).toEqual(['Bucket/archive']);
}

test.concurrent.each(ENGINES)('%s installs, removes a resource, replaces a config and uninstalls', async (engine) => {
  const platform = new Platform(cluster, engine, { delivered: true });
  const buckets = bucketsFor(engine);
  await platform.deployAndWait({ login: 'first', buckets: [...buckets, 'scratch'] });
  expect(platform.account.list()).toEqual(ids([...buckets, 'scratch']));
  platform.account.slowDeletes(3000);

  await platform.deployAndWait({ login: 'first', buckets });
  await cluster.waitGone(platform.object('Bucket/scratch'));
  expect(platform.account.list()).toEqual(ids(buckets));

  await platform.deployAndWait({ login: 'second', buckets });
  if (!cannotOrder(engine)) {
    await cluster.waitGone(platform.object('ProviderConfig/first'), platform.object('Secret/first'));
  }
  expect((await cluster.api.get(platform.object('Bucket/logs')))?.spec.providerConfigRef.name).toBe('second');
  expect(new Set(platform.account.writes().filter((write) => write.startsWith('delete')))).toEqual(
    new Set(['delete Bucket/scratch']),
  );

  await platform.engine.uninstall();
  await expectCleanEnd(platform, engine, ['first', 'second']);
});

test.concurrent.each(ENGINES)('%s removes everything in one commit', async (engine) => {
  const platform = new Platform(cluster, engine, { delivered: true });
  await platform.deployAndWait({ login: 'first', buckets: bucketsFor(engine) });
  platform.account.slowDeletes(3000);
  await platform.deploy();
  await expectCleanEnd(platform, engine, ['first']);
});

describe.each(['uninstall', 'prune'])('the control, by %s', (teardown) => {
  test.concurrent.each(ENGINES)('%s strands a resource and leaks it', async (engine) => {
    const platform = new Platform(cluster, engine, { delivered: false });
    await platform.deployAndWait({ login: 'first', buckets: ['logs'] });
    platform.account.stallDeletes();
    // Some engines wait for ever here, some give up and some report success.
    const run = (teardown === 'prune' ? platform.deploy() : platform.engine.uninstall()).catch(() => {});
    try {
      expect(await cluster.waitGoneOrStuck(platform.object('Bucket/logs'))).toMatch(
        /not found|unable to create new content/,
      );
      await cluster.waitGone(platform.object('Secret/first'));
      platform.account.resumeDeletes();
      await cluster.waitUntil(platform.object('Namespace/own'), 'to be held up', ({ status }) =>
        status.conditions?.some(
          (condition) => condition.type === 'NamespaceFinalizersRemaining' && condition.status === 'True',
        ),
      );
      expect(await platform.live()).toEqual(
        expect.arrayContaining(['Bucket/logs (terminating)', 'Namespace/own (terminating)']),
      );
      expect(platform.account.list()).toEqual(['Bucket/logs']);
    } finally {
      platform.engine.stop();
      await run;
    }
  });
});
