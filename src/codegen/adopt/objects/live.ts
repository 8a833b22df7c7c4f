// What to keep of the objects that a cluster has: only what a person would have applied.
import { COMPOSITE_LABEL, DELETION_ATTEMPT_ANNOTATION, ENTRY_ANNOTATION, SERVER_FIELDS } from '../../../model/keys';
import { Fields, fieldsOf, isFields, listOf, Manifest, textOf, valueAt } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { sameValue } from '../../../model/parameters/same-value';
import { ALL_ACTIONS } from '../../../model/views/policies';

/** Why an object of a cluster is left out. */
export type LiveReason = 'composed' | 'abandoned' | 'owned' | 'bookkeeping' | 'secret' | 'terminating' | 'namespace';

const WRITTEN_BY_CONTROLLERS = new RegExp(
  [
    /crossplane\.io\/(external-create-\w+|in-use|usage-details|reconcile-requested-at)/,
    /upjet\.crossplane\.io\/provider-meta/,
    /kubernetes\.io\/metadata\.name|deployment\.kubernetes\.io\/revision/,
    /argocd\.argoproj\.io\/tracking-id|(kustomize|helm)\.toolkit\.fluxcd\.io\/(name|namespace)/,
    /kapp\.k14s\.io\/(app|association|identity)/,
  ]
    .map(({ source }) => `^(${source})$`)
    .join('|'),
);
/** A finalizer of any other controller may have been asked for, as Argo CD's is, and decides what a delete does. */
const OWN_FINALIZER = /crossplane\.io($|\/)|kubernetes\.io\/|\.k8s\.io$|^kubernetes$/;
const BOOKKEEPING_KIND = /ProviderConfigUsage$|^(\w+Revision|Lock|ManagedResourceDefinition)$/;
/** Crossplane keeps these up to date in the spec of a composite resource or a claim. */
const COMPOSITE_BOOKKEEPING = ['resourceRefs', 'resourceRef', 'environmentConfigRefs'];
/** What Kubernetes puts into namespaces by itself, as `kind` or `kind/name`. */
const MADE_BY_KUBERNETES = ['Event', 'ConfigMap/kube-root-ca.crt', 'ServiceAccount/default', 'Service/kubernetes'];
const SYSTEM_NAMESPACE = /^(default|kube-.*|(crossplane|upbound)-system)$/;

/** Whether the API server, and not a person, wrote this manifest. */
export function isLive({ metadata }: Manifest): boolean {
  return ['uid', 'resourceVersion', 'managedFields'].some((field) => valueAt(metadata, field));
}

/**
 * Why an object should not be in a project, if it should not. Namespaces are judged by `isNamespaceInUse`.
 *
 * @param services the cluster's Services, as `namespace/name`
 */
export function reasonToLeaveOut(object: ModelObject, services: ReadonlySet<string>): LiveReason | undefined {
  const { group, kind, name, metadata, spec } = object;
  const owners = listOf(metadata.ownerReferences).map(fieldsOf);
  const isOfCrossplane = /(^|\.)(crossplane|upbound)\.io$/.test(group) || kind.endsWith('ProviderConfigUsage');
  const isInstalled =
    (kind === 'CustomResourceDefinition' && /\.(crossplane|upbound)\.io$/.test(name)) ||
    (name === 'default' && isOfCrossplane && ['ManagedResourceActivationPolicy', 'StoreConfig'].includes(kind)) ||
    (name === 'default' && kind === 'DeploymentRuntimeConfig' && !Object.keys(spec).length);
  if (
    isInstalled ||
    isMadeByKubernetes(object, services) ||
    (isOfCrossplane && object.role !== 'managed' && BOOKKEEPING_KIND.test(kind))
  ) {
    return 'bookkeeping';
  }
  const composite = object.label(COMPOSITE_LABEL);
  if (composite && isFields(spec.claimRef)) {
    return 'composed';
  }
  if (composite && object.annotation(ENTRY_ANNOTATION)) {
    return owners.length ? 'composed' : 'abandoned';
  }
  // A package owns what it installs, but controls it only while its revision is active.
  if (owners.some((owner) => owner.controller === true || String(owner.kind).endsWith('Revision'))) {
    return composite && object.role !== 'secret' ? 'composed' : 'owned';
  }
  if (object.role === 'secret') {
    return 'secret';
  }
  return metadata.deletionTimestamp ? 'terminating' : undefined;
}

function isMadeByKubernetes(object: ModelObject, services: ReadonlySet<string>): boolean {
  const { group, kind, name, namespace, manifest, annotations } = object;
  // An account that somebody has given a cloud role or a pull Secret is that person's.
  const isCustomized = kind === 'ServiceAccount' && (manifest.imagePullSecrets || Object.keys(annotations).length);
  const isListed = !isCustomized && [kind, `${kind}/${name}`].some((each) => MADE_BY_KUBERNETES.includes(each));
  return (
    ['', 'events.k8s.io'].includes(group) &&
    (isListed || (kind === 'Endpoints' && services.has(`${namespace}/${name}`)))
  );
}

/** The Application, Kustomization or release that delivers an object, by the marks that it has left. */
export function delivererOf(object: ModelObject): string | undefined {
  const marks = {
    'Application':
      object.annotation('argocd.argoproj.io/tracking-id')?.split(':')[0] ?? object.label('argocd.argoproj.io/instance'),
    'Kustomization': object.label('kustomize.toolkit.fluxcd.io/name'),
    'Helm release': object.annotation('meta.helm.sh/release-name'),
  };
  return Object.entries(marks)
    .find(([, name]) => name)
    ?.join(' ');
}

/** A cluster has many Namespaces that have nothing to do with the project, and pruning one deletes all that is in it. */
export function isNamespaceInUse({ name }: ModelObject, used: ReadonlySet<string | undefined>): boolean {
  return used.has(name) && !SYSTEM_NAMESPACE.test(name);
}

/** The manifest without the fields that only the API server sets. They mean nothing when a manifest is applied. */
export function withoutServerFields(manifest: Manifest): Manifest {
  const { status, ...rest } = manifest;
  const metadata = without(fieldsOf(manifest.metadata), (field) => SERVER_FIELDS.includes(field));
  return { ...rest, metadata };
}

/** The manifest without what Crossplane, its providers and delivery engines have added to it. */
export function withoutBookkeeping(object: ModelObject): Manifest {
  const { ownerReferences, generateName, ...metadata } = object.metadata;
  // A composite resource carries its own name in this label. On a Usage the label decides what a delete does.
  const isComposite = object.label(COMPOSITE_LABEL) === object.name && object.role !== 'usage';
  const isAdded = (key: string): boolean =>
    WRITTEN_BY_CONTROLLERS.test(key) || key === DELETION_ATTEMPT_ANNOTATION || (isComposite && key === COMPOSITE_LABEL);
  return {
    ...object.manifest,
    metadata: {
      ...metadata,
      labels: without(object.labels, isAdded),
      annotations: without(object.annotations, isAdded),
      finalizers: listOf(metadata.finalizers).filter((each) => !OWN_FINALIZER.test(String(each))),
    },
    ...(isFields(object.manifest.spec) && { spec: writtenSpec(object, isComposite) }),
  };
}

function writtenSpec(object: ModelObject, isComposite: boolean): Fields | undefined {
  const { role, spec, namespace } = object;
  if (role === 'namespace') {
    return undefined;
  }
  if (role === 'managed') {
    const { forProvider, initProvider } = spec;
    const hasDefaultPolicies = spec.deletionPolicy === 'Delete' && sameValue(spec.managementPolicies, [ALL_ACTIONS]);
    return {
      ...spec,
      ...(hasDefaultPolicies && { deletionPolicy: undefined, managementPolicies: undefined }),
      forProvider: withShortReferences(forProvider, '', namespace),
      initProvider: Object.keys(fieldsOf(initProvider)).length
        ? withShortReferences(initProvider, '', namespace)
        : undefined,
    };
  }
  if (object.group === '' && object.kind === 'Service' && spec.clusterIP !== 'None') {
    // The cluster has assigned these, and another would refuse them.
    return without(spec, (field) => field === 'clusterIP' || field === 'clusterIPs');
  }
  const isClaim = isFields(spec.resourceRef) && isFields(spec.compositionRef);
  if (role !== 'composite' && !isComposite && !isClaim) {
    return spec;
  }
  if (isFields(spec.crossplane)) {
    return { ...spec, crossplane: chosenOf(spec.crossplane) };
  }
  return { ...chosenOf(spec), ...(isBoundByHand(object) && { resourceRef: spec.resourceRef }) };
}

/** Without its `resourceRef`, such a claim would get a new composite resource. Crossplane names its own after the claim. */
function isBoundByHand({ name, spec }: ModelObject): boolean {
  const composite = textOf(valueAt(spec, 'resourceRef', 'name'));
  return composite !== undefined && composite.replace(/-[a-z0-9]{5}$/, '-') !== `${name}-`;
}

/** The Composition stays, since another might be chosen otherwise. Its revision stays only if it is pinned. */
function chosenOf(machinery: Fields): Fields {
  const isPinned = machinery.compositionUpdatePolicy === 'Manual';
  return without(
    machinery,
    (field) => COMPOSITE_BOOKKEEPING.includes(field) || (field === 'compositionRevisionRef' && !isPinned),
  );
}

/** A provider writes out the namespace in which it has resolved a reference, and may write a blank for one that is not set. */
function withShortReferences(value: unknown, field: string, namespace: string | undefined): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => withShortReferences(item, field, namespace));
  }
  // A wrapped manifest and a chart's values are the user's own data.
  if (!isFields(value) || typeof value.apiVersion === 'string' || field === 'values') {
    return value;
  }
  const isResolved = /Refs?$/.test(field) && !/(Secret|Key|Map)Refs?$/i.test(field) && value.namespace === namespace;
  const isBlank = (key: string, each: unknown): boolean =>
    key.endsWith('SecretRef') && isFields(each) && Object.values(each).every((part) => part === '');
  const entries = Object.entries(value).filter(
    ([key, each]) => !(isResolved && key === 'namespace') && !isBlank(key, each),
  );
  return Object.fromEntries(entries.map(([key, each]) => [key, withShortReferences(each, key, namespace)]));
}

export function without(fields: Fields, isDropped: (field: string, value: unknown) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([field, value]) => !isDropped(field, value)));
}
