// `plan --live` with what `snapshot` prints for composites that Crossplane itself has made.
import { snapshot, useOnlyCluster } from './diagnose/operator';
import { FAKE, KubeObject, waitFor } from './harness';
import { reportOf } from '../cli/live/fixtures';
import { namespace, object } from '../fixtures';
import { composition, XRD } from '../plan/fixtures';

const cluster = useOnlyCluster({ crossplane: true });

const CONFIG = object(FAKE.configs, 'ClusterProviderConfig', 'default', {
  spec: { account: 'shop', credentials: { source: 'None' } },
});
const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object' } } } };
const DEFINITION = { ...XRD, spec: { ...XRD.spec, versions: [{ ...XRD.spec.versions[0], schema }] } };

function making(...entries: string[]): KubeObject {
  const base = { apiVersion: FAKE.resources, kind: 'Bucket', spec: { forProvider: {} } };
  const made = composition(entries.map((name) => ({ name, base })));
  made.spec.pipeline[0].functionRef.name = 'function-patch-and-transform';
  return made;
}

const store = (name: string, crossplane = {}) =>
  object('example.org/v1', 'Store', `shop/${name}`, { spec: { crossplane } });

/** The cloud resources that a plan says it destroys. */
async function predicted(before: object[], after: object[]): Promise<string[]> {
  const { changes } = await reportOf([before, after], await snapshot());
  const lost = changes.filter(({ action, composed }) => action === 'destroy' && composed);
  return lost.map(({ object: { kind, name } }) => `${kind}/${name}`).sort();
}

/** The cloud resources that are really deleted, once as many as expected are left. */
async function deletedBy(change: KubeObject, left: number): Promise<string[]> {
  const account = cluster.account('shop');
  const before = account.list();
  await cluster.apply([change]);
  await waitFor(`${left} resources to be left`, async () => account.list().length === left);
  return before.filter((id) => !account.list().includes(id));
}

test('a plan names exactly what Crossplane destroys for composites that are kept elsewhere, pinned or not', async () => {
  const [old, edited] = [making('data', 'logs'), making('data')];
  const pinned = store('pinned', { compositionUpdatePolicy: 'Manual' });
  await cluster.crossplane.startFunction();
  await cluster.apply([namespace('shop'), CONFIG, DEFINITION, old]);
  await waitFor('Stores to be served', () => cluster.api.list('example.org/v1', 'Store'));
  await cluster.apply([store('following'), pinned]);
  await waitFor('four resources', async () => cluster.account('shop').list().length === 4);

  const platform = [CONFIG, DEFINITION];
  expect(
    await reportOf(
      [
        [...platform, old],
        [...platform, old],
      ],
      await snapshot(),
    ),
  ).toMatchObject({ changes: [], findings: [] });
  const removal = await reportOf(
    [
      [...platform, old],
      [DEFINITION, old],
    ],
    await snapshot(),
  );
  expect(removal.findings.map(({ severity, rule }) => `${severity} ${rule}`)).toContain('error config-removed');

  const byEdit = await predicted([...platform, old], [...platform, edited]);
  expect(byEdit).toEqual([expect.stringMatching(/^Bucket\/following-/)]);
  expect(await deletedBy(edited, 3)).toEqual(byEdit);

  // This repository has only the composite. Its Composition and its old revision are in the snapshot.
  const released = store('pinned', { compositionUpdatePolicy: 'Automatic' });
  const byRelease = await predicted([pinned], [released]);
  expect(byRelease).toEqual([expect.stringMatching(/^Bucket\/pinned-/)]);
  expect(await deletedBy(released, 2)).toEqual(byRelease);
});
