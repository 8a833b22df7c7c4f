import { planSection } from '../../../src/report/plan-section';
import { bucket, inFile, namespace, wave } from '../../fixtures';
import { annotated, NO_PRUNE, planOf } from '../fixtures';

const ours = (key, value) => ({ [`cdk8s-crossplane/${key}`]: value });
const by = (engine, layer?) => ({ ...ours('delivery', engine), ...(layer && ours('layer', layer)) });
const ACKNOWLEDGE = 'acknowledge.two-owners';

test.each([
  ['an engine is named', {}, by('argo-cd'), true],
  ['the engine that keeps it is named', NO_PRUNE, { ...NO_PRUNE, ...by('argo-cd') }, true],
  ['a layer is renumbered', by('kubectl', '02'), by('kubectl', '03'), true],
  ['an acknowledgement is reworded', ours(ACKNOWLEDGE, 'ok'), ours(ACKNOWLEDGE, 'on purpose'), true],
  [
    'an engine that would prune it takes over',
    { ...NO_PRUNE, ...by('argo-cd') },
    { ...NO_PRUNE, ...by('flux') },
    false,
  ],
  [
    'an engine that ignores its wave takes over',
    { ...wave(1), ...by('argo-cd') },
    { ...wave(1), ...by('helm') },
    false,
  ],
  ['its layer comes down to that of its Namespace', by('kubectl', '02'), by('kubectl', '01'), false],
  ['it moves to another layer of Flux', by('flux', 'resources'), by('flux', 'workloads'), false],
  ['a keep annotation goes with it', { ...NO_PRUNE, ...by('argo-cd') }, {}, false],
  ['a finding is acknowledged', {}, ours(ACKNOWLEDGE, 'on purpose'), false],
  ['a blank acknowledgement gets its reason', ours(ACKNOWLEDGE, ' '), ours(ACKNOWLEDGE, 'on purpose'), false],
  ['a severity is lowered', {}, ours('severity.two-owners', 'note'), false],
  ['a guard is assumed', {}, ours('assume-guardrails', 'namespace'), false],
  ['a policy set is vouched for', {}, ours('accepted-policies', 'Observe,Delete'), false],
  ["somebody else's annotation changes too", {}, { ...by('helm'), team: 'shop' }, false],
])('%s', (_, was, is, folds) => {
  const engine = (annotations) => annotations['cdk8s-crossplane/delivery'];
  const revision = (annotations) => [
    namespace('n', engine(annotations) && by(engine(annotations), engine(annotations) === 'kubectl' && '01')),
    inFile('buckets.yaml', annotated(bucket('n/a'), annotations)),
  ];
  const change = planOf(revision(was), revision(is)).changes.find(({ object }) => object.kind === 'Bucket');
  expect([change?.action, change?.bookkeeping ?? false]).toEqual(['update', folds]);
});

test('27 of 28 updates take one line, and the JSON has them all', () => {
  const before = Array.from({ length: 28 }, (_, index) => bucket(`b${index}`));
  const after = [bucket('b0', { forProvider: { forceDestroy: true } }), ...before.slice(1)];
  const section = planSection(
    planOf(
      before,
      after.map((each) => annotated(each, by('helm'))),
    ),
  );
  const folded = '27 objects in which only the bookkeeping annotations of cdk8s-crossplane change';
  expect(
    section
      .text(false)
      .split('\n')
      .filter((line) => line.startsWith('  ~')),
  ).toEqual(['  ~ Bucket b0 (s3.aws.upbound.io)', `  ~ ${folded}`]);
  expect(section.text(false)).toContain('Plan: 28 to update.');
  expect(section.markdown().match(/^! update.*/gm)).toEqual([expect.stringContaining('b0'), `! update    ${folded}`]);
  expect(section.json().changes).toHaveLength(28);
});
