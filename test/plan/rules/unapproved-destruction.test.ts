import { planTable } from './table';
import { bucket, guard, KEEP, managed, namespace, object, provider, vpc } from '../../fixtures';
import { composition, entry, IN_CLUSTER, NO_PRUNE, OBSERVE, ORPHAN, store, template, widget, wrapper, XRD } from '../fixtures';

const lost = (...names) => [`error destroyed ${names.join(' ')}`];
const flux = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
const NAMESPACE_GUARD = guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1' });
const S3 = provider('s3', 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2');

planTable('unapproved-destruction', [
  ['a prune', [bucket('a')], [], lost('Bucket/a'), '1. set deletionPolicy: Orphan on Bucket a\n2. remove the object\nto destroy it, pass --approve Bucket/a'],
  ['a namespaced prune', [bucket('ns/a')], [], lost('Bucket/a'), 'managementPolicies: [Observe, Create, Update, LateInitialize]'],
  ['an unknown provider', [widget('a'), widget('ns/b')], [], [...lost('Widget/a'), ...lost('Widget/b')]],
  ['orphaned beforehand', [bucket('a', ORPHAN), bucket('ns/b', { managementPolicies: KEEP }), bucket('c', OBSERVE)], [], []],
  ['a named Delete outranks Orphan', [bucket('a', { ...ORPHAN, managementPolicies: [...KEEP, 'Delete'] })], [], lost('Bucket/a'), 'managementPolicies'],
  ['a namespaced kind has no deletionPolicy', [bucket('ns/a', ORPHAN)], [], lost('Bucket/a')],
  ['a policy behind a placeholder', [bucket('a', { deletionPolicy: '${POLICY}' })], [], lost('Bucket/a'), 'cannot be read'],
  ['paused, with Delete underneath', [bucket('a', { annotations: { 'crossplane.io/paused': 'true' } })], [], lost('Bucket/a')],
  ['a new API version', [bucket('a')], [{ ...bucket('a'), apiVersion: 's3.aws.upbound.io/v1beta2' }], []],
  ['a namespace stamped on a cluster-scoped object', [bucket('a')], [bucket('a', { metadata: { namespace: 'x' } })], []],
  ['a rename', [bucket('a')], [bucket('b')], lost('Bucket/a', 'Bucket/b'), 'looks renamed to Bucket b'],
  ['a rename that orphans too late', [bucket('a')], [bucket('b', { externalName: 'a', ...ORPHAN })], lost('Bucket/a', 'Bucket/b'), 'points at too'],
  ['a move between namespaces', [vpc('x/a')], [vpc('y/a')], lost('VPC/a', 'VPC/a'), 'that VPC x/a has in the cluster'],
  ['a move between generations', [bucket('a')], [bucket('ns/a')], lost('Bucket/a', 'Bucket/a')],
  ['kept by an annotation', [bucket('a', { annotations: NO_PRUNE }), bucket('b', { annotations: flux })], [], []],
  ['Delete=false does not stop a prune', [bucket('a', { annotations: { 'argocd.argoproj.io/sync-options': 'Delete=false' } })], [], lost('Bucket/a')],
  ['kept for another engine', [bucket('a', { annotations: { ...flux, 'cdk8s-crossplane/delivery': 'argo-cd' } })], [], lost('Bucket/a')],
  ['Argo CD replaces it by force', [bucket('a')], [bucket('a', { annotations: { 'argocd.argoproj.io/sync-options': 'Force=true,Replace=true' } })],
    lost('Bucket/a')],
  ['its Namespace goes', [namespace('ns'), bucket('ns/a')], [bucket('ns/a')], lost('Bucket/a', 'Namespace/ns')],
  ['its Namespace goes as it turns orphan', [namespace('ns'), bucket('ns/a')], [bucket('ns/a', { managementPolicies: KEEP })], lost('Bucket/a', 'Namespace/ns')],
  ['its Namespace goes as it gains Delete', [namespace('ns'), bucket('ns/a', OBSERVE)], [bucket('ns/a')], lost('Bucket/a', 'Namespace/ns')],
  ['kept, in a Namespace that goes', [namespace('ns'), bucket('ns/a', { annotations: NO_PRUNE })], [], lost('Bucket/a', 'Namespace/ns')],
  ['Guardrails refuse to delete its Namespace', [NAMESPACE_GUARD, namespace('ns'), bucket('ns/a')], [NAMESPACE_GUARD, bucket('ns/a')], []],
  ['Guardrails go too', [NAMESPACE_GUARD, namespace('ns'), bucket('ns/a')], [bucket('ns/a')], lost('Bucket/a', 'Namespace/ns')],
  ['its Provider is renamed', [S3, bucket('a')], [provider('aws-s3', S3.spec.package), bucket('a')], lost('Bucket/a', 'Provider/s3')],
  ['an Object that wraps a claim', [wrapper('o', object('v1', 'PersistentVolumeClaim', 'ns/data'))], [], lost('Object/o'), 'the data on its volume'],
  ['an Object that wraps its Namespace', [IN_CLUSTER, wrapper('o', namespace('ns')), bucket('ns/a')], [IN_CLUSTER, bucket('ns/a')],
    [...lost('Bucket/a', 'Object/o'), ...lost('Object/o')], 'everything in it'],
  ['a Namespace in another cluster', [wrapper('o', namespace('ns')), bucket('ns/a')], [bucket('ns/a')], lost('Object/o')],
  ['a ClusterAuth has nothing to destroy', [managed('eks.aws.upbound.io/ClusterAuth', 'a')], [], []],
  ['a composite', [composition([entry('b')]), store()], [composition([entry('b')])], lost('Store/store')],
  ['a composite of orphans', [composition([entry('b', OBSERVE)]), store()], [composition([entry('b', OBSERVE)])], []],
  ['its XRD goes', [XRD, store()], [store()], lost('Store/store', 'CompositeResourceDefinition/stores.example.org')],
  ['an entry is renamed', [composition([entry('a')]), store()], [composition([entry('b')]), store()], lost('Composition/stores', 'Store/store')],
  ['an entry changes kind', [composition([entry('a')]), store()], [composition([entry('a', {}, 'Object')]), store()], lost('Composition/stores', 'Store/store')],
  ['entries are reordered', [composition([entry('a'), entry('b')]), store()], [composition([entry('b'), entry('a')]), store()], []],
  ['an orphaning entry is dropped', [composition([entry('a', OBSERVE)]), store()], [composition([]), store()], []],
  ['an entry whose policy is patched', [composition([{ ...entry('a', OBSERVE), patches: [{ toFieldPath: 'spec.managementPolicies' }] }]), store()],
    [composition([]), store()], lost('Composition/stores', 'Store/store')],
  ['a template renames what it composes', [composition(template('a')), store()], [composition(template('b')), store()], lost('Composition/stores', 'Store/store')],
  ['a template that names Delete', [composition(template('a', '  managementPolicies: [Observe, Delete]\n')), store()], [composition([]), store()],
    lost('Composition/stores', 'Store/store')],
  ['a template that orphans', [composition(template('a', '  managementPolicies:\n  - Observe\n  - Create\n')), store()], [composition([]), store()], []],
  ['an entry moves into a template', [composition([entry('a')]), store()], [composition(template('a')), store()], []],
  ['a composite changes its Composition', [composition([entry('a')]), composition([entry('b')], 'v2'), store({ compositionRef: { name: 'stores' } })],
    [composition([entry('a')]), composition([entry('b')], 'v2'), store({ compositionRef: { name: 'v2' } })], lost('Store/store')],
]);
