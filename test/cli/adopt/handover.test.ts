import { Adopted, sorted, yaml } from './adopted';
import { bucket, core, legacyBucket, object } from './manifests';
import { Catalog } from '../../../src/catalog/catalog';
import { requireReleaseNames } from '../../../src/cli/adopt/handover';
import { selectObjects } from '../../../src/codegen/adopt/objects/select';

const live = (manifest: any) => ({ ...manifest, metadata: { ...manifest.metadata, uid: 'u' } });
const deliveredBy = (kind: string, manifest: object): any => ({ manifest, origin: { unit: { kind, name: 'u' } } });

test('credentials outside Secrets stay out of the source, and doubtful ones are named', async () => {
  const data = {
    url: 'postgres://a:hunter-1@db',
    ini: 'password = hunter-2',
    GITHUB_TOKEN: 'hunter-3',
    copy: 'hunter-4444',
    secretKey: 'maybe',
    open: 'postgres://a:${PW}@db',
  };
  const objects = [core('ConfigMap', 'c', { data }), core('Secret', 's', { stringData: { password: data.copy } })];
  const project = await Adopted.objects(...objects);
  expect(project.text('**/*.ts') + project.result.stderr).not.toContain('hunter');
  expect(project.code).toContain(data.open);
  expect(project.result.stderr).toContain('look at data.secretKey of ConfigMap shop/c');
  expect(sorted(project.synthesized())).toEqual(objects);
});

test('a chart that uses an unknown release name is refused', () => {
  expect(() => requireReleaseNames([deliveredBy('chart', bucket('release-name-a'))])).toThrow('is not known');
  expect(() => requireReleaseNames([deliveredBy('chart', bucket('a'))])).not.toThrow();
});

test("a chart's delete hook is left out, and what an overlay delivers is kept even if it was pasted from kubectl", () => {
  const hook = deliveredBy('chart', core('Pod', 'wipe', {}, { annotations: { 'helm.sh/hook': 'pre-delete' } }));
  const pasted = deliveredBy('kustomize', live(core('Namespace', 'empty', {}, {})));
  const { selected, remarks } = selectObjects([hook, pasted], new Set(), Catalog.builtIn());
  expect(selected.map(({ manifest }) => manifest.metadata)).toEqual([{ name: 'empty' }]);
  expect(remarks).toEqual([{ severity: 'warning', text: expect.stringContaining('Pod wipe') }]);
});

test("Helm's keep annotation gets a warning", async () => {
  const kept = bucket('a', {}, { annotations: { 'helm.sh/resource-policy': 'keep' } });
  expect((await Adopted.of({}, ['-'], yaml(kept))).result.stderr).toContain('from pruning Bucket shop/a');
});

test('a Flux Kustomization keeps its postBuild while variables remain', async () => {
  const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'vars' }] };
  const spec = { path: './stores', prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, postBuild };
  const flux = object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'stores', spec, { namespace: 'flux-system' });
  const project = await Adopted.of({ 'flux/a.yaml': yaml(flux), 'stores/a.yaml': yaml(bucket('a-${site}')) }, ['.']);
  expect(project.result.stderr).toContain('Keep its postBuild');
});

test('a listing keeps what a person chose, and says who else delivers it', async () => {
  const claim = (name: string, composite?: string) =>
    object(
      'example.org/v1',
      'Db',
      name,
      { compositionRef: { name: 'c' }, ...(composite && { resourceRef: { name: composite } }) },
      { namespace: 'shop' },
    );
  const ofFlux = { labels: { 'kustomize.toolkit.fluxcd.io/name': 'infra' } };
  const ofNobody = {
    labels: { 'crossplane.io/composite': 'x' },
    annotations: { 'crossplane.io/composition-resource-name': 'b' },
  };
  const cluster = [
    claim('a', 'a-x7k2p'),
    claim('b', 'shared'),
    legacyBucket('logs', { deletionPolicy: 'Delete', managementPolicies: ['*'] }, ofFlux),
    bucket('left', {}, ofNobody),
    core('Service', 'api', { spec: { clusterIP: '10.0.0.4', type: 'ClusterIP' } }),
    core('Endpoints', 'api'),
    core('ConfigMap', 'kube-root-ca.crt'),
  ];
  const project = await Adopted.objects(...cluster.map(live));
  expect(sorted(project.unchecked())).toEqual(
    sorted([
      claim('a'),
      claim('b', 'shared'),
      legacyBucket('logs'),
      core('Service', 'api', { spec: { type: 'ClusterIP' } }),
    ]),
  );
  expect(project.result.stderr).toContain('delivered by Kustomization infra');
  expect(project.result.stderr).toContain('warning: left out 1 object (Bucket shop/left): a composite resource made');
});
