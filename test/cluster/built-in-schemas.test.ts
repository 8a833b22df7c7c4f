// Compares our verdict on the upstream examples, and on mutations of them, with a strict server-side dry run.
// Installing CRDs is slow, so this takes a seeded sample of the kinds. ALL_EXAMPLES=1 takes them all.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { cutDown } from './cut-down';
import { ApiError, KubeObject, realCrdsFor, useCluster } from './harness';
import { mutate, seeded } from './mutations';
import { providerOf } from '../../src/catalog/groups';
import { releaseOf } from '../../src/catalog/stored/schemas';
import { runChecks } from '../../src/check/run-checks';
import { groupBy } from '../../src/model/collections/multimap';
import { packageKeysOf } from '../../src/model/views/packages';
import { dataPath } from '../data/real-crds';
import { modelOf, object, provider } from '../fixtures';
import { SERVER_VERDICTS } from '../rules/schema/server-verdicts';

const ALL = Boolean(process.env.ALL_EXAMPLES);
const KINDS = ALL ? Infinity : 100;
const MUTANTS = 1000;
const KINDS_AT_ONCE = 50;

const groupOf = ({ apiVersion }) => apiVersion.split('/')[0];
const kindOf = ({ manifest }) => `${manifest.kind}.${groupOf(manifest)}`;

/** Each distinct object whose schema is built in. The upstream tests fill in the placeholders, and so do we. */
function readExamples() {
  const objects = globSync('**/*.yaml', { cwd: dataPath('examples') })
    .sort()
    .flatMap((file) => {
      const text = readFileSync(dataPath('examples', file), 'utf8').replace(/\$\{[^}\n]+\}/g, 'filled');
      return loadAll(text, { json: true }).map((manifest: any) => ({ manifest, edit: 'unchanged', file }));
    })
    .filter(({ manifest }) => manifest?.apiVersion && manifest.metadata?.name && releaseOf(groupOf(manifest)));
  return [...new Map(objects.map((each) => [JSON.stringify(each.manifest), each])).values()];
}

const random = seeded(16);
const kinds = [...groupBy(readExamples(), kindOf).values()]
  .map((objects) => ({ objects, order: random(1e9) }))
  .sort((left, right) => left.order - right.order)
  .slice(0, KINDS);
const examples = kinds.flatMap(({ objects }) => objects);
const mutable = examples.filter(({ manifest }) => Object.keys(manifest.spec ?? {}).length);
const mutants = Array.from({ length: MUTANTS }, () => {
  const { manifest, file } = mutable[random(mutable.length)];
  return { ...mutate(manifest, random), file };
});

/** These name the worse outcome of an apply that is not strict, which is that a protection is dropped. */
const DROPPED_FIELD_RULES = ['unsupported-field', 'invalid-deletion-policy'];

/** What we say that the API server refuses, with a Provider that pins the built-in release. */
function ourRefusals(manifest) {
  const group = groupOf(manifest);
  const release = providerOf(group);
  const pin = release && provider('pin', `example.org/pinned/provider-${packageKeysOf(group)[0]}:${release.version}`);
  return runChecks(modelOf(pin ? [manifest, pin] : [manifest])).findings.filter(
    ({ rule, outcome, severity }) =>
      severity !== 'note' &&
      rule !== 'deprecated-version' &&
      (outcome === 'rejected' || DROPPED_FIELD_RULES.includes(rule)),
  );
}

const cluster = useCluster({ runtime: false, controllers: false });

async function serversRefusal(manifest: KubeObject): Promise<string | undefined> {
  try {
    await cluster.api.apply(manifest, { dryRun: true });
    return undefined;
  } catch (error) {
    const isVerdict =
      error instanceof ApiError ? error.status !== 429 && error.status <= 500 : /has no kind/.test(String(error));
    if (!isVerdict) {
      throw error;
    }
    return String(error);
  }
}

test('the API server gives the verdicts that the unit tests expect on formats and combinators', async () => {
  const properties = Object.fromEntries(SERVER_VERDICTS.map(([schema], position) => [`f${position}`, schema]));
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties } } };
  await cluster.installCrds([
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'probes.example.org' },
      spec: {
        group: 'example.org',
        scope: 'Cluster',
        names: { kind: 'Probe', plural: 'probes' },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
      },
    },
  ]);
  const surprises: unknown[] = [];
  for (const [position, [schema, accepted, refused]] of SERVER_VERDICTS.entries()) {
    for (const value of [...accepted, ...refused]) {
      const refusal = await serversRefusal(
        object('example.org/v1', 'Probe', 'a', { spec: { [`f${position}`]: value } }),
      );
      if (Boolean(refusal) !== refused.includes(value)) {
        surprises.push({ schema, value, refusal });
      }
    }
  }
  expect(surprises).toEqual([]);
});

test(
  'our verdict is that of the API server',
  async () => {
    const namespaces = new Set(examples.flatMap(({ manifest }) => manifest.metadata.namespace ?? []));
    await cluster.apply([...namespaces].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })));

    const results: any[] = [];
    const byKind = [...groupBy([...examples, ...mutants], kindOf).values()];
    for (let start = 0; start < byKind.length; start += KINDS_AT_ONCE) {
      const cases = byKind.slice(start, start + KINDS_AT_ONCE).flat();
      const manifests = cases.map(({ manifest }) => manifest);
      const crds = realCrdsFor(manifests).map((crd) => cutDown(crd, manifests));
      await cluster.installCrds(crds);
      const refusals = await Promise.all(cases.map(({ manifest }) => serversRefusal(manifest)));
      cases.forEach((each, position) => {
        const ours = ourRefusals(each.manifest).map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
        results.push({ what: `${each.file} ${kindOf(each)}, ${each.edit}`, server: refusals[position], ours });
      });
      writeFileSync(join(cluster.folder, 'verdicts.json'), JSON.stringify(results));
      await Promise.all(crds.map((crd) => cluster.api.delete(crd)));
    }

    const refused = results.filter(({ server }) => server);
    const differing = results.filter(({ server, ours }) => Boolean(server) !== ours.length > 0);
    console.log(`${results.length} objects, ${refused.length} refused, ${differing.length} verdicts differ`);
    expect(refused.length).toBeGreaterThan(MUTANTS / 3);
    expect(results.length - refused.length).toBeGreaterThan(MUTANTS / 10);
    expect(differing.filter(({ ours }) => ours.some((line) => line.startsWith('error')))).toEqual([]);
    expect(differing.length / results.length > 0.01 ? differing : []).toEqual([]);
  },
  ALL ? 3 * 60 * 60_000 : undefined,
);
