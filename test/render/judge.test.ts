import { dump } from 'js-yaml';
import {
  BUCKET,
  choice,
  composition,
  entry,
  FLAG,
  kcl,
  LEGACY_BUCKET,
  legacyComposition,
  legacyXrd,
  patch,
  patching,
  pipeline,
  rendered,
  studio,
  TEXT,
  TOPIC,
  xrd,
  base,
  AUTO_READY,
  document,
  templating,
} from './fixtures';
import { runChecks } from '../../src/check/run-checks';
import { readTexts } from '../../src/input/reader';
import { Model } from '../../src/model/model';
import { clusterConfig, KEEP, modelOf, object, wave } from '../fixtures';
import { approve, label, planOf } from '../plan/fixtures';

const faultsOf = (manifests, settings?) =>
  runChecks(modelOf(manifests), settings).findings.filter(({ severity }) => severity !== 'note');
const brief = (manifests) =>
  faultsOf(manifests).map(({ severity, rule, objects }) => [severity, rule, ...objects.map(label)].join(' '));
const withSpec = (spec) => base('s3.aws.m.upbound.io', 'Bucket', spec);
const REJECTED = withSpec({ managementPolicies: ['Create'] });

describe('one reader of Compositions', () => {
  const ORPHANING = { ...LEGACY_BUCKET, spec: { ...LEGACY_BUCKET.spec, deletionPolicy: 'Orphan' } };
  const patchSets = [{ name: 'common', patches: [patch('spec.deletionPolicy', 'spec.deletionPolicy')] }];
  const revision = (spec, ...entries) => [
    legacyXrd({ deletionPolicy: { ...choice('Delete', 'Orphan'), default: 'Delete' } }),
    pipeline([patching([entry('other', LEGACY_BUCKET), ...entries], { patchSets })]),
    studio(spec, 'east'),
  ];
  const archive = entry('archive', ORPHANING, [{ type: 'PatchSet', patchSetName: 'common' }]);
  const errorsOf = (spec, dropped) =>
    planOf(revision(spec, dropped), revision(spec), approve()).findings.map(({ rule }) => rule);

  test('sees a PatchSet that overrides Orphan', () =>
    expect(errorsOf({}, archive)).toEqual(['unapproved-destruction']));
  test('and one that leaves it', () => expect(errorsOf({ deletionPolicy: 'Orphan' }, archive)).toEqual([]));
  test('and a base without it', () => expect(errorsOf({}, entry('archive', ORPHANING))).toEqual([]));
});

describe('every rule judges composed resources', () => {
  test.each([
    ['a correct one', withSpec({ managementPolicies: KEEP }), []],
    ['rejected policies', REJECTED, ['error rejected-policy-set Composition/studio']],
    [
      'a deletionPolicy on a namespaced kind',
      withSpec({ deletionPolicy: 'Orphan' }),
      ['error invalid-deletion-policy Composition/studio'],
    ],
  ])('%s, without an XRD or a composite', (_, resource, expected) => {
    expect(brief([composition([entry('a', resource)])])).toEqual(expected);
  });

  test('a value that a patch may replace is not judged', () => {
    expect(brief([composition([entry('a', REJECTED, [patch('spec.policies', 'spec.managementPolicies')])])])).toEqual(
      [],
    );
  });

  test('what the other steps make is judged beside a step that cannot be run', () => {
    expect(brief([xrd(), pipeline([kcl('items = []'), patching([entry('a', REJECTED)])]), studio()])).toEqual([
      'error rejected-policy-set Composition/studio Studio/east Bucket/east-<a>',
    ]);
  });

  test('a field that such a step may still set is no error', () => {
    const entries = [entry('a', { ...BUCKET, apiVersion: 'dynamodb.aws.m.upbound.io/v1beta1', kind: 'TableItem' })];
    const severities = (steps) =>
      faultsOf([xrd(), pipeline(steps), studio()]).map(({ severity, rule }) => `${severity} ${rule}`);
    expect(severities([patching(entries)])).toContain('error required-parameter');
    expect(new Set(severities([patching(entries), kcl('items = []')]))).toEqual(
      new Set(['warning required-parameter']),
    );
  });

  test('matchControllerRef selects the siblings of one composite', () => {
    const subnet = (selector) =>
      base('ec2.aws.m.upbound.io', 'Subnet', {}, { vpcIdSelector: { matchControllerRef: true, ...selector } });
    const network = (selector?) => [
      xrd(),
      composition([entry('vpc', base('ec2.aws.m.upbound.io', 'VPC')), entry('subnet', subnet(selector))]),
      studio(),
      studio({}, 'pottery/west'),
    ];
    const references = rendered(network()).edges.filter(({ kind }) => kind === 'reference');
    expect(references.map(({ from, to }) => `${from.shownName} ${to.shownName}`)).toEqual([
      'east-<subnet> east-<vpc>',
      'west-<subnet> west-<vpc>',
    ]);
    expect(brief(network())).toEqual([]);
    expect(faultsOf(network({ matchLabels: { tier: 'none' } })).map(({ rule }) => rule)).toEqual([
      'selector-matches-nothing',
    ]);
  });

  test("a composed resource is in its composite's sync wave", () => {
    const config = clusterConfig('default', undefined, undefined, { annotations: wave(1) });
    const inWave = (number) =>
      brief([xrd(), composition([entry('a')]), config, studio({}, undefined, { annotations: wave(number) })]);
    expect(inWave(2)).toEqual([]);
    expect(inWave(0)).toEqual(['error order-contradicts-graph ClusterProviderConfig/default Studio/east']);
  });
});

describe('a fault in a Composition', () => {
  const FAULTY = [xrd(), composition([entry('a', REJECTED), entry('b', TOPIC)])];
  const ACKNOWLEDGED = { annotations: { 'cdk8s-crossplane/acknowledge.rejected-policy-set': 'a fork accepts it' } };

  test('is reported once, and names the Composition and every composite', () => {
    const findings = faultsOf([...FAULTY, ...Array.from({ length: 200 }, (_, n) => studio({}, `pottery/s${n}`))]);
    expect(findings).toHaveLength(1);
    expect(findings[0].message).toMatch(/^in Composition studio, Bucket "a" of Studio pottery\/s0 .* and 196 more$/);
    expect(findings[0].objects.filter(({ kind }) => kind === 'Studio')).toHaveLength(200);
    expect(findings[0].objects[0].kind).toBe('Composition');
  });

  test("is reported once even if a template builds the entry's name from the composite", () => {
    const named = pipeline([
      templating(document('<< .observed.composite.resource.metadata.name >>-logs', REJECTED)),
      AUTO_READY,
    ]);
    expect(faultsOf([xrd(), named, studio(), studio({}, 'pottery/west')])).toHaveLength(1);
    expect(faultsOf([xrd({ metadata: FLAG }), named])).toMatchObject([
      { severity: 'error', message: expect.stringContaining('Bucket "*-logs" of a sample Studio') },
    ]);
  });

  test('points at its line in a template', () => {
    const yamlOf = (name, resource) =>
      dump({
        ...resource,
        metadata: { annotations: { 'gotemplating.fn.crossplane.io/composition-resource-name': name } },
      });
    const fine = withSpec({ managementPolicies: KEEP });
    const text = dump(
      pipeline([
        templating([yamlOf('first', fine), yamlOf('a', REJECTED), yamlOf('last', fine)].join('---\n')),
        AUTO_READY,
      ]),
      { lineWidth: -1 },
    );
    const [{ objects }] = runChecks(new Model(readTexts([{ file: 'composition.yaml', text }]).documents)).findings;
    expect(
      text
        .split('\n')
        .slice(objects[0].line! - 1, objects[0].line! + 1)
        .map((line) => line.trim()),
    ).toEqual(['managementPolicies:', '- Create']);
  });

  test('can be acknowledged on the Composition, or for one composite', () => {
    const [east, west] = [studio(), studio({}, 'pottery/west')];
    expect(brief([xrd(), composition([entry('a', REJECTED)], ACKNOWLEDGED), east, west])).toEqual([]);
    expect(brief([xrd(), composition([entry('a', REJECTED)], ACKNOWLEDGED)])).toEqual([]);
    expect(brief([...FAULTY, studio({}, undefined, ACKNOWLEDGED), west])).toEqual([
      'error rejected-policy-set Composition/studio Studio/west Bucket/west-<a>',
    ]);
  });

  test.each([
    ['the base', entry('a', REJECTED), 'managementPolicies:'],
    [
      'a patch',
      entry('a', BUCKET, [patch('spec.policies', 'spec.managementPolicies')]),
      'fromFieldPath: spec.policies',
    ],
  ])('points at the line of %s', (_, faulty, expected) => {
    const text = dump(composition([entry('first', TOPIC), faulty]), { noRefs: true });
    const others = [xrd({ policies: { type: 'array', items: TEXT } }), studio({ policies: ['Create'] })];
    const files = [
      { file: 'composition.yaml', text },
      ...others.map((each, n) => ({ file: `${n}.yaml`, text: JSON.stringify(each) })),
    ];
    const [{ objects }] = runChecks(new Model(readTexts(files).documents)).findings;
    expect(objects[0].file).toBe('composition.yaml');
    expect(text.split('\n')[objects[0].line! - 1]).toContain(expected);
  });
});

describe('samples', () => {
  const POLICY = patch('spec.tier', 'spec.managementPolicies', {
    transforms: [{ type: 'map', map: { gold: ['*'], iron: ['Create'], tin: ['Create'] } }],
  });

  test('try each choice, and say which leads to a finding', () => {
    const [finding, ...rest] = faultsOf([
      xrd({ tier: choice('gold', 'iron', 'tin'), other: FLAG }),
      composition([entry('a', BUCKET, [POLICY])]),
    ]);
    expect(rest).toEqual([]);
    expect(finding).toMatchObject({
      rule: 'rejected-policy-set',
      severity: 'warning',
      objects: [{ kind: 'Composition' }],
    });
    expect(finding.message).toMatch(/\(when spec\.tier is "iron" or is "tin"\)$/);
  });

  test('try each flag', () => {
    const transforms = [
      { type: 'convert', convert: { toType: 'string' } },
      { type: 'map', map: { true: ['*'], false: ['Create'] } },
    ];
    const [{ message }] = faultsOf([
      xrd({ on: { ...FLAG, default: true } }),
      composition([entry('a', BUCKET, [patch('spec.on', 'spec.managementPolicies', { transforms })])]),
    ]);
    expect(message).toContain('(when spec.on is false)');
  });

  test('leave optional fields out, but not those with a default or that are required', () => {
    const messagesOf = (policies, more?) =>
      faultsOf([
        xrd({ policies: { type: 'array', items: TEXT, ...policies } }, more),
        composition([entry('a', REJECTED, [patch('spec.policies', 'spec.managementPolicies')])]),
      ]).map(({ message }) => message);
    expect(messagesOf({})).toEqual([expect.stringContaining('(when spec.policies is left out)')]);
    expect(messagesOf({ default: ['*'] })).toEqual([]);
    expect(messagesOf({}, { required: ['policies'] })).toEqual([]);
  });

  test('are claims where the XRD offers them, and may have any label or a connection Secret', () => {
    const reading = (...paths) =>
      paths.map((path, n) => patch(path, `spec.writeConnectionSecretToRef.${n ? 'name' : 'namespace'}`));
    const composing = (patches) => [legacyXrd(), composition([entry('a', LEGACY_BUCKET, patches)])];
    expect(brief(composing(reading('spec.claimRef.namespace', 'metadata.labels[team]')))).toEqual([]);
    expect(brief(composing(reading('spec.writeConnectionSecretToRef.namespace', 'metadata.uid')))).toEqual([]);
    expect(brief(composing(reading('spec.claimRef.namespace')))).toEqual([
      'error invalid-secret-reference Composition/studio',
    ]);
  });

  test('that a template refuses for an invented value are unseen, and no fault', () => {
    const refusing = (check) => [
      xrd({ size: TEXT }, { required: ['size'] }),
      pipeline([templating(`${check}\n${document('a')}`), AUTO_READY]),
    ];
    expect(brief(refusing('{{ .observed.composite.resource.metadata.labels.team | upper }}'))).toEqual([]);
    expect(brief(refusing('{{ if }}'))).toEqual(['error composition-fails Composition/studio']);
  });

  test('stop at 100, and the rest is unseen', () => {
    const withChoices = (count) =>
      rendered([
        xrd({ region: choice(...Array.from({ length: count }, (_, n) => `r${n}`)) }, { required: ['region'] }),
        composition([entry('a', BUCKET, [patch('spec.region', 'spec.forProvider.region')])]),
      ]);
    expect(withChoices(100).unseen).toEqual([]);
    expect(withChoices(101).samples?.renderings).toHaveLength(100);
    expect(withChoices(101).unseen).toMatchObject([{ reason: expect.stringContaining('100 samples') }]);
  });

  test('are not made for a Composition that has a composite', () => {
    expect(rendered([xrd(), composition([entry('a')]), studio()]).samples).toBeUndefined();
  });

  test('never meet each other or a real object', () => {
    const fixed = { ...BUCKET, metadata: { name: 'logs', annotations: { 'crossplane.io/external-name': 'logs' } } };
    const real = object(BUCKET.apiVersion, 'Bucket', 'pottery/logs', { spec: BUCKET.spec });
    const manifests = [
      xrd({ region: choice('a', 'b') }),
      composition([entry('a', fixed, [patch('spec.region', 'spec.forProvider.region')])]),
      real,
    ];
    expect(rendered(manifests).samples?.renderings).toHaveLength(3);
    expect(rendered(manifests).objects).toHaveLength(3);
    expect(brief(manifests)).toEqual([]);
  });
});

test('a field that a legacy patch only copies along with an object is a warning, and one that it names is an error', () => {
  const settings = (properties) => ({ settings: { type: 'object', properties } });
  const inner = legacyXrd(settings({ size: TEXT }), { kind: 'Inner', claimNames: undefined });
  const severitiesOf = (compose, path) =>
    runChecks(
      modelOf([
        inner,
        legacyXrd(settings({ size: TEXT, region: TEXT })),
        compose([entry('a', { apiVersion: 'example.org/v1', kind: 'Inner' }, [patch(path, path)])]),
        studio({ settings: { size: 'large', region: 'eu' } }, 'east'),
      ]),
    ).findings.flatMap(({ rule, severity }) => (rule === 'unknown-field' ? [severity] : []));
  expect(severitiesOf(legacyComposition, 'spec.settings')).toEqual(['warning']);
  expect(severitiesOf(legacyComposition, 'spec.settings.region')).toEqual(['error']);
  expect(severitiesOf(composition, 'spec.settings')).toEqual(['error']);
});

test('half a Secret reference is only a warning if it is copied from a sample, since a composite may have none', () => {
  const path = 'spec.writeConnectionSecretToRef.namespace';
  const { findings } = runChecks(
    modelOf([legacyXrd(), legacyComposition([entry('a', LEGACY_BUCKET, [patch(path, path)])])]),
  );
  expect(findings.filter(({ rule }) => rule === 'invalid-secret-reference')).toMatchObject([{ severity: 'warning' }]);
});
