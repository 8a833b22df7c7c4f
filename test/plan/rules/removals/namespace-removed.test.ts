import { bucket, end, guard, namespace, secret, usage, uses, wave } from '../../../fixtures';
import { annotated, composition, entry, NO_PRUNE, OBSERVE, PRUNE_LAST, store, widget } from '../../fixtures';
import { planTable } from '../table';

const NS = namespace('ns');
const GUARD = guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1' });
const OVER_USAGES = guard('namespace', { apiVersion: 'protection.crossplane.io/v1beta1' });
const [A, Z] = [secret('ns/a'), secret('ns/z')];
const KEEPER = usage('ns/keep', { of: end(A), reason: 'data' });
const stuck = ['error stuck Namespace/ns Bucket/a'];

planTable('namespace-removed', [
  ['a resource stays', [NS, bucket('ns/a')], [bucket('ns/a')], stuck],
  ['a protected object stays', [NS, A, KEEPER], [A, KEEPER], ['error destroyed Namespace/ns Secret/a Usage/keep']],
  [
    'the guard over Usages refuses',
    [OVER_USAGES, NS, A, KEEPER],
    [OVER_USAGES, A, KEEPER],
    ['error stuck Namespace/ns Secret/a Usage/keep'],
    'Guardrails refuse',
  ],
  [
    'a user that comes after its target stays',
    [NS, A, Z, uses(Z, A)],
    [A, Z, uses(Z, A)],
    ['error stuck Namespace/ns Secret/a Secret/z Usage/z-a'],
    'never deletes Secret ns/z',
  ],
  ['a resource arrives', [NS], [bucket('ns/a')], stuck],
  ['a resource is kept by an annotation', [NS, bucket('ns/a', { annotations: NO_PRUNE })], [], stuck],
  ['a Secret stays', [NS, secret('ns/s')], [secret('ns/s')], ['error destroyed Namespace/ns Secret/s']],
  [
    'Guardrails and a resource that stays',
    [GUARD, NS, bucket('ns/a')],
    [GUARD, bucket('ns/a')],
    stuck,
    'Guardrails refuse',
  ],
  ['together', [NS, bucket('ns/a')], [], stuck, '1. remove Bucket ns/a\n2. remove the Namespace'],
  ['renamed', [NS, bucket('ns/a')], [namespace('new'), bucket('new/a')], stuck],
  ['together with an AWS orphan', [NS, bucket('ns/a', OBSERVE)], [], stuck],
  ['together with another orphan', [NS, widget('ns/a', OBSERVE)], [], []],
  ['together with an unknown provider', [NS, widget('ns/a')], [], ['error stuck Namespace/ns Widget/a']],
  [
    'together with a composite',
    [NS, composition([entry('b')]), { ...store(), metadata: { name: 's', namespace: 'ns' } }],
    [],
    ['error stuck Namespace/ns Store/s'],
  ],
  ['together with plain objects and legacy resources', [NS, secret('ns/s'), bucket('a')], [], []],
  ['waves order it', [namespace('ns', wave(-1)), bucket('ns/a')], [], []],
  [
    'PruneLast on both undoes the waves',
    [namespace('ns', { ...wave(-1), ...PRUNE_LAST }), bucket('ns/a', { annotations: PRUNE_LAST })],
    [],
    stuck,
  ],
  ['the Namespace is kept', [namespace('ns', NO_PRUNE), bucket('ns/a')], [], []],
  ['Guardrails order it', [GUARD, NS, bucket('ns/a')], [GUARD], []],
  [
    'Guardrails are assumed',
    [namespace('ns', { 'cdk8s-crossplane/assume-guardrails': 'namespace' }), bucket('ns/a')],
    [],
    [],
  ],
  ['Guardrails go too', [GUARD, NS, bucket('ns/a')], [], stuck],
  ['Guardrails go in a later wave', [GUARD.map((part) => annotated(part, wave(-5))), NS, bucket('ns/a')], [], []],
  ['Guardrails arrive with the removal', [NS, bucket('ns/a')], [GUARD], stuck],
  [
    'Guardrails turn to auditing',
    [GUARD, NS, bucket('ns/a')],
    [guard('namespace', GUARD[0].spec.paramKind, { validationActions: ['Audit'] })],
    stuck,
  ],
  ['Guardrails of another provider', [GUARD, NS, widget('ns/a')], [GUARD], ['error stuck Namespace/ns Widget/a']],
]);
