import { Random } from './random';
import { asJson, environmentPatch, patchToResource, randomValues } from './random-input';

export const FUNCTION_NAME = 'function-patch-and-transform';
const KINDS = ['Bucket', 'BucketPolicy'];
const OPEN_VALUES = {
  type: 'object',
  properties: { values: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } },
};

function randomEntry(random: Random, name: string, scope: string) {
  // A value from the cluster is unknown to us, so it is passed on only in ways that cannot fail.
  const fromStatus = [
    { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: `status.values.id-${name}` },
    { type: 'ToCompositeFieldPath', fromFieldPath: 'kind', toFieldPath: `status.values.kind-${name}` },
  ];
  const waitForAnother = () => ({
    fromFieldPath: `status.values.${random.pick(['id', 'kind'])}-${random.pick([...'abc'])}`,
    toFieldPath: 'spec.forProvider.other',
    transforms: random.maybe(0.5, () => [{ type: 'string', string: { type: 'Format', fmt: 'x/%s' } }]),
    policy: random.maybe(0.7, () => ({ fromFieldPath: 'Required' })),
  });
  const fromMetadata = () => ({
    fromFieldPath: random.pick(['metadata.name', 'metadata.labels[crossplane.io/composite]', 'metadata.labels.team']),
    toFieldPath: random.pick(['metadata.labels.owner', 'metadata.annotations[crossplane.io/external-name]']),
  });
  return {
    name,
    base: {
      apiVersion: `s3.aws.${scope === 'Namespaced' ? 'm.' : ''}upbound.io/v1beta1`,
      kind: random.pick(KINDS),
      metadata: random.maybe(0.4, () => ({
        name: random.maybe(0.6, () => `fixed-${name}`),
        namespace: random.maybe(scope === 'Namespaced' ? 0.3 : 0, () => 'elsewhere'),
        labels: { tier: 'data' },
      })),
      spec: { forProvider: { region: 'eu-west-1' }, values: randomValues(random) },
    },
    patches: [
      ...random.list(0, 3, () =>
        random.chance(0.15) ? { type: 'PatchSet', patchSetName: 'common' } : patchToResource(random),
      ),
      ...random.list(0, 1, fromMetadata),
      ...(random.chance(0.12) ? fromStatus : []),
      ...(random.chance(0.15) ? [waitForAnother()] : []),
    ],
  };
}

/** An XRD of any scope, a Composition of one or two steps, and a composite. */
export function randomRevision(random: Random) {
  const scope = random.pick(['Namespaced', 'Cluster', 'LegacyCluster']);
  const step = (name: string, resources: object[]) => ({
    step: name,
    functionRef: { name: FUNCTION_NAME },
    input: {
      apiVersion: 'pt.fn.crossplane.io/v1beta1',
      kind: 'Resources',
      patchSets: [{ name: 'common', patches: random.list(1, 2, () => patchToResource(random)) }],
      environment: random.maybe(0.3, () => ({
        patches: [
          { fromFieldPath: 'spec.values', toFieldPath: 'values' },
          ...random.list(0, 1, () => environmentPatch(random)),
        ],
      })),
      resources,
    },
  });
  const first = step(
    'first',
    random.list(2, 4, (index) => randomEntry(random, 'abcd'[index], scope)),
  );
  const patchesTheFirst = { name: 'a', patches: [patchToResource(random)] };
  const second = step('second', [
    randomEntry(random, random.pick([...'be']), scope),
    ...random.list(0, 1, () => patchesTheFirst),
  ]);
  return asJson({
    xrd: {
      apiVersion: `apiextensions.crossplane.io/${scope === 'LegacyCluster' ? 'v1' : 'v2'}`,
      kind: 'CompositeResourceDefinition',
      metadata: { name: 'apps.example.org' },
      spec: {
        scope,
        group: 'example.org',
        names: { kind: 'App', plural: 'apps' },
        versions: [
          {
            name: 'v1',
            served: true,
            referenceable: true,
            schema: { openAPIV3Schema: { type: 'object', properties: { spec: OPEN_VALUES, status: OPEN_VALUES } } },
          },
        ],
      },
    },
    composition: {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'Composition',
      metadata: { name: 'apps' },
      spec: {
        compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'App' },
        mode: 'Pipeline',
        pipeline: random.chance(0.3) ? [first, second] : [first],
      },
    },
    composite: {
      apiVersion: 'example.org/v1',
      kind: 'App',
      metadata: { name: 'shop', namespace: scope === 'Namespaced' ? 'team' : undefined, labels: { team: 'orders' } },
      spec: { values: randomValues(random) },
    },
  });
}

/** A copy of the revision with one to three edits. */
export function randomlyEdited(random: Random, before: any) {
  const after = asJson(before);
  const { pipeline } = after.composition.spec;
  const edits: ((entry: any, resources: any[]) => unknown)[] = [
    (entry, resources) => resources.length > 1 && resources.splice(resources.indexOf(entry), 1),
    (entry, resources) => resources.length > 1 && resources.splice(resources.indexOf(entry), 1),
    (entry) => {
      // Two entries with one object's name overwrite each other, and Crossplane applies them in no fixed order.
      const namesakes = pipeline.flatMap(({ input }) => input.resources).filter(({ name }) => name === entry.name);
      if (namesakes.length > 1) {
        delete entry.base?.metadata?.name;
      }
      entry.name += '-renamed';
    },
    (_, resources) => resources.reverse(),
    (_, resources) => resources.push(randomEntry(random, `added-${resources.length}`, after.xrd.spec.scope)),
    (entry) => entry.base && (entry.base.kind = KINDS.find((kind) => kind !== entry.base.kind)),
    (entry) => entry.base && (entry.base.metadata = { name: `other-${entry.name}` }),
    (entry) => entry.patches.push(patchToResource(random)),
    (entry) => entry.patches.unshift({ fromFieldPath: 'spec.values.absent', policy: { fromFieldPath: 'Required' } }),
    (entry) =>
      entry.patches.push({ fromFieldPath: 'spec.values.word', transforms: [{ type: 'map', map: { eu: 1, us: 2 } }] }),
    () => pipeline.length > 1 && pipeline.splice(random.below(2), 1),
    () => (after.composite.spec.values = randomValues(random)),
  ];
  random.list(1, 3, () => {
    const { resources } = random.pick<any>(pipeline).input;
    return random.pick(edits)(random.pick(resources), resources);
  });
  return asJson(after);
}
