import { Testing } from 'cdk8s';
import { load } from 'js-yaml';
import { ArgoCdApplication } from '../../../src/delivery';

const SOURCE = { repoUrl: 'https://example.org/infra.git', path: 'dist' };
const render = (props = {}) => new ArgoCdApplication(Testing.chart(), 'Orders', { ...SOURCE, ...props }).toJson();

test('deletes in the background and retries', () => {
  expect(render()).toEqual({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: {
      name: 'orders',
      namespace: 'argocd',
      finalizers: ['resources-finalizer.argocd.argoproj.io/background'],
    },
    spec: {
      project: 'default',
      source: { repoURL: SOURCE.repoUrl, path: 'dist', targetRevision: 'HEAD', directory: { recurse: true } },
      destination: { server: 'https://kubernetes.default.svc' },
      syncPolicy: {
        automated: { prune: true, selfHeal: true },
        syncOptions: ['PrunePropagationPolicy=background'],
        retry: { limit: 20, refresh: true, backoff: { duration: '5s', factor: 2, maxDuration: '3m' } },
      },
    },
  });
});

test('automation and pruning can be switched off', () => {
  expect(render({ automated: false }).spec.syncPolicy.automated).toBeUndefined();
  expect(render({ prune: false }).spec.syncPolicy.automated).toEqual({ prune: false, selfHeal: true });
});

test('the background finalizer stays first', () => {
  expect(render({ metadata: { finalizers: ['example.org/own'] } }).metadata.finalizers).toEqual([
    'resources-finalizer.argocd.argoproj.io/background',
    'example.org/own',
  ]);
});

test('needs a source', () => {
  expect(() => render({ path: '' })).toThrow('give both repoUrl and path');
});

test('health checks cover the given groups too', () => {
  const data = ArgoCdApplication.healthChecks({
    providerGroups: ['*.example.org'],
    compositeGroups: ['platform.example.com'],
  });
  expect(Object.keys(load(data['resource.customizations']) as object)).toEqual([
    '*.crossplane.io/*',
    '*.upbound.io/*',
    '*.example.org/*',
    'platform.example.com/*',
  ]);
});
