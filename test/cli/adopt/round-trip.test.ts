import fc from 'fast-check';
import { Adopted, sorted, typeErrorsIn } from './adopted';
import { EC2, LEGACY_S3, region, S3 } from './manifests';

const AWKWARD = [
  "'",
  '"',
  '`',
  '${x}',
  '*/',
  '\\',
  '\n',
  '\r\n',
  ' \n',
  '\u2028',
  '\u202e',
  '\0',
  '\u{1f600}',
  '0o17',
  'no',
  'a',
];
const some = <T>(...values: T[]) => fc.constantFrom(...values);
const optional = <T>(members: { [Key in keyof T]: fc.Arbitrary<T[Key]> }, ...requiredKeys: (keyof T)[]) =>
  fc.record(members, { requiredKeys });
const mapOf = <T>(keys: fc.Arbitrary<string>, values: fc.Arbitrary<T>, minLength = 0) =>
  fc.array(fc.tuple(keys, values), { minLength, maxLength: 3 }).map(Object.fromEntries);

const text = fc.array(some(...AWKWARD), { maxLength: 4 }).map((parts) => parts.join(''));
const key = fc.oneof(some('__proto__', 'constructor', 'a-b', 'resolve', 'toString', '1', 'a/b~c'), text);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    text,
    some<unknown>(null, true, 0, -1.5, 2 ** 40),
    fc.array(tie('json'), { maxLength: 2 }),
    mapOf(key, tie('json')),
  ),
}));
const name = some('a', 'b', 'a.b', 'a-b', 'class', '1st', 'app', 'x--y.z');
const namespace = some('shop', 'other');
const labels = mapOf(
  some('team', 'constructor', 'cdk8s-crossplane/must-create', 'crossplane.io/composite'),
  some('true', 'x'),
  1,
);
const annotations = mapOf(
  some('note', 'crossplane.io/external-name', 'crossplane.io/paused'),
  fc.oneof(some('true'), text),
  1,
);
const reference = optional({ name, namespace, policy: optional({ resolve: some('Always', 'Never') }) }, 'name');
const actions = fc.oneof(
  some(['*'], ['Observe'], [], ['Observe', 'Create', 'Update', 'LateInitialize']),
  fc.array(some('Observe', 'Create', 'Update', 'Delete', 'LateInitialize', '*'), { maxLength: 4 }),
);
const secretKey = optional({ name, namespace, key: some('k') }, 'name', 'key');

function objects(apiVersion: string, kind: string, spec: fc.Arbitrary<unknown>) {
  const isNamespaced =
    !kind.startsWith('Cluster') && (apiVersion.includes('.m.') || !kind.match(/Bucket|ProviderConfig/));
  const metadata = optional({ name, labels, annotations, ...(isNamespaced && { namespace }) }, 'name');
  return fc.record({ apiVersion: some(apiVersion), kind: some(kind), metadata, spec });
}

function managed(apiVersion: string, kind: string, forProvider: fc.Arbitrary<unknown>) {
  const spec = {
    forProvider,
    managementPolicies: actions,
    providerConfigRef: apiVersion.includes('.m.')
      ? fc.record({ name, kind: some('ProviderConfig', 'ClusterProviderConfig') })
      : fc.record({ name }),
    writeConnectionSecretToRef: apiVersion.includes('.m.') ? fc.record({ name }) : fc.record({ name, namespace }),
    ...(!apiVersion.includes('.m.') && { deletionPolicy: some('Orphan', 'Delete') }),
  };
  return objects(apiVersion, kind, optional<any>(spec, 'forProvider'));
}

const place = { region: some(region) };
const config = fc.record({ credentials: optional({ source: some('Secret', 'IRSA'), secretRef: secretKey }, 'source') });
const end = fc
  .tuple(
    some([S3, 'Bucket'], [LEGACY_S3, 'Bucket'], [EC2, 'VPCIpamPool'], ['v1', 'Secret']),
    optional({ name, namespace }, 'name'),
  )
  .map(([[apiVersion, kind], resourceRef]) => ({ apiVersion, kind, resourceRef }));
const usage = optional({ of: end, by: end, reason: text, replayDeletion: fc.boolean() }, 'of');
const wrapped = fc.record({
  apiVersion: some('v1'),
  kind: some('ConfigMap', 'Namespace'),
  metadata: optional({ name, namespace }, 'name'),
  data: mapOf(key, text),
});
const manifest = fc.oneof(
  managed(S3, 'Bucket', optional({ ...place, tags: mapOf(key, text) }, 'region')),
  managed(LEGACY_S3, 'Bucket', optional({ ...place, tags: mapOf(key, text) }, 'region')),
  managed(EC2, 'VPCIpamPool', optional({ ...place, sourceIpamPoolIdRef: reference }, 'region')),
  managed('rds.aws.m.upbound.io/v1beta1', 'Instance', optional({ ...place, passwordSecretRef: secretKey }, 'region')),
  managed('things.m.example.org/v1', 'Thing', optional({ thingRef: reference, free: json })),
  managed(
    'helm.m.crossplane.io/v1beta1',
    'Release',
    fc.record({ chart: fc.record({ url: text }), values: mapOf(key, json) }),
  ),
  managed('kubernetes.m.crossplane.io/v1alpha1', 'Object', fc.record({ manifest: wrapped })),
  objects('aws.m.upbound.io/v1beta1', 'ProviderConfig', config),
  objects('aws.m.upbound.io/v1beta1', 'ClusterProviderConfig', config),
  objects('aws.upbound.io/v1beta1', 'ProviderConfig', config),
  objects('protection.crossplane.io/v1beta1', 'Usage', usage),
  objects('protection.crossplane.io/v1beta1', 'ClusterUsage', usage),
  objects('example.org/v1', 'Widget', mapOf(key, json)),
);
const identityOf = ({ apiVersion, kind, metadata }: any) =>
  [apiVersion, kind, metadata.namespace, metadata.name].join();

test('any objects, right or wrong, are adopted into code that type-checks and writes the same objects', async () => {
  const folders: string[] = [];
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(manifest, { minLength: 1, maxLength: 40, size: 'max', selector: identityOf }),
      async (given) => {
        const project = await Adopted.objects(...given);
        // As JSON, since a key named __proto__ or constructor misleads the comparison of objects.
        expect(canonical(sorted(project.unchecked()))).toEqual(canonical(sorted(given)));
        folders.push(project.folder);
      },
    ),
    { seed: Number(process.env.SEED ?? 17), numRuns: Number(process.env.RUNS ?? 30) },
  );
  expect(typeErrorsIn(folders)).toEqual([]);
}, 300_000);

function canonical(value: unknown): string {
  const inOrder = (_key: string, each: any) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([left], [right]) => (left < right ? -1 : 1)))
      : each;
  return JSON.stringify(value, inOrder, 1);
}
