import { bucket, KEEP, object } from '../fixtures';
import { Request } from './admission/admit';
import { ALLOWED, create, remove, Row, synthesizedGuards, testRequests, update } from './admission/table';

const GUARDS = synthesizedGuards({ providers: ['aws'] });
const LABELS = { 'cdk8s-crossplane/must-create': 'true' };
const OWNING = { finalizers: ['finalizer.managedresource.crossplane.io'] };
const CREATED = { annotations: { 'crossplane.io/external-create-succeeded': '2026-01-01T00:00:00Z' } };
const WAITING = { finalizers: ['example.org/backup'] };

const FIRST_OBSERVATION = 'mustCreate: recording the first observation';
const EXISTS = 'mustCreate: the external resource already exists';
const WOULD_DESTROY = 'mustCreate: this object did not create its external resource';

const resource = (metadata = {}, rest = {}) => ({ ...bucket('shop/a', { labels: LABELS, metadata }), ...rest });
const synced = (message?) => ({ type: 'Synced', status: 'False', message });
const OBSERVED = synced(`cannot add finalizer: denied request: ${FIRST_OBSERVATION}`);

/** The update with which a provider takes ownership. */
const addFinalizer = (status?, metadata = {}) =>
  update(resource(metadata, { status }), resource({ ...metadata, ...OWNING }, { status }));
const afterObserving = (atProvider) => addFinalizer({ conditions: [OBSERVED], atProvider });

/** The gate reads nothing but the request. */
const testGate = (rows: [string, Request, Row[3]][]) =>
  testRequests(
    GUARDS,
    rows.map(([name, ...rest]): Row => [name, {}, ...rest]),
  );

test('an error in the gate refuses the request', () => {
  const gate = GUARDS.find(({ metadata, spec }) => metadata.name.endsWith('must-create') && spec.validations);
  expect(gate.spec.failurePolicy).toBe('Fail');
});

describe('creating', () => {
  testGate([
    ['a new object', create(resource()), ALLOWED],
    ['one with a finalizer of its own', create(resource(WAITING)), ALLOWED],
    ["one with the provider's finalizer", create(resource(OWNING)), 'mustCreate: the manifest lists finalizer.'],
    ['one that is restored from a backup', create(resource({ ...OWNING, ...CREATED })), ALLOWED],
    ['one without the label', create(resource({ ...OWNING, labels: {} })), ALLOWED],
    [
      'one whose label is false',
      create(resource({ ...OWNING, labels: { [Object.keys(LABELS)[0]]: 'false' } })),
      ALLOWED,
    ],
  ]);
});

describe('taking ownership', () => {
  const emptyValues = { id: '', size: 0, on: false, arn: null, rules: [], tags: {} };
  testGate([
    ['before any observation', addFinalizer(), FIRST_OBSERVATION],
    ['after another error', addFinalizer({ conditions: [synced('cannot connect')] }), FIRST_OBSERVATION],
    ['with a condition that has no message', addFinalizer({ conditions: [synced()] }), FIRST_OBSERVATION],
    [
      'with the mark in another condition',
      addFinalizer({ conditions: [{ ...OBSERVED, type: 'A' }] }),
      FIRST_OBSERVATION,
    ],
    ['when nothing was found', afterObserving(undefined), ALLOWED],
    [
      'when nothing was found, among other conditions',
      addFinalizer({ conditions: [{ type: 'A' }, OBSERVED] }),
      ALLOWED,
    ],
    ['when only empty values were found', afterObserving(emptyValues), ALLOWED],
    ...Object.entries({ id: 'a', size: 1, on: true, rules: [{}], tags: { a: '' } }).map(
      ([field, value]): [string, Request, string] => [
        `when ${field} was found`,
        afterObserving({ ...emptyValues, [field]: value }),
        EXISTS,
      ],
    ),
    [
      'when it has a Ready condition',
      addFinalizer({ conditions: [OBSERVED, { type: 'Ready', status: 'False' }] }),
      EXISTS,
    ],
    ['when it was found at first sight', addFinalizer({ atProvider: { id: 'a' } }), EXISTS],
    [
      'when it created the resource and lost its finalizer',
      addFinalizer({ atProvider: { id: 'a' } }, CREATED),
      ALLOWED,
    ],
    ['while dropping the label', update(resource(), resource({ ...OWNING, labels: {} })), FIRST_OBSERVATION],
    ['through the status', { ...addFinalizer(), subResource: 'status' }, ALLOWED],
  ]);
});

describe('other updates', () => {
  const found = { status: { atProvider: { id: 'a' } } };
  testGate([
    ['of an owner', update(resource(OWNING, found), resource(OWNING, found)), ALLOWED],
    ['of an object that was refused', update(resource({}, found), resource(WAITING, found)), ALLOWED],
    ['of an object that waits on a finalizer', update(resource(WAITING), resource(WAITING)), ALLOWED],
    ['removing the finalizer', update(resource(OWNING, found), resource({}, found)), ALLOWED],
  ]);
});

describe('the way out for a composite, which deletes in the foreground', () => {
  const inForeground = (path) => remove(bucket(path, { labels: LABELS }), { propagationPolicy: 'Foreground' });
  testGate([
    [
      'namespaced',
      inForeground('shop/a'),
      ': kubectl delete buckets.s3.aws.m.upbound.io a --namespace shop --cascade=background',
    ],
    ['cluster-scoped', inForeground('a'), ': kubectl delete buckets.s3.aws.upbound.io a --cascade=background'],
    ['not offered where a finalizer would have it refused again', remove(resource(WAITING)), /^(?!.*kubectl delete)/],
  ]);
});

describe('deleting', () => {
  const waiting = (spec) => remove(resource(WAITING, { spec: { forProvider: {}, ...spec } }));
  testGate([
    ['an object that goes at once', remove(resource()), ALLOWED],
    ['in the background', remove(resource(), { propagationPolicy: 'Background' }), ALLOWED],
    ['in the foreground', remove(resource(), { propagationPolicy: 'Foreground' }), WOULD_DESTROY],
    ['with orphan propagation', remove(resource(), { propagationPolicy: 'Orphan' }), WOULD_DESTROY],
    ['with orphanDependents', remove(resource(), { orphanDependents: true }), WOULD_DESTROY],
    ['an object that has a finalizer', remove(resource(WAITING)), WOULD_DESTROY],
    ['one that is terminating already', remove(resource({ ...WAITING, deletionTimestamp: '2026-01-01' })), ALLOWED],
    ['an owner', remove(resource(OWNING)), ALLOWED],
    ['a creator that lost its finalizer', remove(resource({ ...WAITING, ...CREATED })), ALLOWED],
    ['one without Delete', waiting({ managementPolicies: KEEP }), ALLOWED],
    ['one with Delete', waiting({ managementPolicies: ['Observe', 'Delete'] }), WOULD_DESTROY],
    ['one with every action', waiting({ managementPolicies: ['*'] }), WOULD_DESTROY],
    ['a paused one, which may be resumed', waiting({ managementPolicies: [] }), WOULD_DESTROY],
    ['one that orphans', waiting({ deletionPolicy: 'Orphan' }), ALLOWED],
    [
      'one whose Delete overrides Orphan',
      waiting({ deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Delete'] }),
      WOULD_DESTROY,
    ],
    [
      'one without parameters',
      remove(resource(WAITING, { spec: { providerConfigRef: { name: 'a' } } })),
      WOULD_DESTROY,
    ],
    [
      'a labelled object that is no managed resource',
      remove(object('v1', 'ConfigMap', 'shop/a', { labels: LABELS, metadata: WAITING })),
      ALLOWED,
    ],
  ]);
});
