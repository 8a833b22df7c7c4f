import { readFileSync, writeFileSync } from 'node:fs';
import { filesIn } from './engine';
import { Platform, Revision } from './platform';
import { EngineName, PROGRAMS } from './programs';
import { useCluster } from '../harness';
import { IN_USE, outlastReplay } from '../usages/usage-stack';

const cluster = useCluster({ crossplane: true });
const ENGINES = Object.keys(PROGRAMS) as EngineName[];
const WITH_USER: Revision = { login: 'first', buckets: ['archive', 'logs', 'shop'], uses: [['shop', 'logs']] };

/** Flux and Helm send all their deletes at once, so the Usage refuses one. The others wait for the user. */
const needsSecondRun = (engine: EngineName) => engine === 'flux' || engine === 'helm';

async function install(engine: EngineName, edit = (text: string) => text) {
  const platform = new Platform(cluster, engine, { delivered: true });
  const output = platform.write(WITH_USER);
  for (const { file } of filesIn(output)) {
    writeFileSync(file, edit(readFileSync(file, 'utf8')));
  }
  await platform.engine.deploy(output);
  await cluster.waitReady(...WITH_USER.buckets.map((name) => platform.object(`Bucket/${name}`)));
  await cluster.waitForUsages(platform.usages);
  expect(platform.usages).toHaveLength(2);
  return platform;
}

describe.each(['uninstall', 'prune'])('a teardown by %s finishes, with the user first', (teardown) => {
  test.concurrent.each(ENGINES)('%s', async (engine) => {
    const platform = await install(engine);
    const run = () => (teardown === 'prune' ? platform.deploy() : platform.engine.uninstall());
    platform.account.slowDeletes(3000);
    await cluster.whileNudging(platform.usages, async () => {
      if (needsSecondRun(engine)) {
        platform.account.stallDeletes();
        await expect(run()).rejects.toThrow();
        platform.account.resumeDeletes();
        await cluster.waitGone(
          platform.object('Bucket/shop'),
          ...platform.usages.filter(({ spec }) => spec.of.kind === 'Bucket'),
        );
        expect(platform.account.list()).toEqual(['Bucket/archive', 'Bucket/logs']);
      }
      await run();
      await cluster.waitGone(platform.object('Bucket/logs'));
      // Flux and Helm are told to keep these.
      for (const id of needsSecondRun(engine) ? ['ProviderConfig/first', 'Secret/first', 'Namespace/own'] : []) {
        await cluster.api.deleteRetrying(platform.object(id));
      }
      await cluster.waitGone(platform.object('Namespace/own'));
    });

    const deletes = platform.account.writes().filter((write) => write.startsWith('delete'));
    expect(deletes.lastIndexOf('delete Bucket/shop')).toBeLessThan(deletes.indexOf('delete Bucket/logs'));
    expect(await platform.live()).toEqual([]);
    expect(platform.account.list()).toEqual(['Bucket/archive']);
  });
});

test.concurrent.each(ENGINES)(
  '%s upgrades Usages that replay, where deletes were refused, and deletes nothing',
  async (engine) => {
    const platform = await install(engine, (text) => text.replaceAll('replayDeletion: false', 'replayDeletion: true'));
    const replays = () =>
      Promise.all(platform.usages.map(async (usage) => (await cluster.api.get(usage))?.spec.replayDeletion));
    expect(await replays()).toEqual([true, true]);
    for (const id of ['Bucket/logs', 'Secret/first']) {
      expect(await cluster.api.tryDelete(platform.object(id))).toMatch(IN_USE);
    }

    await platform.deployAndWait(WITH_USER);
    expect(await replays()).toEqual([false, false]);
    await cluster.whileNudging(platform.usages, async () => {
      await platform.deployAndWait({ login: 'first', buckets: ['archive', 'logs'], uses: [] });
      await cluster.waitGone(...platform.usages.filter(({ spec }) => spec.of.kind === 'Bucket'));
    });
    await outlastReplay();
    expect(platform.account.list()).toEqual(['Bucket/archive', 'Bucket/logs']);
    expect(await platform.live()).toEqual(expect.arrayContaining(['Bucket/logs', 'Secret/first']));
  },
);
