import * as path from 'path';
import { ApiObject, App } from 'cdk8s';
import { globSync } from 'tinyglobby';
import { describeObject, KubeObject, realCrdsFor, useCluster, waitFor } from './harness';
import { configManifests, resourceManifests, usageManifests } from '../providers/fixtures';

const EXAMPLES = path.join(__dirname, '../../examples');

/** Some examples fail their checks on purpose. The API server must accept those too: that is why they need a check. */
function manifestsOf(app: App): KubeObject[] {
  app.node.validate();
  return app.node
    .findAll()
    .filter(ApiObject.isApiObject)
    .map((object) => object.toJson());
}

const examples = globSync('*/app.ts', { cwd: EXAMPLES })
  .sort()
  .flatMap((file) =>
    Object.entries(jest.requireActual<Record<string, () => App>>(path.join(EXAMPLES, file))).map(
      ([name, define]): [string, KubeObject[]] => [`${name} of examples/${file}`, manifestsOf(define())],
    ),
  );

const SETS: [string, KubeObject[]][] = [
  ['every typed config', configManifests()],
  ['every Usage shape', usageManifests()],
  ['every typed resource and package', resourceManifests()],
  ...examples,
];
const EVERYTHING = SETS.flatMap(([, objects]) => objects);

const XRDS = EVERYTHING.filter(({ kind }) => kind === 'CompositeResourceDefinition');
const isComposite = ({ apiVersion }: KubeObject) => XRDS.some(({ spec }) => apiVersion.startsWith(`${spec.group}/`));

const cluster = useCluster({ runtime: false, crds: () => realCrdsFor(EVERYTHING) });
const dryRun = (object: KubeObject) => cluster.api.apply(object, { dryRun: true });

beforeAll(async () => {
  const namespaces = new Set(EVERYTHING.flatMap(({ metadata }) => metadata.namespace ?? []));
  await cluster.apply([...namespaces].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })));
});

test('the AWS example is among the sets', () => {
  expect(examples.map(([name]) => name)).toContain('defineApp of examples/aws/app.ts');
});

test.each(SETS)('%s passes a strict server-side dry run', async (_, objects) => {
  expect(objects.length).toBeGreaterThan(0);
  const refusals = await Promise.all(
    objects
      .filter((object) => !isComposite(object))
      .map((object) =>
        dryRun(object).then(
          () => [],
          (error) => `${describeObject(object)}: ${error.message}`,
        ),
      ),
  );
  expect(refusals.flat()).toEqual([]);
});

describe('composites, whose kinds only Crossplane can make of their XRDs', () => {
  const withCrossplane = useCluster({ runtime: false, crossplane: true });

  test('pass a strict server-side dry run', async () => {
    const composites = EVERYTHING.filter(isComposite);
    const namespaces = new Set(composites.flatMap(({ metadata }) => metadata.namespace ?? []));
    await withCrossplane.apply([
      ...XRDS,
      ...[...namespaces].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
    ]);
    expect(composites.length).toBeGreaterThan(0);
    for (const composite of composites) {
      await waitFor('its kind to be served', () => withCrossplane.api.resourceOf(composite.apiVersion, composite.kind));
      await expect(withCrossplane.api.apply(composite, { dryRun: true })).resolves.toHaveProperty('metadata.uid');
    }
  });
});

test('control: the dry run refuses an unknown field, a wrong value and a broken CEL rule', async () => {
  const config = configManifests().find(({ apiVersion }) => apiVersion.startsWith('aws.'));
  const [usage] = usageManifests();
  await expect(dryRun({ ...config, spec: { ...config.spec, region: 'eu-west-1' } })).rejects.toThrow(
    'field not declared in schema',
  );
  await expect(dryRun({ ...config, spec: { credentials: { source: 'Irsa' } } })).rejects.toThrow('Unsupported value');
  await expect(dryRun({ ...usage, spec: { of: usage.spec.of } })).rejects.toThrow('spec.by');
});
