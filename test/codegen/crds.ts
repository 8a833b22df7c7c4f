/** Small CRDs in the shapes that providers use. */

export const text = { type: 'string' };
export const object = (properties: Record<string, any>, rest: object = {}) => ({ type: 'object', properties, ...rest });
export const list = (items: object, rest: object = {}) => ({ type: 'array', items, ...rest });

const policy = object({ resolution: text, resolve: text });
export const selector = object({
  matchControllerRef: { type: 'boolean' },
  matchLabels: { type: 'object', additionalProperties: text },
  policy,
});
export const ref = (description?: string) =>
  object({ name: text, namespace: text, policy }, { required: ['name'], description });

/** A value field with its Ref and Selector. `target` is as upjet writes it: `Network in net`. */
export function referring(field: string, target: string) {
  return {
    [field]: text,
    [`${field}Ref`]: ref(`Reference to a ${target} to populate ${field}.`),
    [`${field}Selector`]: selector,
  };
}

/** The same for a list, whose value field is the plural. */
export function referringMany(stem: string, target: string) {
  const description = `References to ${target} to populate\n${stem}s.`;
  return { [`${stem}s`]: list(text), [`${stem}Refs`]: list(ref(), { description }), [`${stem}Selector`]: selector };
}

export function requiredRule(field: string, initProvider = true) {
  const fallback = initProvider ? ` || (has(self.initProvider) && has(self.initProvider.${field}))` : '';
  return {
    message: `spec.forProvider.${field} is a required parameter`,
    rule: `!('*' in self.managementPolicies || 'Create' in self.managementPolicies) || has(self.forProvider.${field})${fallback}`,
  };
}

export function version(name: string, spec: object, rest: object = {}) {
  return { name, served: true, storage: true, schema: { openAPIV3Schema: object({ spec }) }, ...rest };
}

export function crd(group: string, kind: string, spec: object, rest: object = {}): any {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: group.includes('.m.') ? 'Namespaced' : 'Cluster',
      versions: [version('v1', spec)],
      ...rest,
    },
  };
}

export function managedSpec(
  fields: Record<string, any>,
  { required = [] as string[], rules = [] as object[], others = {} } = {},
) {
  const common = { managementPolicies: list(text), providerConfigRef: object({ name: text }) };
  const optional = Object.fromEntries(Object.entries(fields).filter(([name]) => !required.includes(name)));
  return object(
    { forProvider: object(fields, { required }), initProvider: object(optional), ...common, ...others },
    { 'required': ['forProvider'], 'x-kubernetes-validations': rules },
  );
}

export function managed(
  group: string,
  kind: string,
  fields: Record<string, any> = { note: text },
  options: Parameters<typeof managedSpec>[1] = {},
) {
  return crd(group, kind, managedSpec(fields, options));
}

export function xrd(apiVersion: string, kind: string, spec: object, rest: object = {}): any {
  const versions = [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema: object({ spec }) } }];
  return {
    ...crd('platform.example.org', kind, spec, { scope: undefined, versions, ...rest }),
    apiVersion: `apiextensions.crossplane.io/${apiVersion}`,
    kind: 'CompositeResourceDefinition',
  };
}

export const NET = 'net.acme.m.example.org';
export const LEGACY_NET = 'net.acme.example.org';
export const STORE = 'store.acme.m.example.org';

const secretKey = object({ name: text, key: text }, { required: ['name', 'key'] });

/** A provider that the library knows nothing of. Its group `vault` is referred to, but is not here. */
export const ACME = [
  managed(NET, 'VPC', { region: text, cidr: text }, { required: ['region'], rules: [requiredRule('cidr')] }),
  managed(NET, 'Subnet', { ...referring('vpcId', 'VPC in net') }),
  managed(NET, 'Bucket'),
  managed(LEGACY_NET, 'VPC'),
  managed(LEGACY_NET, 'Subnet', {
    ...referring('vpcId', 'VPC in net'),
    tokenSecretRef: object({ name: text, namespace: text, key: text }, { required: ['name', 'namespace', 'key'] }),
  }),
  managed(STORE, 'Bucket'),
  managed(
    STORE,
    'Database',
    {
      ...referring('keyArn', 'Key in vault'),
      ...referring('backupBucket', 'Bucket in store'),
      placement: list(object({ ...referringMany('subnetId', 'Subnet in net'), zone: text })),
      ownerRef: ref('OwnerRef is whoever owns it.'),
      passwordSecretRef: secretKey,
      settingsSecretRef: object({ name: text }),
      tier: { type: 'string', enum: ['hot', 'cold'], description: 'How often it is read.' },
    },
    { rules: [requiredRule('passwordSecretRef', false)], others: { rollbackLimit: { type: 'integer' } } },
  ),
  ...['ProviderConfig', 'ClusterProviderConfig'].map((kind) =>
    crd(
      'acme.m.example.org',
      kind,
      object(
        {
          credentials: object(
            {
              source: { type: 'string', enum: ['Secret', 'None'] },
              secretRef: object({ name: text, namespace: text, key: text }, { required: ['name', 'namespace', 'key'] }),
            },
            { required: ['source'] },
          ),
        },
        { required: ['credentials'] },
      ),
      { scope: kind === 'ProviderConfig' ? 'Namespaced' : 'Cluster' },
    ),
  ),
  xrd(
    'v2',
    'App',
    object({ image: text, replicas: { type: 'integer', default: 1 } }, { required: ['image', 'replicas'] }),
  ),
  xrd('v1', 'XQueue', object({ size: { type: 'integer' } }), { claimNames: { kind: 'Queue', plural: 'queues' } }),
];

export const ODD = 'odd.acme.m.example.org';
export const HOSTILE_TEXT =
  'ends */ process.exit(7); /* \'\'\' """ \\N{ `${1}` \u2028 @internal\n@deprecated @ts-nocheck \u202e \0 *\u200b/ a@example.org\\';
export const ODD_FIELDS = [
  'build',
  'equals',
  'hashCode',
  'getPasswordData',
  'fetchPasswordData',
  's3_use_path_style',
  's3UsePathStyle',
  'X-Header',
  '2fa',
  'class',
  'default',
  'from',
  'lambda',
  'self',
  'constructor',
  'toString',
  'roleARN',
  'roleArn',
  'a.b',
  'größe',
  '名前',
  'quote"\n',
  'setIdentifier',
];
export const ODD_VALUES = ['a-b', 'a_b', 'A.B', '*', '', '1.2', '1_2', '>=', 'é', '"; throw 1; //', '\\', 'None'];

/** Names and text that break naive generators. */
export const ODD_KINDS = [
  ...[
    'Object',
    'Symbol',
    'Index',
    'Function',
    'Construct',
    'I18n',
    'VPCDHCPOptions',
    'VPC',
    'Vpc',
    'Thing',
    'ThingProps',
    'Dash-Kind',
  ].map((kind) => managed(ODD, kind)),
  managed('3scale.m.example.org', 'Object'),
  managed(ODD, 'Names', {
    ...Object.fromEntries(ODD_FIELDS.map((field) => [field, text])),
    nested_list: list(object({ equals: text, ...referring('thing_id', 'Thing in odd') })),
    byKey: { type: 'object', additionalProperties: object({ build: text }) },
    choice: { type: 'string', enum: ODD_VALUES, description: HOSTILE_TEXT, default: HOSTILE_TEXT },
    ...Object.fromEntries(
      ['names', 'builder', 'object', 'forProvider', 'i18n', 'none'].map((field) => [field, object({ value: text })]),
    ),
    port: { 'x-kubernetes-int-or-string': true },
    manifest: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true },
  }),
];
