import {
  ALWAYS_READY,
  AUTO_READY,
  base,
  BUCKET,
  choice,
  claim,
  composedOf,
  composition,
  document,
  entriesOf,
  entry,
  environment,
  FLAG,
  kcl,
  LEGACY_BUCKET,
  legacyComposition,
  legacyXrd,
  mapped,
  patch,
  patching,
  pipeline,
  readingEnvironment,
  rendered,
  REQUIRED,
  studio,
  templating,
  TEXT,
  TO_COMPOSITE,
  TOPIC,
  xrd,
} from './fixtures';
import { valueAt } from '../../src/model/manifest';
import { withComposed } from '../../src/render';
import { isUnknown } from '../../src/render/unknown';
import { bucket, inFile, modelOf, object, secret } from '../fixtures';

const tagsOf = (manifests) => valueAt(composedOf(manifests)[0].spec, 'forProvider', 'tags');
const tagging = (...paths) => paths.map((path) => patch(path, `spec.forProvider.tags.${path.match(/\w+/g).at(-1)}`));
const gapsOf = (manifests) => rendered(manifests).renderings.flatMap(({ gaps }) => gaps.map(({ reason }) => reason));

test('a model without Compositions or composites is left as it is', () => {
  const model = modelOf([bucket('a')]);
  expect(withComposed(model)).toBe(model);
});

describe('the choice of a Composition', () => {
  const ALL = ['a', 'b', 'c', 'd'].map((name) => composition([entry(name)], { name, labels: { name } }));
  const ref = (name) => ({ compositionRef: { name } });
  const selector = (name) => ({ compositionSelector: { matchLabels: { name } } });
  const DEFAULT = { defaultCompositionRef: { name: 'c' } };
  const ENFORCED = { enforcedCompositionRef: { name: 'd' } };

  describe.each([
    ['a namespaced composite', xrd, (fields) => studio({ crossplane: fields })],
    ['a legacy composite', legacyXrd, (fields) => studio(fields, 'east')],
    ['a claim', legacyXrd, claim],
  ])('for %s', (_, definition, composite) => {
    test.each([
      ['an enforced reference outranks its own', { ...ENFORCED, ...DEFAULT }, ref('a'), 'd'],
      ['its reference outranks its selector', DEFAULT, { ...ref('a'), ...selector('b') }, 'a'],
      ['its selector outranks the default', DEFAULT, selector('b'), 'b'],
      ['the default', DEFAULT, {}, 'c'],
    ])('%s', (__, more, fields, expected) => {
      expect(entriesOf([definition({}, more), ...ALL, composite(fields)])).toEqual([expected]);
    });
  });

  test('the scope says where the reference is, and not the version of the XRD', () => {
    const definition = legacyXrd({}, { scope: 'Namespaced', claimNames: undefined, ...DEFAULT });
    expect(entriesOf([definition, ...ALL, studio({ crossplane: ref('a') })])).toEqual(['a']);
    expect(entriesOf([definition, ...ALL, studio(ref('a'))])).toEqual(['c']);
  });

  test("each environment's composite gets that environment's copy", () => {
    const copies = ['dev', 'prod'].flatMap((name) => [
      inFile(`${name}/apis/c.yaml`, composition([entry(name)])),
      inFile(`${name}/apps/s.yaml`, studio()),
    ]);
    const made = composedOf([xrd(), ...copies]).map(
      ({ composed, delivered }) => `${composed?.entry} ${delivered.origin.file}`,
    );
    expect(made).toEqual(['dev dev/apps/s.yaml', 'prod prod/apps/s.yaml']);
  });
});

describe('the composite that functions see', () => {
  const STUDIO = composition([
    entry('a', BUCKET, tagging('spec.size', 'spec.network.zone', 'spec.backup.days', 'spec.extra')),
  ]);
  const withDefault = (name, value, more?) => ({
    type: 'object',
    properties: { [name]: { ...TEXT, default: value } },
    ...more,
  });
  const XRD = xrd({
    size: { ...TEXT, default: 'small' },
    network: withDefault('zone', 'a', { default: {} }),
    backup: withDefault('days', '7'),
  });

  test.each([
    ['has defaults, but nested ones only below a parent', {}, { size: 'small', zone: 'a' }],
    ['keeps its own values', { size: 'large', backup: {} }, { size: 'large', zone: 'a', days: '7' }],
    ['has a default in place of a null', { size: null }, { size: 'small', zone: 'a' }],
    ['lacks the fields that the XRD lacks', { extra: 'x' }, { size: 'small', zone: 'a' }],
  ])('%s', (_, spec, expected) => expect(tagsOf([XRD, STUDIO, studio(spec)])).toEqual(expected));

  test('of a claim has its spec, its labels and a claimRef, and a name that is unknown', () => {
    const patches = tagging(
      'spec.size',
      'spec.claimRef.namespace',
      'metadata.labels[crossplane.io/claim-name]',
      'metadata.uid',
    );
    const manifests = [
      legacyXrd({ size: TEXT }),
      composition([entry('a', LEGACY_BUCKET, patches)]),
      claim({ size: 's' }),
    ];
    expect(tagsOf(manifests)).toEqual({
      size: 's',
      namespace: 'pottery',
      name: 'east',
      uid: expect.stringContaining('$(unknown'),
    });
    const [made] = composedOf(manifests);
    expect(made.labels).toMatchObject({
      'crossplane.io/claim-name': 'east',
      'crossplane.io/claim-namespace': 'pottery',
    });
    expect(isUnknown(made.label('crossplane.io/composite'))).toBe(true);
    expect(String(made)).toBe('Bucket "a" of StudioClaim pottery/east');
  });
});

test('a composed object has what Crossplane adds, and knows where it comes from', () => {
  const [made] = composedOf([xrd(), inFile('c.yaml', composition([entry('photos')])), inFile('s.yaml', studio())]);
  expect(made.metadata).toEqual({
    name: 'east-$(unknown.Studio.pottery.east.photos)',
    generateName: 'east-',
    namespace: 'pottery',
    labels: { 'crossplane.io/composite': 'east' },
    annotations: { 'crossplane.io/composition-resource-name': 'photos' },
    ownerReferences: [expect.objectContaining({ kind: 'Studio', name: 'east', controller: true })],
  });
  expect(made.origin.file).toBe('c.yaml');
  expect([made.role, String(made.composed?.composite), String(made.composed?.composition)]).toEqual([
    'managed',
    'Studio pottery/east',
    'Composition studio',
  ]);
});

describe('the pipeline', () => {
  const FROM_ENVIRONMENT = [patch('id', 'spec.forProvider.tags.id', { type: 'FromEnvironmentFieldPath' })];
  const READS = pipeline([readingEnvironment('shared'), patching([entry('a', BUCKET, FROM_ENVIRONMENT)])]);

  test('gives a step the objects that it asks for', () => {
    expect(
      tagsOf([xrd(), READS, studio(), environment('shared', { id: '1' }), environment('other', { id: '2' })]),
    ).toEqual({ id: '1' });
  });

  test('goes on without one that is kept elsewhere, and says so', () => {
    expect(entriesOf([xrd(), READS, studio()])).toEqual(['a']);
    expect(gapsOf([xrd(), READS, studio()])).toEqual([expect.stringContaining('EnvironmentConfig shared')]);
  });

  test('runs the legacy mode, with its environment', () => {
    const legacy = legacyComposition([entry('a', LEGACY_BUCKET, FROM_ENVIRONMENT)]);
    legacy.spec.environment = { environmentConfigs: [{ ref: { name: 'shared' } }] };
    expect(tagsOf([legacyXrd(), legacy, claim(), environment('shared', { id: '1' })])).toEqual({ id: '1' });
  });

  test('makes a step that it cannot run unseen, and keeps what the others make', () => {
    const manifests = [xrd(), pipeline([patching([entry('a')]), kcl('items = []')]), studio()];
    expect(entriesOf(manifests)).toEqual(['a']);
    expect(rendered(manifests).unseen).toMatchObject([
      { what: 'the resources of Composition studio', reason: expect.stringContaining('function-kcl') },
    ]);
  });

  test("never shows a step a Secret's value", () => {
    const step = {
      ...templating(
        document(
          'a',
          base(
            's3.aws.m.upbound.io',
            'Bucket',
            {},
            { tags: { key: '<< (index .requiredResources.login.items 0).resource.data.key >>' } },
          ),
        ),
      ),
      requirements: {
        requiredResources: [
          { requirementName: 'login', apiVersion: 'v1', kind: 'Secret', name: 'login', namespace: 'pottery' },
        ],
      },
    };
    expect(
      tagsOf([xrd(), pipeline([step]), studio(), secret('pottery/login', { data: { key: 'aHVudGVyMg==' } })]),
    ).toEqual({ key: '$(unknown.Secret.pottery.login.key)' });
  });
});

describe('nested composites', () => {
  const kiln = { apiVersion: 'example.org/v1', kind: 'Kiln' };
  const INNER = [
    xrd({ size: { ...choice('s', 'l'), default: 's' } }, { kind: 'Kiln' }),
    composition([entry('logs', BUCKET, tagging('spec.size'))], { name: 'kiln', kind: 'Kiln' }),
  ];

  test('are rendered with their own XRD, and carry the label of the outermost', () => {
    const [, inner] = composedOf([xrd(), composition([entry('kiln', kiln)]), ...INNER, studio()]);
    expect(String(inner)).toBe('Bucket "logs" of Kiln "kiln" of Studio pottery/east');
    expect([
      inner.label('crossplane.io/composite'),
      inner.namespace,
      valueAt(inner.spec, 'forProvider', 'tags'),
    ]).toEqual(['east', 'pottery', { size: 's' }]);
  });

  test.each([1, 5])('end when a Composition composes its own kind %d times', (count) => {
    const entries = Array.from({ length: count }, (_, n) => entry(`e${n}`, { ...kiln, kind: 'Studio' }));
    expect(gapsOf([xrd(), composition(entries), studio()])[0]).toContain('nested more than');
  });
});

describe('resources that appear only once others are observed', () => {
  const STATUS = xrd({ on: FLAG }, { status: { first: TEXT, second: TEXT } });
  const publishing = (field) => patch('status.atProvider.arn', `status.${field}`, TO_COMPOSITE);
  const needing = (field) => patch(`status.${field}`, 'spec.forProvider.tags.arn', REQUIRED);

  test('are found along a chain of required patches, with unknown values', () => {
    const chain = [
      entry('c', TOPIC, [needing('second')]),
      entry('b', TOPIC, [needing('first'), publishing('second')]),
      entry('a', BUCKET, [publishing('first')]),
    ];
    const made = composedOf([STATUS, composition(chain), studio()]);
    expect(made.map(({ composed, spec }) => [composed?.entry, valueAt(spec, 'forProvider', 'tags', 'arn')])).toEqual([
      ['a', undefined],
      ['b', '$(unknown.Studio.pottery.east.a.arn)'],
      ['c', '$(unknown.Studio.pottery.east.b.arn)'],
    ]);
  });

  test('are not found if the XRD drops the status that they wait for', () => {
    expect(
      entriesOf([
        xrd(),
        composition([entry('a', BUCKET, [publishing('first')]), entry('b', TOPIC, [needing('first')])]),
        studio(),
      ]),
    ).toEqual(['a']);
  });

  test('are found behind a sequencer, even after a resource with its own readiness check', () => {
    const sequencer = {
      step: 'order',
      functionRef: { name: 'function-sequencer' },
      input: {
        apiVersion: 'sequencer.fn.crossplane.io/v1beta1',
        kind: 'Input',
        rules: [{ sequence: ['a', 'b', 'c'] }],
      },
    };
    const checked = {
      readinessChecks: [{ type: 'MatchString', fieldPath: 'status.atProvider.state', matchString: 'up' }],
    };
    const entries = [
      entry('a', BUCKET, undefined, checked),
      entry('b', object('v1', 'ConfigMap', 'c'), undefined, ALWAYS_READY),
      entry('c'),
    ];
    expect(entriesOf([STATUS, pipeline([patching(entries), sequencer]), studio()])).toEqual(['a', 'b', 'c']);
  });

  test.each([
    ['a field path', '{{ if .observed.resources.a.resource.status.atProvider.arn }}'],
    ['dig', '{{ if dig "a" "resource" "status" "atProvider" "arn" "" (.observed.resources | default dict) }}'],
    ['a variable', '{{ $seen := .observed.resources.a.resource.status.atProvider }}{{ if $seen.arn }}'],
    ['a condition', '{{ if eq (getResourceCondition "Ready" .observed.resources.a).Status "True" }}'],
    ['a connection detail', '{{ if .observed.resources.a.connectionDetails.password }}'],
  ])("are found behind a template's test of %s", (_, condition) => {
    const template = `${document('a')}${condition}\n${document('b', TOPIC)}{{ end }}`;
    expect(entriesOf([STATUS, pipeline([templating(template), AUTO_READY]), studio()])).toEqual(['a', 'b']);
  });

  test('a step that fails only on invented status is unseen, and no failure', () => {
    const template = `${document('a')}{{ if .observed.resources }}{{ fail "unexpected" }}{{ end }}`;
    const [rendering] = rendered([STATUS, pipeline([templating(template)]), studio()]).renderings;
    expect(rendering).toMatchObject({
      remarks: [],
      objects: [{ kind: 'Bucket' }],
      gaps: [{ reason: expect.stringContaining('invented') }],
    });
  });
});

test('a template with too many branches on unknown values leaves a gap', () => {
  const template =
    '{{ range until 6 }}{{ if eq $.observed.composite.resource.metadata.uid (toString .) }}{{ end }}{{ end }}';
  const [{ gaps }] = rendered([xrd(), studio(), pipeline([templating(template)])]).renderings;
  expect(gaps).toMatchObject([{ reason: expect.stringContaining('more than 32 combinations') }]);
});

test('a later step that holds a resource back takes it over once an earlier step has made it', () => {
  const waits = { ...patching([entry('a', TOPIC, [patch('spec.absent', 'spec.x', REQUIRED)])]), step: 'later' };
  expect(composedOf([xrd(), studio(), pipeline([patching([entry('a')]), waits])])).toMatchObject([{ kind: 'Topic' }]);
});

test('a patch that fails only on an observed resource is a proven fatal result, after that resource is made', () => {
  const fails = patch('kind', 'status.kind', { ...TO_COMPOSITE, ...mapped({ Other: 1 }) });
  const [{ objects, gaps, remarks }] = rendered([
    xrd(),
    studio(),
    composition([entry('a', BUCKET, [fails])]),
  ]).renderings;
  expect([objects.length, gaps, remarks]).toMatchObject([1, [], [{ type: 'fatal', proven: true }]]);
});
