import { ApiObject } from 'cdk8s';
import { namespace, object, secret } from '../fixtures';
import { ALLOWED, having, remove, Row, synthesizedGuards, testRequests, update } from './admission/table';

const LOGIN = secret('vault/login');
const REF = { namespace: 'vault', name: 'login', key: 'key' };
const BARE_REF = { name: 'login', key: 'key' };
const from = (secretRef: object = REF, source = 'Secret') => ({ source, secretRef });

const configOf =
  (apiVersion, kind = 'ProviderConfig') =>
  (path, spec) =>
    object(apiVersion, kind, path, { spec });
const legacy = configOf('aws.upbound.io/v1beta1');
const clusterWide = configOf('aws.m.upbound.io/v1beta1', 'ClusterProviderConfig');
const aws = configOf('aws.m.upbound.io/v1beta1');
const kubernetes = configOf('kubernetes.m.crossplane.io/v1alpha1');
const unknown = configOf('acme.m.crossplane.io/v1');

const readsTwo = { credentials: from({ namespace: 'first', name: 'a' }), identity: from() };

const GUARDS = synthesizedGuards({ providers: ['aws', 'kubernetes', 'acme.m.crossplane.io/v1'] }, (chart) => {
  // A config that reads from another namespace gets a binding of its own.
  [kubernetes, aws, unknown].forEach(
    (build, id) => new ApiObject(chart, `config-${id}`, build('shop/main', { identity: from() })),
  );
});

/** Each place for a Secret, with whether the `source` beside it can switch it off. */
const SLOTS: [string, boolean][] = [
  ['credentials.secretRef', true],
  ['credentials.connectionSecretRef', false],
  ['credentials.webIdentity.tokenConfig.secretRef', true],
  ['credentials.upbound.webIdentity.tokenConfig.secretRef', true],
  ['identity.secretRef', true],
  ['tlsConfig.caCert.secretRef', false],
  ['tlsConfig.clientCert.secretRef', false],
  ['tlsConfig.clientKey.secretRef', false],
];

function specWith(slot: string, reference: object, source?: string) {
  const [field, ...parents] = slot.split('.').reverse();
  return parents.reduce<object>((inner, parent) => ({ [parent]: inner }), { [field]: reference, source });
}

describe.each([
  ['a legacy config', (spec) => legacy('main', spec), REF],
  ['a ClusterProviderConfig', (spec) => clusterWide('main', spec), REF],
  ['a namespaced config', (spec) => aws('vault/main', spec), BARE_REF],
  ['a config that reads another namespace', (spec) => kubernetes('shop/main', spec), REF],
  ["an unknown provider's config", (spec) => unknown('vault/main', spec), BARE_REF],
])('%s', (_, build, reference) => {
  testRequests(
    GUARDS,
    SLOTS.flatMap(([slot, bySource]): Row[] => {
      const reading = (source?) => having(build(specWith(slot, reference, source)));
      const refusal = 'reads Secret vault/login, and';
      return [
        [`the Secret in ${slot}`, reading('Secret'), remove(LOGIN), refusal],
        [`the Secret in ${slot}, with no source`, reading(), remove(LOGIN), refusal],
        [`the Secret in ${slot}, with the source None`, reading('None'), remove(LOGIN), bySource ? ALLOWED : refusal],
        [`a Secret that is not in ${slot}`, reading('Secret'), remove(secret('vault/other')), ALLOWED],
      ];
    }),
  );
});

describe.each([
  ['ProviderConfig main of aws.upbound.io', legacy, 'main'],
  ['ProviderConfig main of kubernetes.crossplane.io', configOf('kubernetes.crossplane.io/v1alpha1'), 'main'],
  ['ClusterProviderConfig main of aws.m.upbound.io', clusterWide, 'main'],
  ['ProviderConfig shop/main of kubernetes.m.crossplane.io', kubernetes, 'shop/main'],
  ['ProviderConfig shop/main of aws.m.upbound.io', aws, 'shop/main'],
  ['ProviderConfig shop/main of acme.m.crossplane.io', unknown, 'shop/main'],
])('a refusal names %s and its Secret', (name, build, path) => {
  const reader = having(build(path, readsTwo));
  const refusal = `${name} reads Secret vault/login, and`;
  testRequests(GUARDS, [
    ['for the Secret', reader, remove(LOGIN), refusal],
    ['for its Namespace', reader, remove(namespace('vault')), refusal],
  ]);
});

describe('a source that reads no Secret', () => {
  const sources = `None InjectedIdentity Environment Filesystem IRSA WebIdentity PodIdentity Upbound
    ImpersonateServiceAccount UserAssignedManagedIdentity SystemAssignedManagedIdentity OIDCTokenFile`.split(/\s+/);
  testRequests(
    GUARDS,
    sources.map((source) => [
      source,
      having(legacy('main', { credentials: from(REF, source) })),
      remove(LOGIN),
      ALLOWED,
    ]),
  );
});

describe('Secrets', () => {
  const reader = having(legacy('main', { credentials: from() }));
  const elsewhere = { credentials: from({ ...REF, namespace: 'other' }) };
  testRequests(GUARDS, [
    ['a Secret of that name in another namespace', reader, remove(secret('other/login')), ALLOWED],
    ['a ConfigMap of that name', reader, remove(object('v1', 'ConfigMap', 'vault/login')), ALLOWED],
    ['a Secret that is named like the namespace', reader, remove(secret('vault/vault')), ALLOWED],
    ['an update of the Secret', reader, update(LOGIN, LOGIN), ALLOWED],
    ['no provider installed', {}, remove(LOGIN), ALLOWED],
    ['no config', { emptyKinds: ['aws.upbound.io/v1beta1/ProviderConfig'] }, remove(LOGIN), ALLOWED],
    ['the second of two configs', having(legacy('a', {}), ...reader.objects!), remove(LOGIN), 'ProviderConfig main'],
    ['AWS ignores the written namespace', having(aws('vault/main', elsewhere)), remove(LOGIN), 'vault/login'],
    ['provider-kubernetes does not', having(kubernetes('vault/main', elsewhere)), remove(LOGIN), ALLOWED],
    ['an unknown provider may', having(unknown('vault/main', elsewhere)), remove(LOGIN), 'vault/login'],
    [
      'provider-kubernetes reads its own namespace if none is written',
      having(kubernetes('vault/main', { credentials: from(BARE_REF) })),
      remove(LOGIN),
      'vault/login',
    ],
    [
      'a list of credentials',
      having(unknown('vault/main', { credentials: [{ source: 'Environment' }, from(BARE_REF)] })),
      remove(LOGIN),
      'vault/login',
    ],
  ]);
});

describe('a config of any shape is judged without an error', () => {
  const specs = [undefined, {}, { credentials: {} }, { credentials: [] }, { credentials: from({}) }];
  testRequests(
    GUARDS,
    [...specs, { credentials: from(BARE_REF) }, { identity: from(BARE_REF) }].flatMap((spec) =>
      [LOGIN, namespace('vault')].map((target): Row => [
        `${JSON.stringify(spec)}, for a ${target.kind}`,
        having(legacy('main', spec)),
        remove(target),
        ALLOWED,
      ]),
    ),
  );
});

describe('Namespaces', () => {
  const reader = having(legacy('main', readsTwo));
  const inShop = having(kubernetes('shop/main', { credentials: from() }));
  const beside = having(aws('vault/main', { credentials: from() }));
  testRequests(GUARDS, [
    [
      "the Secret's",
      reader,
      remove(namespace('vault')),
      'ProviderConfig main of aws.upbound.io reads Secret vault/login,',
    ],
    ['another', reader, remove(namespace('other')), ALLOWED],
    ['one that is named like the Secret', reader, remove(namespace('login')), ALLOWED],
    ['one that takes the config with it', beside, remove(namespace('vault')), ALLOWED],
    ['one that a config in another reads from', inShop, remove(namespace('vault')), 'ProviderConfig shop/main of'],
    ["that config's own", inShop, remove(namespace('shop')), ALLOWED],
  ]);
});
