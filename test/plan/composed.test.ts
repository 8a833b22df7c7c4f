import { actionsOf, annotated, approve, label, NO_PRUNE, planOf } from './fixtures';
import { planSection } from '../../src/report/plan-section';
import { inFile, KEEP, object, provider } from '../fixtures';
import {
  AUTO_READY,
  base,
  BUCKET,
  choice,
  claim,
  composition,
  document,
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
  REQUIRED,
  studio,
  templating,
  TEXT,
  TOPIC,
  xrd,
} from '../render/fixtures';

const findingsOf = (before, after, options = {}) =>
  planOf(before, after, options).findings.filter(({ severity }) => severity !== 'note');
const brief = (before, after, options?) =>
  findingsOf(before, after, options).map(({ severity, rule, objects }) =>
    [severity, rule, ...objects.map(label)].join(' '),
  );
const composedChanges = (before, after) =>
  planOf(before, after, { showValues: true })
    .changes.filter(({ composed }) => composed)
    .map(({ action, composed, fields = [] }) =>
      [
        action,
        `${composed?.composite?.name ?? 'sample'}#${composed?.entry}`,
        ...fields.map((field) => `${field.path}=${field.after}`),
      ].join(' '),
    );

const [BOTH, ONE] = [composition([entry('photos'), entry('events', TOPIC)]), composition([entry('events', TOPIC)])];
const LOST = 'error unapproved-destruction';
const FLAGGED = pipeline([
  templating(
    `${document('events', TOPIC)}{{ if .observed.composite.resource.spec.photos }}\n${document('photos')}{{ end }}`,
  ),
  AUTO_READY,
]);

describe('lists what an edit does to each composed resource', () => {
  const tagged = (from, more?) => [
    entry('photos', BUCKET, [patch(from, 'spec.forProvider.tags.tier', more)]),
    entry('events', TOPIC),
  ];
  const TIERED = composition(tagged('spec.tier'));
  const UPDATE = ['update east#photos spec.forProvider.tags.tier=b'];
  const tier = (value?) => xrd({ tier: { ...TEXT, default: value } });

  test('of a Composition', () => {
    expect(
      composedChanges(
        [tier('a'), TIERED, studio()],
        [tier('a'), composition([...tagged('spec.tier', mapped({ a: 'b' })), entry('logs')]), studio()],
      ),
    ).toEqual([...UPDATE, 'create east#logs']);
  });
  test('of an XRD', () =>
    expect(composedChanges([tier(), TIERED, studio()], [tier('b'), TIERED, studio()])).toEqual(UPDATE));
  test('of a composite', () =>
    expect(composedChanges([tier('a'), TIERED, studio()], [tier('a'), TIERED, studio({ tier: 'b' })])).toEqual(UPDATE));
  test('of an EnvironmentConfig', () => {
    const rest = [
      xrd(),
      pipeline([readingEnvironment('shared'), patching(tagged('tier', { type: 'FromEnvironmentFieldPath' }))]),
      studio(),
    ];
    expect(
      composedChanges([...rest, environment('shared', { tier: 'a' })], [...rest, environment('shared', { tier: 'b' })]),
    ).toEqual(UPDATE);
    expect(brief([...rest, environment('shared', { tier: 'a' })], rest)).toEqual([
      'error composition-fails Composition/studio Studio/east',
    ]);
  });

  test('in as few lines for 200 composites as for two', () => {
    const textOf = (count) => {
      const composites = Array.from({ length: count }, (_, n) => studio({ tier: `t${n % 2}` }, `pottery/s${n}`));
      const after = composition([entry('events', TOPIC, [patch('spec.tier', 'spec.forProvider.tags.tier')])]);
      const result = planOf([tier(), BOTH, ...composites], [tier(), after, ...composites], { showValues: true });
      expect(result.findings.filter(({ severity }) => severity === 'error')).toHaveLength(1);
      return planSection(result).text(false);
    };
    expect(textOf(200).split('\n')).toHaveLength(textOf(2).split('\n').length);
    expect(textOf(200)).toContain(
      '- Bucket "photos" (s3.aws.m.upbound.io) of 200 composites (Studio pottery/s0, Studio pottery/s1 and 198 more): NOT APPROVED',
    );
    expect(textOf(200)).toContain('+ spec.forProvider.tags.tier: "t0" (and 1 other value)');
    expect(textOf(200)).toContain('Plan: 200 to destroy (0 approved), 200 to update.');
  });

  test("in one line even if a template builds the entry's name from the composite", () => {
    const inRegion = (tags) => [
      xrd(),
      pipeline([
        templating(
          document(
            '<< .observed.composite.resource.metadata.name >>-logs',
            base('s3.aws.m.upbound.io', 'Bucket', {}, { tags }),
          ),
        ),
        AUTO_READY,
      ]),
      studio(),
      studio({}, 'pottery/west'),
    ];
    expect(planSection(planOf(inRegion({ a: '1' }), inRegion({ a: '2' }))).text(false)).toContain(
      '~ Bucket "*-logs" (s3.aws.m.upbound.io) of 2 composites',
    );
  });

  test('and every rule of a plan judges them', () => {
    const inRegion = (region) => [
      xrd(),
      composition([entry('photos', base('s3.aws.m.upbound.io', 'Bucket', {}, { region }))]),
      studio(),
      studio({}, 'pottery/west'),
    ];
    expect(
      findingsOf(inRegion('eu-north-1'), inRegion('us-east-1')).map(({ rule, objects }) => [rule, objects[0].kind]),
    ).toEqual([['target-changed', 'Composition']]);
  });
});

describe('an edit that renders the same resources is quiet', () => {
  test.each([
    [
      'entries in another order',
      [xrd(), BOTH, studio()],
      [xrd(), composition([entry('events', TOPIC), entry('photos')]), studio()],
    ],
    [
      'patches become a template',
      [xrd(), ONE, studio()],
      [xrd(), pipeline([templating(document('events', TOPIC)), AUTO_READY]), studio()],
    ],
    ['the same, on samples', [xrd(), ONE], [xrd(), pipeline([templating(document('events', TOPIC)), AUTO_READY])]],
    [
      'the legacy mode becomes a pipeline',
      [legacyXrd(), legacyComposition([entry('a', LEGACY_BUCKET)]), claim()],
      [legacyXrd(), composition([entry('a', LEGACY_BUCKET)]), claim()],
    ],
  ])('%s', (_, before, after) => {
    expect(brief(before, after)).toEqual([]);
    expect(actionsOf(before, after)).toEqual(['update Composition/studio']);
  });
});

describe('a destruction', () => {
  const dropping = (resource) =>
    brief([xrd(), composition([entry('events', TOPIC), entry('data', resource)]), studio()], [xrd(), ONE, studio()]);

  test.each([
    ['a volume claim', object('v1', 'PersistentVolumeClaim', 'data'), true],
    ['an object of an unknown kind', object('postgresql.example.io/v1', 'Cluster', 'data'), true],
    ['a resource with an annotation that only Argo CD reads', { ...BUCKET, metadata: { annotations: NO_PRUNE } }, true],
    ['a ConfigMap', object('v1', 'ConfigMap', 'data'), false],
    ['a resource that orphans', base('s3.aws.m.upbound.io', 'Bucket', { managementPolicies: KEEP }), false],
  ])('is dropping %s: %#', (_, resource, destroys) => {
    expect(dropping(resource)).toEqual(destroys ? [`${LOST} Composition/studio Studio/east`] : []);
  });

  test('is renaming an entry, even one with a fixed name', () => {
    const named = (name) => [xrd(), composition([entry(name, { ...BUCKET, metadata: { name: 'logs' } })]), studio()];
    expect(brief(named('a'), named('b'))).toEqual([`${LOST} Composition/studio Studio/east`]);
  });

  test("is turning a composite's flag off, or taking the flag out of the XRD", () => {
    const before = [xrd({ photos: FLAG }), FLAGGED, studio({ photos: true })];
    expect(brief(before, [xrd({ photos: FLAG }), FLAGGED, studio({ photos: false })])).toEqual([
      `${LOST} Studio/east Composition/studio`,
    ]);
    expect(brief(before, [xrd(), FLAGGED, studio({ photos: true })])).toContain(
      `${LOST} Composition/studio Studio/east`,
    );
  });

  test('is removing a composite, with all that it composes', () => {
    expect(actionsOf([xrd(), BOTH, studio()], [xrd(), BOTH])).toEqual([
      'destroy Bucket/east-<photos>',
      'destroy Studio/east',
      'destroy Topic/east-<events>',
    ]);
    expect(actionsOf([xrd(), BOTH, annotated(studio(), NO_PRUNE)], [xrd(), BOTH])).toEqual(['leave Studio/east']);
  });

  test('is removing a composite whose resources are unseen', () => {
    const rest = [xrd(), pipeline([kcl('items = []')])];
    expect(brief([...rest, studio()], rest)).toEqual([`${LOST} Studio/east`]);
    expect(brief([...rest, studio()], rest, approve('Studio/pottery/east'))).toEqual([]);
  });

  test('is dropping an entry of a nested composite', () => {
    const outer = [
      xrd({}, { kind: 'Site' }),
      composition([entry('studio', { apiVersion: 'example.org/v1', kind: 'Studio' })], { name: 'site', kind: 'Site' }),
      object('example.org/v1', 'Site', 'pottery/north'),
    ];
    const [before, after] = [BOTH, ONE].map((inner) => [...outer, xrd(), inner]);
    expect(brief(before, after)).toEqual([`${LOST} Composition/studio Site/north`]);
    expect(brief(before, after, approve('Composition/studio#photos'))).toEqual([]);
    expect(brief(before, after, approve('Site/pottery/north#studio'))).toEqual([]);
  });

  test('is removing the Provider of a composed resource', () => {
    const rest = [xrd(), BOTH, studio()];
    expect(
      brief([...rest, provider('s3', 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2')], rest),
    ).toContain(`${LOST} Studio/east Composition/studio Provider/s3`);
  });

  test("is an edit of only one environment's Composition", () => {
    const revision = (prod) => [
      xrd(),
      inFile('dev/a.yaml', BOTH),
      inFile('dev/b.yaml', studio()),
      inFile('prod/a.yaml', prod),
      inFile('prod/b.yaml', studio()),
    ];
    expect(findingsOf(revision(BOTH), revision(ONE)).map(({ objects }) => objects.map(({ file }) => file))).toEqual([
      ['prod/a.yaml', 'prod/b.yaml'],
    ]);
  });

  test('is not a required value that goes missing, since the resource exists', () => {
    const rest = [
      xrd({ tier: TEXT }),
      composition([entry('photos', BUCKET, [patch('spec.tier', 'spec.forProvider.tags.tier', REQUIRED)])]),
    ];
    expect(composedChanges([...rest, studio({ tier: 'a' })], [...rest, studio()])).toEqual([
      'update east#photos spec.forProvider.tags.tier=undefined',
    ]);
  });

  test('on samples needs approval too, and says for which values', () => {
    const before = [xrd({ photos: FLAG }), FLAGGED];
    const after = [xrd({ photos: FLAG }), ONE];
    expect(findingsOf(before, after)).toMatchObject([
      {
        rule: 'unapproved-destruction',
        severity: 'error',
        message: expect.stringContaining('when spec.photos is true'),
      },
    ]);
    expect(composedChanges(before, after)).toEqual(['destroy sample#photos']);
    expect(brief(before, after, approve('Composition/studio#photos'))).toEqual([]);
  });
});

describe('an approval', () => {
  const REST = [xrd(), studio(), studio({}, 'pottery/west')];
  const [before, after] = [
    [...REST, BOTH],
    [...REST, composition([entry('logs')])],
  ];
  const left = (...names) =>
    findingsOf(before, after, approve(...names)).map(({ rule, fix }) =>
      rule === 'stale-approval' ? rule : fix.split('pass ')[1],
    );

  test.each([
    [[], ['--approve Composition/studio#events --approve Composition/studio#photos']],
    [['Composition/studio'], []],
    [['Composition/studio#photos'], ['--approve Composition/studio#events']],
    [['Composition/studio#photos', 'Composition/studio#events'], []],
    [['Studio/pottery/east', 'Studio/pottery/west#photos'], ['--approve Composition/studio#events']],
    [['Composition/studio', 'Composition/studio#logs'], ['stale-approval']],
  ])('%j leaves %j', (names, expected) => expect(left(...names)).toEqual(expected));

  test('of a Composition does not cover the removal of a composite', () => {
    const removal = (...names) =>
      findingsOf([xrd(), BOTH, studio()], [xrd(), BOTH], approve(...names)).map(({ rule }) => rule);
    expect(removal('Composition/studio')).toEqual(['unapproved-destruction', 'stale-approval']);
    expect(removal('Studio/pottery/east#photos')).toEqual(['unapproved-destruction']);
    expect(removal('Studio/pottery/east#photos', 'Studio/pottery/east#events')).toEqual([]);
  });
});

describe('a composite is spared', () => {
  const labelled = (each, channel) => ({ ...each, metadata: { ...each.metadata, labels: { channel } } });
  const STABLE = studio({ crossplane: { compositionRevisionSelector: { matchLabels: { channel: 'stable' } } } });
  const MANUAL = studio({ crossplane: { compositionUpdatePolicy: 'Manual' } });
  const BY_DEFAULT = xrd({}, { defaultCompositionUpdatePolicy: 'Manual' });

  test.each([
    ['by its Manual policy', [xrd(), MANUAL]],
    ["by its XRD's", [BY_DEFAULT, studio()]],
    ['by a revision selector', [xrd(), STABLE]],
  ])('%s', (_, rest) => {
    const [before, after] = [
      [...rest, labelled(BOTH, 'stable')],
      [...rest, labelled(ONE, 'next')],
    ];
    expect(brief(before, after)).toEqual([]);
    expect(composedChanges(before, after)).toEqual([]);
  });

  test.each([
    ['its policy', [xrd(), MANUAL]],
    ["its XRD's policy", [BY_DEFAULT, studio()]],
  ])('but not if %s turns Manual in the same change', (_, rest) => {
    expect(brief([xrd(), studio(), BOTH], [...rest, ONE])).toEqual([`${LOST} Composition/studio Studio/east`]);
  });

  test('but not if the new revision has the selected labels', () => {
    expect(brief([xrd(), STABLE, labelled(BOTH, 'stable')], [xrd(), STABLE, labelled(ONE, 'stable')])).toEqual([
      `${LOST} Composition/studio Studio/east`,
    ]);
  });

  test('and moving it to a revision that only the cluster has is unseen', () => {
    expect(brief([xrd(), BOTH, MANUAL], [xrd(), BOTH, studio()])).toEqual([
      'warning unseen-change Composition/studio Studio/east',
    ]);
  });
});

describe('a condition that cannot be decided offline', () => {
  const XRD = xrd({ engine: TEXT }, { required: ['engine'] });
  const REAL = [XRD, studio({ engine: 'postgres' })];
  const STATE = '(dig "resources" "events" "resource" "status" "atProvider" "state" "" .observed)';
  const ENGINE = '.observed.composite.resource.spec.engine';
  const guarded = (condition, events = TOPIC) =>
    pipeline([
      templating(`${document('events', events)}{{ if ${condition} }}\n${document('photos')}{{ end }}`),
      AUTO_READY,
    ]);

  test.each([
    ['nothing being observed', REAL, 'not .observed.resources', ' Studio/east'],
    ['a status', REAL, `eq ${STATE} "Up"`, ' Studio/east'],
    ["a sample's free string", [XRD], `eq ${ENGINE} "postgres"`, ''],
  ])('needs approval when an existing entry comes to depend on %s', (_, rest, condition, composite) => {
    expect(brief([...rest, guarded('true')], [...rest, guarded(condition)])).toEqual([
      `${LOST} Composition/studio${composite}`,
      `warning unseen-change Composition/studio${composite}`,
    ]);
  });

  test('needs approval when an entry that no sample makes is removed', () => {
    const ON_LABEL = 'hasKey .observed.composite.resource.metadata.labels "archive"';
    const without = pipeline([templating(document('events', TOPIC)), AUTO_READY]);
    const [before, after] = [
      [XRD, guarded(ON_LABEL)],
      [XRD, without],
    ];
    expect(brief(before, after)).toEqual([`${LOST} Composition/studio`]);
    expect(brief(before, after, approve('Composition/studio#photos'))).toEqual([]);
    expect(brief(before, [XRD, guarded(`and true (${ON_LABEL})`)])).toEqual([]);
  });

  test('unless the entry is kept once it is observed', () => {
    const keeping = guarded(`or (eq ${STATE} "Up") (dig "resources" "photos" false .observed)`);
    expect(brief([...REAL, guarded('true')], [...REAL, keeping])).toEqual([]);
  });

  test('needs approval when it is edited, and is quiet when something else is', () => {
    const before = [XRD, guarded(`eq ${ENGINE} "postgres"`)];
    expect(brief(before, [XRD, guarded(`eq ${ENGINE} "pg"`)])).toEqual([
      `${LOST} Composition/studio`,
      'warning unseen-change Composition/studio',
    ]);
    const tagged = base('sns.aws.m.upbound.io', 'Topic', {}, { tags: { team: 'kiln' } });
    expect(brief(before, [XRD, guarded(`eq  ${ENGINE} "postgres"`, tagged)])).toEqual([]);
  });
});

test('an edit of an object that an unseen step asks for is unseen', () => {
  const revision = (source, size) => [
    xrd(),
    studio(),
    pipeline([kcl(source)]),
    object('v1', 'ConfigMap', 'pottery/sizes', { data: { size } }),
  ];
  const asking = 'items = [{kind = "ExtraResources", requirements = {sizes = {kind = "ConfigMap"}}}]';
  expect(brief(revision(asking, '1'), revision(asking, '2'))).toEqual([
    'warning unseen-change Composition/studio Studio/east',
  ]);
  const making = 'items = [{kind = "ConfigMap"}]';
  expect(brief(revision(making, '1'), revision(making, '2'))).toEqual([]);
});

describe('an XRD', () => {
  test.each([
    ['kind', xrd(), { ...xrd(), spec: { ...xrd().spec, names: { kind: 'Atelier', plural: 'studios' } } }],
    ['scope', xrd(), xrd({}, { scope: 'Cluster' })],
    ['default scope', legacyXrd({}, { claimNames: undefined }), xrd()],
    ['claim names', legacyXrd(), legacyXrd({}, { claimNames: { kind: 'StudioClaim', plural: 'claims' } })],
  ])('cannot change its %s', (_, before, after) => {
    expect(brief([before], [after])).toEqual(['error immutable-field CompositeResourceDefinition/studios.example.org']);
  });

  test('needs a Composition for a new referenceable version', () => {
    expect(findingsOf([xrd(), BOTH], [xrd({}, { version: 'v2' }), BOTH]).map(({ rule }) => rule)).toEqual([
      'composition-wrong-version',
    ]);
  });
});

describe('a fatal result changes nothing, and is an error', () => {
  const sized = (map, ...more) =>
    composition([entry('events', TOPIC, [patch('spec.size', 'spec.forProvider.tags.size', mapped(map))]), ...more]);
  const XRD = xrd({ size: choice('small', 'large') });
  const [WORKS, FAILS] = [sized({ small: 's', large: 'l' }, entry('photos')), sized({ small: 's' })];

  test('for a composite', () => {
    const [before, after] = [WORKS, FAILS].map((each) => [XRD, each, studio({ size: 'large' })]);
    expect(brief(before, after)).toEqual(['error composition-fails Composition/studio Studio/east']);
    expect(composedChanges(before, after)).toEqual([]);
  });

  test('and putting it right shows that the resources from before the failure are unknown', () => {
    const [before, after] = [FAILS, WORKS].map((each) => [XRD, each, studio({ size: 'large' })]);
    expect(brief(before, after)).toEqual(['warning unseen-change Composition/studio Studio/east']);
  });

  test('for the samples that worked before', () => {
    expect(brief([XRD, WORKS], [XRD, sized({ small: 's' }, entry('photos'))])).toEqual([
      'error composition-fails Composition/studio',
    ]);
  });
});

describe('what cannot be rendered', () => {
  const UNSEEN = ['warning unseen-change Composition/studio Studio/east'];
  const program = (source) => pipeline([kcl(source)]);
  const image = (tag) =>
    object('pkg.crossplane.io/v1', 'Function', 'function-kcl', {
      spec: { package: `example.org/acme/function-kcl:${tag}` },
    });
  const REST = [xrd({ size: TEXT }), program('a'), studio(), image('v1')];
  const replacing = (position, next) => REST.map((each, index) => (index === position ? next : each));

  test.each([
    ['its XRD', replacing(0, xrd({ size: { ...TEXT, default: 's' } }))],
    ['its program', replacing(1, program('b'))],
    ['its composite', replacing(2, studio({ size: 'l' }))],
    ['the image of its function', replacing(3, image('v2'))],
    ['an EnvironmentConfig', [...REST, environment('shared', {})]],
  ])('is a warning when %s changes', (_, after) => expect(brief(REST, after)).toEqual(UNSEEN));

  test('is a warning without composites too', () =>
    expect(brief([program('a')], [program('b')])).toEqual(['warning unseen-change Composition/studio']));

  test('is one line when it does not change', () => {
    expect(planOf(REST, REST)).toMatchObject({
      findings: [],
      unseen: [{ what: 'the resources of Composition studio' }],
    });
  });

  test('needs approval when a name leaves its source', () => {
    const naming = (name) =>
      replacing(
        1,
        program(
          `{metadata.annotations = {"krm.kcl.dev/composition-resource-name" = "${name}"}, spec.forProvider = {}}`,
        ),
      );
    expect(brief(naming('a'), naming('b'))).toEqual([`${LOST} Composition/studio Studio/east`, ...UNSEEN]);
  });

  test('keeps an entry that moves into it by name, and no other', () => {
    const before = replacing(1, BOTH);
    expect(brief(before, replacing(1, program('names = ["photos", "events"]')))).toEqual(UNSEEN);
    expect(composedChanges(before, replacing(1, program('names = ["events"]')))).toEqual(['destroy east#photos']);
  });
});

describe('the output of crossplane render', () => {
  const XR = object('example.org/v1', 'XStudio', 'east');
  const made = (name, more = {}, metadata = {}) => ({
    ...base('s3.aws.upbound.io', 'Bucket', more),
    metadata: {
      generateName: 'east-',
      annotations: { 'crossplane.io/composition-resource-name': name },
      ownerReferences: [{ apiVersion: XR.apiVersion, kind: XR.kind, name: 'east', controller: true, uid: '' }],
      ...metadata,
    },
  });

  test.each([
    ['loses a resource', [XR, made('a'), made('b')], [XR, made('b')], ['destroy east#a']],
    ['loses its last resource', [XR, made('a')], [XR], ['destroy east#a']],
    ['loses one, without the composite', [made('a'), made('b')], [made('b')], ['destroy east#a']],
    ['loses one that orphans', [XR, made('a', { deletionPolicy: 'Orphan' })], [XR], ['orphan east#a']],
    [
      'has other generated names',
      [XR, made('a', {}, { name: 'east-1a' })],
      [XR, made('a', {}, { name: 'east-2b' })],
      [],
    ],
    [
      'changes a field',
      [XR, made('a')],
      [XR, made('a', { deletionPolicy: 'Orphan' })],
      ['update east#a spec.deletionPolicy=Orphan'],
    ],
  ])('%s', (_, before, after, expected) => {
    expect(composedChanges(before, after)).toEqual(expected);
    expect(findingsOf(before, after).map(({ rule }) => rule)).toEqual(
      expected.filter((text) => text.startsWith('destroy')).map(() => 'unapproved-destruction'),
    );
  });

  test('is approved by the name of the entry', () => {
    expect(brief([XR, made('a'), made('b')], [XR, made('b')], approve('XStudio/east#a'))).toEqual([]);
  });
});
