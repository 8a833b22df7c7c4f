import {
  bucket,
  clusterConfig,
  config,
  end,
  fromSecret,
  KEEP,
  namespace,
  object,
  secret,
  topic,
  usage,
  vpc,
  wave,
} from '../../fixtures';
import {
  actionsOf,
  annotated,
  APP,
  approve,
  composition,
  entry,
  gke,
  label,
  MUST_CREATE,
  NO_PRUNE,
  OBSERVE,
  ORPHAN,
  planOf,
  store,
  widget,
} from '../fixtures';

const LOGIN = fromSecret('system/login');
const ARGO_USAGE = annotated(usage('u', { of: end(gke()), by: end(APP) }), wave(0));

test.each<[string, any[], any[], string[]]>([
  ['a new resource', [], [bucket('a'), secret('ns/s')], ['create Bucket/a', 'create Secret/s']],
  ['a new resource with an id', [], [vpc('a', { externalName: 'vpc-1' })], ['adopt VPC/a']],
  ['a new observer', [], [bucket('a', OBSERVE)], ['adopt Bucket/a']],
  ['a new resource that must create', [], [bucket('a', { externalName: 'x', ...MUST_CREATE })], ['create Bucket/a']],
  ['an observer takes control', [bucket('a', OBSERVE)], [bucket('a')], ['adopt Bucket/a']],
  ['an edit', [bucket('a')], [bucket('a', ORPHAN)], ['update Bucket/a']],
  [
    'an edit of what the server owns',
    [bucket('a')],
    [{ ...bucket('a', { metadata: { uid: '1' } }), status: { ready: true } }],
    [],
  ],
  [
    'each kind of removal',
    [secret('ns/s'), bucket('c', { annotations: NO_PRUNE }), bucket('b', ORPHAN), bucket('a')],
    [],
    ['destroy Bucket/a', 'orphan Bucket/b', 'leave Bucket/c', 'remove Secret/s'],
  ],
  ['a hand-over', [topic('a', ORPHAN)], [topic('b', { externalName: 'a' })], ['hand-over Topic/a', 'adopt Topic/b']],
  [
    'of an unknown provider',
    [widget('x/a', { managementPolicies: KEEP })],
    [widget('y/a')],
    ['hand-over Widget/a', 'adopt Widget/a'],
  ],
  [
    'to the other generation',
    [config('default', LOGIN), clusterConfig('default', LOGIN), topic('a', ORPHAN)],
    [config('default', LOGIN), clusterConfig('default', LOGIN), topic('ns/a')],
    ['hand-over Topic/a', 'adopt Topic/a'],
  ],
  [
    'to an observer that takes control',
    [bucket('a', ORPHAN), bucket('ns/a', OBSERVE)],
    [bucket('ns/a')],
    ['hand-over Bucket/a', 'adopt Bucket/a'],
  ],
  [
    'not to one that goes on observing',
    [bucket('a', ORPHAN), bucket('ns/a', OBSERVE)],
    [bucket('ns/a', OBSERVE)],
    ['orphan Bucket/a'],
  ],
  [
    'not to another region',
    [topic('a', ORPHAN)],
    [topic('b', { externalName: 'a', forProvider: { region: 'us-east-1' } })],
    ['orphan Topic/a', 'adopt Topic/b'],
  ],
  [
    'a cascade',
    [namespace('ns'), bucket('ns/a'), bucket('ns/b', OBSERVE)],
    [bucket('ns/a'), bucket('ns/b', OBSERVE)],
    ['destroy Bucket/a', 'orphan Bucket/b', 'remove Namespace/ns'],
  ],
  [
    'a composite of orphans',
    [composition([entry('a', OBSERVE)]), store()],
    [],
    ['orphan Bucket/store-<a>', 'orphan Store/store', 'remove Composition/stores'],
  ],
  ['a Usage that Argo CD never prunes', [gke(), APP, ARGO_USAGE], [gke(), APP], ['leave ClusterUsage/u']],
  ['that Usage with its user', [gke(), APP, ARGO_USAGE], [gke()], ['destroy Release/app', 'remove ClusterUsage/u']],
  ['a hook', [object('batch/v1', 'Job', 'ns/', { metadata: { generateName: 'x' } })], [], []],
])('%s', (_, before, after, expected) => {
  expect(actionsOf(before, after)).toEqual(expected);
});

describe('approvals', () => {
  const errorsOf = (before, options) =>
    planOf(before, [], options)
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ rule, objects: [first] }) => `${rule} ${first.namespace ?? ''} ${label(first)}`);

  test('one approval is for one object', () => {
    expect(errorsOf([bucket('a'), bucket('b')], approve('bucket/a'))).toEqual(['unapproved-destruction  Bucket/b']);
  });

  test('namespace and group tell namesakes apart', () => {
    const namesakes = [bucket('a'), bucket('x/a'), bucket('y/a')];
    expect(errorsOf(namesakes, approve('Bucket/a'))).toHaveLength(3);
    expect(errorsOf(namesakes, approve('Bucket/x/a', 'Bucket.s3.aws.upbound.io/a'))).toEqual([
      'unapproved-destruction y Bucket/a',
    ]);
  });

  test('what each finding suggests approves just that object', () => {
    const namesakes = [bucket('a'), bucket('x/a'), { ...bucket('x/a'), metadata: { name: 'a' } }];
    const suggestions = planOf(namesakes, [], approve()).findings.map(({ fix }) => /--approve (\S+)/.exec(fix)?.[1]);
    expect(suggestions.map((name) => errorsOf(namesakes, approve(name)).length)).toEqual([2, 2, 2]);
    expect(errorsOf(namesakes, approve(...suggestions))).toEqual([]);
  });

  test('approving a Namespace approves nothing in it', () => {
    expect(errorsOf([namespace('ns', wave(-1)), bucket('ns/a')], approve('Namespace/ns'))).toEqual([
      'unapproved-destruction ns Bucket/a',
    ]);
  });

  test('an approved delete that would hang still fails', () => {
    expect(errorsOf([namespace('ns'), bucket('ns/a')], approve('Bucket/ns/a'))).toEqual([
      'namespace-removed  Namespace/ns',
    ]);
  });

  test.each([
    ['a severity', {}, { severities: { 'unapproved-destruction': 'off' } }],
    [
      'an acknowledgement',
      {},
      { acknowledgements: [{ rule: 'unapproved-destruction', reason: 'x', source: 'here', covers: () => true }] },
    ],
    ['a severity annotation', { 'cdk8s-crossplane/severity.unapproved-destruction': 'note' }, {}],
    ['an acknowledging annotation', { 'cdk8s-crossplane/acknowledge.unapproved-destruction': 'x' }, {}],
  ])('%s approves nothing', (_, annotations, settings) => {
    expect(errorsOf([bucket('a', { annotations })], { settings })).toEqual(['unapproved-destruction  Bucket/a']);
  });
});

describe('the rules of check', () => {
  const rulesOf = (before, after, options?) =>
    planOf(before, after, options)
      .findings.filter(({ severity }) => severity !== 'note')
      .map(({ rule }) => rule);
  const broken = (name) => bucket(name, { managementPolicies: ['Create'] });
  const owner = (name) => bucket(name, { externalName: 'shared' });

  test('a new fault fails the plan', () =>
    expect(rulesOf([broken('a')], [broken('a'), broken('b')])).toEqual(['rejected-policy-set']));
  test('an old one is only counted', () => {
    expect(planOf([broken('a')], [annotated(broken('a'), { note: 'x' })]).preexisting).toBe(1);
    expect(rulesOf([broken('a')], [annotated(broken('a'), { note: 'x' })])).toEqual([]);
  });
  test('one more resource in an unordered Namespace is the old fault', () => {
    expect(rulesOf([namespace('ns'), bucket('ns/b')], [namespace('ns'), bucket('ns/a'), bucket('ns/b')])).toEqual([]);
  });
  test('one more owner is a new fault, and one fewer is not', () => {
    expect(rulesOf([owner('a'), owner('b')], [owner('a'), owner('b'), owner('c')])).toEqual(['two-owners']);
    expect(rulesOf([owner('a'), owner('b'), owner('c')], [owner('b'), owner('c')])).toEqual(['unapproved-destruction']);
  });
  test('the acknowledgement of an old fault is not called unused', () => {
    const settings = {
      acknowledgements: [{ rule: 'rejected-policy-set', reason: 'x', source: 'here', covers: () => true }],
    };
    expect(planOf([broken('a')], [broken('a')], { settings }).preexisting).toBe(0);
    expect(rulesOf([broken('a')], [broken('a')], { settings })).toEqual([]);
  });
});
