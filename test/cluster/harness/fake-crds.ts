import { KubeObject } from './api';

/** The apiVersions of the test provider. Its resource kinds are Bucket and Queue. */
export const FAKE = {
  resources: 'store.fake.m.crossplane.io/v1alpha1',
  configs: 'fake.m.crossplane.io/v1alpha1',
  legacyResources: 'store.fake.crossplane.io/v1alpha1',
  legacyConfigs: 'fake.crossplane.io/v1alpha1',
};

const text = { type: 'string' };
const anything = { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true };
const object = (properties: object, required?: string[]) => ({ type: 'object', properties, required });
const allRequired = (...fields: string[]) => object(Object.fromEntries(fields.map((field) => [field, text])), fields);

function crd(apiVersion: string, kind: string, namespaced: boolean, category: string, properties: object): KubeObject {
  const [group, version] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural, categories: ['crossplane', category] },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: {
            openAPIV3Schema: object({ apiVersion: text, kind: text, metadata: { type: 'object' }, ...properties }),
          },
        },
      ],
    },
  };
}

function resourceCrd(kind: string, namespaced: boolean): KubeObject {
  const spec = object(
    {
      forProvider: object({ region: text, content: text }),
      managementPolicies: {
        type: 'array',
        items: { ...text, enum: ['Observe', 'Create', 'Update', 'Delete', 'LateInitialize', '*'] },
        default: ['*'],
      },
      ...(namespaced
        ? {
            providerConfigRef: {
              ...allRequired('kind', 'name'),
              default: { kind: 'ClusterProviderConfig', name: 'default' },
            },
            writeConnectionSecretToRef: allRequired('name'),
          }
        : {
            providerConfigRef: { ...allRequired('name'), default: { name: 'default' } },
            writeConnectionSecretToRef: allRequired('name', 'namespace'),
            deletionPolicy: { ...text, enum: ['Orphan', 'Delete'], default: 'Delete' },
          }),
    },
    ['forProvider'],
  );
  return crd(namespaced ? FAKE.resources : FAKE.legacyResources, kind, namespaced, 'managed', {
    spec,
    status: anything,
  });
}

const config = {
  spec: object(
    {
      account: text,
      credentials: object(
        { source: { ...text, enum: ['None', 'Secret'] }, secretRef: allRequired('name', 'namespace', 'key') },
        ['source'],
      ),
    },
    ['credentials'],
  ),
  status: anything,
};
const usage = {
  providerConfigRef: object({ kind: text, name: text }),
  resourceRef: object({ apiVersion: text, kind: text, name: text, uid: text }),
};

export const FAKE_CRDS: KubeObject[] = [
  ...['Bucket', 'Queue'].flatMap((kind) => [resourceCrd(kind, true), resourceCrd(kind, false)]),
  crd(FAKE.configs, 'ProviderConfig', true, 'provider', config),
  crd(FAKE.configs, 'ClusterProviderConfig', false, 'provider', config),
  crd(FAKE.configs, 'ProviderConfigUsage', true, 'provider', usage),
  crd(FAKE.legacyConfigs, 'ProviderConfig', false, 'provider', config),
  crd(FAKE.legacyConfigs, 'ProviderConfigUsage', false, 'provider', usage),
];
