import { planSection } from '../../../src/report/plan-section';
import { object } from '../../fixtures';
import {
  AUTO_READY,
  base,
  BUCKET,
  composition,
  entry,
  environment,
  FLAG,
  mapped,
  patch,
  patching,
  pipeline,
  readingEnvironment,
  studio,
  templating,
  TEXT,
  TOPIC,
  xrd,
} from '../../render/fixtures';
import { planOf } from '../fixtures';

const rulesOf = (before, after) =>
  planOf(before, after).findings.flatMap(({ rule, severity }) => (severity === 'note' ? [] : `${severity} ${rule}`));

describe('a credential that is copied into another field', () => {
  const XRD = xrd({ password: TEXT, team: TEXT });
  const BASE64 = { transforms: [{ type: 'string', string: { type: 'Convert', convert: 'ToBase64' } }] };
  const copying = (field, more?) =>
    composition([
      entry('photos', BUCKET, [
        patch('spec.password', `spec.forProvider.${field}`, more),
        patch('spec.team', 'spec.forProvider.tags.team'),
      ]),
    ]);
  const printed = (revision) => {
    const result = planOf(revision('hunter-one', 'kiln'), revision('hunter-two', 'glaze'), { showValues: true });
    return planSection(result).text(false) + JSON.stringify(result);
  };

  test.each([
    ['a tag', copying('tags.login')],
    ['a tag, encoded', copying('tags.login', BASE64)],
    ['a field that findings quote', copying('region')],
  ])('is not printed from %s, and other values are', (_, made) => {
    const text = printed((password, team) => [XRD, made, studio({ password, team })]);
    expect(text).not.toMatch(/hunter|aHVudGVy/);
    expect(text).toContain('"kiln" -> "glaze"');
  });

  test('is not printed from an EnvironmentConfig', () => {
    const copy = patch('db.password', 'spec.forProvider.tags.login', { type: 'FromEnvironmentFieldPath' });
    const made = pipeline([readingEnvironment('shared'), patching([entry('photos', BUCKET, [copy])])]);
    const text = printed((password) => [XRD, made, studio(), environment('shared', { db: { password } })]);
    expect(text).toContain('tags.login');
    expect(text).not.toContain('hunter');
  });
});

test('a finding has no raw unknown value', () => {
  const named = (to) => [patch('metadata.uid', to)];
  const reader = base('rds.aws.m.upbound.io', 'Instance', {}, { instanceClass: 'a', passwordSecretRef: { key: 'k' } });
  const db = entry('db', reader, named('spec.forProvider.passwordSecretRef.name'));
  const login = entry('login', { apiVersion: 'v1', kind: 'Secret' }, named('metadata.name'));
  const writer = entry('login', BUCKET, named('spec.writeConnectionSecretToRef.name'));
  for (const source of [login, writer]) {
    const { findings } = planOf([xrd(), composition([db, source]), studio()], [xrd(), composition([db]), studio()]);
    expect(findings.map(({ rule }) => rule)).toContain('secret-removed');
    expect(JSON.stringify(findings)).not.toContain('$(unknown');
  }
});

describe('a pipeline that failed before', () => {
  const failing = (template) => [xrd(), studio(), pipeline([templating(template), AUTO_READY])];

  test('is an error again if it fails for another reason', () => {
    expect(rulesOf(failing('{{ fail "no size" }}'), failing('{{ fail "no region" }}'))).toEqual([
      'error composition-fails',
    ]);
    const mapping = (...fields) => [
      xrd({ size: TEXT, tier: TEXT }),
      studio({ size: 'l', tier: 'gold' }),
      composition(
        fields.map((field) =>
          entry(field, TOPIC, [patch(`spec.${field}`, 'spec.forProvider.name', mapped({ a: 'b' }))]),
        ),
      ),
    ];
    expect(rulesOf(mapping('size'), mapping('tier'))).toEqual(['error composition-fails']);
  });

  test('is an old finding if only its line moves', () => {
    expect(rulesOf(failing('{{ fail "no size" }}'), failing('\n\n{{ fail "no size" }}'))).toEqual([]);
  });
});

describe('a nested composite', () => {
  const STUDIO = { apiVersion: 'example.org/v1', kind: 'Studio' };
  const site = (...entries) => [
    xrd({ photos: FLAG }),
    pipeline([
      templating(
        '{{ if .observed.composite.resource.spec.photos }}\n' +
          JSON.stringify({
            ...BUCKET,
            metadata: { annotations: { 'gotemplating.fn.crossplane.io/composition-resource-name': 'photos' } },
          }).replace(/\}/g, '} ') +
          '\n{{ end }}',
      ),
      AUTO_READY,
    ]),
    xrd({}, { kind: 'Site' }),
    composition([entry('events', TOPIC), ...entries], { name: 'site', kind: 'Site' }),
  ];
  const inner = (name, photos) => entry(name, { ...STUDIO, spec: { photos } });

  describe.each([[[object('example.org/v1', 'Site', 'pottery/north')]], [[]]])('with the composites %j', (real) => {
    test.each([
      ['is dropped', site()],
      ['is renamed', site(inner('atelier', true))],
      ['is given another value', site(inner('studio', false))],
    ])('destroys its resources when it %s', (_, after) => {
      const { findings } = planOf([...site(inner('studio', true)), ...real], [...after, ...real]);
      expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
        { rule: 'unapproved-destruction', fix: expect.stringContaining('--approve Composition/site#studio') },
      ]);
    });
  });
});

describe('function-sequencer', () => {
  const sequenced = (entries, input = {}) => [
    xrd(),
    studio(),
    pipeline([
      patching(entries),
      {
        step: 'order',
        functionRef: { name: 'function-sequencer' },
        input: {
          apiVersion: 'sequencer.fn.crossplane.io/v1beta1',
          kind: 'Input',
          rules: [{ sequence: ['events', 'photos'] }],
          ...input,
        },
      },
    ]),
  ];
  const BOTH = [entry('events', TOPIC), entry('photos')];

  test('destroys nothing when it is added', () => {
    expect(rulesOf([xrd(), studio(), composition(BOTH)], sequenced(BOTH))).toEqual([]);
  });

  test('does not hide the loss of an entry that waits', () => {
    expect(rulesOf(sequenced(BOTH), sequenced([BOTH[0]]))).toEqual(['error unapproved-destruction']);
  });

  test('keeps an existing entry whose predecessor is dropped', () => {
    const { changes } = planOf(sequenced(BOTH), sequenced([BOTH[1]]));
    expect(changes.flatMap(({ action, composed }) => (composed ? `${action} ${composed.entry}` : []))).toEqual([
      'destroy events',
    ]);
  });
});

describe('a mistyped function name', () => {
  const calling = (name, step: any = patching([entry('photos')])) => [
    xrd(),
    studio(),
    pipeline([patching([entry('events', TOPIC)]), { ...step, step: 'second', functionRef: { name } }]),
  ];
  const installed = ['function-patch-and-transform', 'function-auto-ready'].map((name) =>
    object('pkg.crossplane.io/v1', 'Function', name, { spec: { package: `example.org/acme/${name}:v1` } }),
  );

  test('is reported if the Functions are in the input', () => {
    const [before, after] = ['function-patch-and-transform', 'function-patch-and-transfrom'].map((name) => [
      ...calling(name),
      ...installed,
    ]);
    expect(rulesOf(before, after)).toEqual(['warning function-not-installed']);
  });

  test('makes a step without input unseen', () => {
    expect(rulesOf(calling('function-auto-ready', {}), calling('function-auto-raedy', {}))).toEqual([
      'warning unseen-change',
    ]);
  });
});

describe('a Usage that a Composition written by hand drops', () => {
  const named = (name) => entry(name, { ...BUCKET, metadata: { name } });
  const end = (name) => ({ apiVersion: BUCKET.apiVersion, kind: 'Bucket', resourceRef: { name } });
  const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage', spec: { by: end('a'), of: end('b') } };

  describe.each([[[studio()]], [[]]])('with the composites %j', (real) => {
    const revision = (...entries) => [xrd(), composition([entry('events', TOPIC), ...entries]), ...real];
    const BEFORE = revision(named('a'), named('b'), entry('order', USAGE));

    test('does not hang', () => expect(rulesOf(BEFORE, revision(named('a'), named('b')))).toEqual([]));
    test('does not order the deletion of its ends', () =>
      expect(rulesOf(BEFORE, revision())).toEqual(['error unapproved-destruction', 'error usage-pruned']));
  });
});
