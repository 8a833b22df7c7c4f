import { HelmProviderConfig, HelmRelease } from '../../src/providers';
import { Defaults, ProviderConfigScope, Secrets } from '../../src/resources';
import { chartIn } from '../resources/helpers';

const chart = { repository: 'https://charts.example', name: 'shop', version: '1.0.0' };
const legacyConfig = HelmProviderConfig.fromName('old', { scope: ProviderConfigScope.LEGACY });

test('a release with values and Secrets', () => {
  const secret = Secrets.fromName('login');
  const release = new HelmRelease(chartIn('shop'), 'shop', {
    chart: { ...chart, pullSecret: secret },
    values: { probe: null, args: [] },
    setFromSecrets: { 'auth.password': { secret, key: 'password' } },
    forProvider: { skipCRDs: true },
    spec: { rollbackLimit: 3 },
  });
  expect([release.apiVersion, release.kind]).toEqual(['helm.m.crossplane.io/v1beta1', 'Release']);
  expect(release.toJson().spec).toStrictEqual({
    forProvider: {
      chart: { ...chart, pullSecretRef: { name: 'login' } },
      values: { probe: null, args: [] },
      set: [{ name: 'auth.password', valueFrom: { secretKeyRef: { name: 'login', key: 'password' } } }],
      skipCRDs: true,
    },
    rollbackLimit: 3,
  });
});

test('the generation follows the config, own or default', () => {
  const scope = chartIn('shop');
  const own = new HelmRelease(scope, 'own', { chart, providerConfig: legacyConfig });
  Defaults.of(scope).apply({ providerConfigs: [legacyConfig] });
  for (const release of [own, new HelmRelease(scope, 'inherited', { chart })]) {
    expect(release.toJson()).toMatchObject({
      apiVersion: 'helm.crossplane.io/v1beta1',
      spec: { providerConfigRef: { name: 'old' }, forProvider: { namespace: 'shop' } },
    });
  }
});

test.each<[object, string]>([
  [{ chart: { name: 'shop' } }, 'give chart.repository and chart.name'],
  [{ chart, legacy: true }, 'set targetNamespace'],
  [{ chart, legacy: false, providerConfig: legacyConfig }, 'other API generation'],
  [{ chart, wait: true, forProvider: { wait: false } }, 'drop forProvider.wait'],
])('refusal %#', (props, message) => {
  expect(() => new HelmRelease(chartIn(undefined), 'r', props as any)).toThrow(message);
});
