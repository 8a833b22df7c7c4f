import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ArgoCd } from './engines';
import { Platform } from './platform';
import { PROGRAMS } from './programs';
import { Cluster, waitFor } from '../harness';

const GUARDS = '/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies';

/** Guardrails are cluster-wide, and these runs install and delete them. */
function ownCluster(scenario: (cluster: Cluster) => Promise<void>) {
  return async () => {
    const cluster = new Cluster();
    try {
      await cluster.start();
      await scenario(cluster);
    } finally {
      await cluster.stop();
    }
  };
}

test.concurrent(
  'Argo CD creates a mustCreate resource, replaces a guarded config, and deletes the guards last',
  ownCluster(async (cluster) => {
    const platform = new Platform(cluster, 'argoCd', { delivered: true, guarded: true });
    const buckets = ['archive', 'new-logs', 'host', 'guest'];
    await platform.deployAndWait({ login: 'first', buckets });
    // The gate's first refusal must not count as a failed wave.
    expect(platform.engine.log).not.toMatch(/retrying.*mustCreate/);
    platform.account.slowDeletes(3000);

    await platform.deployAndWait({ login: 'second', buckets });
    await cluster.waitGone(platform.object('ProviderConfig/first'), platform.object('Secret/first'));

    await platform.engine.uninstall();
    expect(await platform.live()).toEqual([]);
    expect((await cluster.api.request('GET', GUARDS)).items).toEqual([]);
    expect(platform.account.list()).toEqual(['Bucket/archive']);
  }),
);

test.concurrent(
  'kapp replaces a guarded config and deletes everything without one refusal',
  ownCluster(async (cluster) => {
    const platform = new Platform(cluster, 'kapp', { delivered: true, guarded: true });
    await platform.deployAndWait({ login: 'first', buckets: ['archive', 'new-logs'] });
    platform.account.slowDeletes(3000);
    await platform.deployAndWait({ login: 'second', buckets: ['archive', 'new-logs'] });
    await platform.engine.uninstall();
    expect(await platform.live()).toEqual([]);
    expect((await cluster.api.request('GET', GUARDS)).items).toEqual([]);
    expect(platform.account.list()).toEqual(['Bucket/archive']);
  }),
);

test.concurrent(
  'a taken name fails the Argo CD sync that also brings the gate, and is left untouched',
  ownCluster(async (cluster) => {
    const platform = new Platform(cluster, 'argoCd', { delivered: true, guarded: true });
    (platform.engine as ArgoCd).application.spec.syncPolicy.retry.limit = 0;
    platform.account.put('Bucket/new-logs', 'theirs');
    await expect(platform.deploy({ login: 'first', buckets: ['new-logs', 'host', 'guest'] })).rejects.toThrow(
      /Bucket\/.*\/new-logs: .*mustCreate/,
    );
    await platform.engine.uninstall();
    expect(await platform.live()).toEqual([]);
    expect([platform.account.list(), platform.account.read('Bucket/new-logs')]).toEqual([
      ['Bucket/new-logs'],
      'theirs',
    ]);
  }),
);

/** Runs a shell block of docs/delivery.md beside an output folder. */
function runRecipe(cluster: Cluster, output: string, heading: string, position = 0) {
  const section = readFileSync(join(__dirname, '../../../docs/delivery.md'), 'utf8').split(`\n## ${heading}\n`)[1];
  const [, script] = [...section.matchAll(/```sh\n([^]*?)```/g)][position];
  const env = {
    PATH: dirname(PROGRAMS.kubectl()) + delimiter + process.env.PATH,
    HOME: dirname(output),
    KUBECONFIG: cluster.kubeconfig,
  };
  return promisify(execFile)('sh', ['-c', script], { cwd: dirname(output), env });
}

test.concurrent(
  'the kubectl recipe installs and tears down',
  ownCluster(async (cluster) => {
    const platform = new Platform(cluster, 'kubectl', { delivered: true, guarded: true });
    const output = platform.write({ login: 'first', buckets: ['archive', 'new-logs'] });
    await runRecipe(cluster, output, 'kubectl', 0);
    await cluster.waitReady(platform.object('Bucket/archive'), platform.object('Bucket/new-logs'));
    platform.account.slowDeletes(3000);
    // A guard can lag behind the delete that lifts it, and the recipe is safe to repeat.
    await waitFor('the teardown', () => runRecipe(cluster, output, 'kubectl', 1));
    expect(await platform.live()).toEqual([]);
    expect(platform.account.list()).toEqual(['Bucket/archive']);
  }),
);

test.concurrent(
  'the Flux recipe removes what Flux kept',
  ownCluster(async (cluster) => {
    const platform = new Platform(cluster, 'flux', { delivered: true, guarded: true });
    const output = platform.write({ login: 'first', buckets: ['archive', 'new-logs'] });
    await platform.engine.deploy(output);
    // Flux has waited for the health expressions.
    expect(platform.account.list()).toEqual(['Bucket/archive', 'Bucket/new-logs']);
    platform.account.slowDeletes(3000);
    await platform.engine.uninstall();
    await waitFor('the teardown', () => runRecipe(cluster, output, 'Flux'));
    expect(await platform.live()).toEqual([]);
    expect((await cluster.api.request('GET', GUARDS)).items).toEqual([]);
    expect(platform.account.list()).toEqual(['Bucket/archive']);
  }),
);
