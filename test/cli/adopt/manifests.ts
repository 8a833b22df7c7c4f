export const S3 = 's3.aws.m.upbound.io/v1beta1';
export const EC2 = 'ec2.aws.m.upbound.io/v1beta1';
export const LEGACY_S3 = 's3.aws.upbound.io/v1beta2';
export const region = 'eu-west-1';

/** In the namespace `shop` unless the kind is a legacy one or the metadata says otherwise. */
export function object(apiVersion: string, kind: string, name: string, spec?: object, metadata: object = {}): any {
  const namespace = apiVersion.includes('.m.') && !kind.startsWith('Cluster') ? { namespace: 'shop' } : {};
  return { apiVersion, kind, metadata: { name, ...namespace, ...metadata }, ...(spec && { spec }) };
}

export const bucket = (name: string, spec: object = {}, metadata: object = {}) =>
  object(S3, 'Bucket', name, { forProvider: { region }, ...spec }, metadata);

export const legacyBucket = (name: string, spec: object = {}, metadata: object = {}) =>
  object(LEGACY_S3, 'Bucket', name, { forProvider: { region }, ...spec }, metadata);

export const network = (kind: string, name: string, forProvider: object = {}, metadata: object = {}) =>
  object(EC2, kind, name, { forProvider: { region, ...forProvider } }, metadata);

export const core = (kind: string, name: string, fields: object = {}, metadata: object = { namespace: 'shop' }) => ({
  ...object('v1', kind, name, undefined, metadata),
  ...fields,
});

export const end = ({ apiVersion, kind, metadata }: any) => ({
  apiVersion,
  kind,
  resourceRef: { name: metadata.name },
});

export const usage = (name: string, spec: object, metadata: object = {}) =>
  object('protection.crossplane.io/v1beta1', 'Usage', name, spec, { namespace: 'shop', ...metadata });

export const wrapping = (name: string, manifest: object, spec: object = {}) =>
  object('kubernetes.m.crossplane.io/v1alpha1', 'Object', name, { forProvider: { manifest }, ...spec });
