// Builders of plain manifests. Each is correct as it comes, so that a test shows only what it changes.
import { Model } from '../src/model/model';

export const KEEP = ['Observe', 'Create', 'Update', 'LateInitialize'];

export function object(apiVersion, kind, path, body: any = {}) {
  const [name, namespace] = path.split('/').reverse();
  const { labels, annotations, metadata, ...rest } = body;
  const given = { ...(namespace && { namespace }), ...(labels && { labels }), ...(annotations && { annotations }) };
  return { apiVersion, kind, metadata: { name, ...given, ...metadata }, ...rest };
}

/** A managed resource. `ns/name` makes it namespaced and a bare name legacy. `type` is such as `s3.aws.upbound.io/Bucket`. */
export function managed(type, path, body: any = {}) {
  const [group, kind] = type.split('/');
  const { labels, annotations, metadata, externalName, forProvider, ...spec } = body;
  return object(`${inGeneration(group, path.includes('/'))}/v1beta1`, kind, path, {
    labels,
    annotations:
      externalName === undefined ? annotations : { ...annotations, 'crossplane.io/external-name': externalName },
    metadata,
    spec: { forProvider: { ...(group.includes('aws') && { region: 'eu-north-1' }), ...forProvider }, ...spec },
  });
}

function inGeneration(group, namespaced) {
  return namespaced ? group.replace(/\.(upbound|crossplane)\.io$/, '.m.$1.io') : group;
}

/** The legacy kind's first version is deprecated, which would be a finding of its own. */
export const bucket = (path, body?) => ({
  ...managed('s3.aws.upbound.io/Bucket', path, body),
  ...(!path.includes('/') && { apiVersion: 's3.aws.upbound.io/v1beta2' }),
});
export const topic = (path, body?) => managed('sns.aws.upbound.io/Topic', path, body);
export const vpc = (path, body?) => managed('ec2.aws.upbound.io/VPC', path, body);
export const subnet = (path, forProvider?, body?) =>
  managed('ec2.aws.upbound.io/Subnet', path, { forProvider, ...body });
export const release = (path, body: any = {}) =>
  managed('helm.crossplane.io/Release', path, {
    ...body,
    forProvider: { chart: { name: 'app' }, ...body.forProvider },
  });

export const namespace = (name, annotations?) => object('v1', 'Namespace', name, { annotations });
export const secret = (path, body?) => object('v1', 'Secret', path, { stringData: { key: 'hunter2' }, ...body });
export const provider = (name, image, body?) =>
  object('pkg.crossplane.io/v1', 'Provider', name, { spec: { package: image }, ...body });

export function fromSecret(path, key = 'key') {
  const [ns, name] = path.split('/');
  return { credentials: { source: 'Secret', secretRef: { namespace: ns, name, key } } };
}

const IRSA = { credentials: { source: 'IRSA' } };

/** A ProviderConfig: namespaced for `ns/name`, legacy for a bare name. */
export const config = (path, spec: any = IRSA, group = 'aws.upbound.io', body?) =>
  object(`${inGeneration(group, path.includes('/'))}/v1beta1`, 'ProviderConfig', path, { spec, ...body });
export const clusterConfig = (name, spec: any = IRSA, group = 'aws.upbound.io', body?) =>
  object(`${inGeneration(group, true)}/v1beta1`, 'ClusterProviderConfig', name, { spec, ...body });

export const end = ({ apiVersion, kind, metadata }, more?) => ({
  apiVersion,
  kind,
  resourceRef: { name: metadata.name, ...more },
});

/** A Usage for `ns/name`, a ClusterUsage for a bare name. */
export const usage = (path, spec, body?) =>
  object('protection.crossplane.io/v1beta1', path.includes('/') ? 'Usage' : 'ClusterUsage', path, { spec, ...body });

/** A Usage of `of` by `by` that survives a prune. */
export function uses(by, of) {
  const ns = by.metadata.namespace ?? of.metadata.namespace;
  return usage(
    `${ns ? `${ns}/` : ''}${by.metadata.name}-${of.metadata.name}`,
    { by: end(by), of: end(of) },
    { labels: { 'crossplane.io/composite': 'x' } },
  );
}

/** One of our admission policies with its binding. */
export function guard(name, paramKind?, binding?) {
  const labels = { 'cdk8s-crossplane/guard': name };
  return [
    object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', name, { labels, spec: { paramKind } }),
    object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicyBinding', name, {
      labels,
      spec: { policyName: name, validationActions: ['Deny'], ...binding },
    }),
  ];
}

export const wave = (number) => ({ 'argocd.argoproj.io/sync-wave': String(number) });

/** Says which file a manifest is in. */
export const inFile = (file, manifest) => ({ file, manifest });

export function modelOf(entries: any[], options?) {
  return new Model(
    entries.flat().map((entry) => ({ manifest: entry.manifest ?? entry, origin: { file: entry.file ?? 'all.yaml' } })),
    options,
  );
}
