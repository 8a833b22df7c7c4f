import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiObject, App, AppProps, Chart } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { Delivery } from '../../src/delivery';
import { Synthesis } from '../../src/synth/synthesis';
import { config, fromSecret, guard, managed, namespace, provider, secret, subnet, vpc } from '../fixtures';

export type EngineMethod = 'argoCd' | 'flux' | 'kapp' | 'helm' | 'kubectl';
export const ENGINE_METHODS: EngineMethod[] = ['argoCd', 'flux', 'kapp', 'helm', 'kubectl'];

export const ON_PROD = { providerConfigRef: { kind: 'ProviderConfig', name: 'prod' } };

/** One object of each band. `annotations` are by name. */
export function platform(annotations = {}) {
  return [
    ...guard('must-create').map((each) => ({
      ...each,
      metadata: { ...each.metadata, name: each.kind.endsWith('Binding') ? 'binding' : each.metadata.name },
    })),
    namespace('team'),
    provider('ec2', 'xpkg.upbound.io/upbound/provider-aws-ec2:v2.6.0'),
    secret('team/login'),
    config('team/prod', fromSecret('team/login')),
    vpc('team/network', ON_PROD),
    subnet('team/private', { vpcIdRef: { name: 'network' } }, ON_PROD),
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web', namespace: 'team' } },
  ].map((each) => ({ ...each, metadata: { ...each.metadata, annotations: annotations[each.metadata.name] } }));
}

/** A cluster, and a Release that reaches it through its connection Secret. */
export function hostedRelease() {
  return [
    managed('container.gcp.upbound.io/Cluster', 'team/gke', { writeConnectionSecretToRef: { name: 'kubeconfig' } }),
    config('team/remote', fromSecret('team/kubeconfig'), 'helm.crossplane.io'),
    managed('helm.crossplane.io/Release', 'team/chart', {
      forProvider: { chart: { name: 'app' } },
      providerConfigRef: { kind: 'ProviderConfig', name: 'remote' },
    }),
  ];
}

/** An app of plain ApiObjects, none of them a construct of this library. */
export function appOf(engine: EngineMethod | undefined, manifests, props: AppProps = {}) {
  const app = new App(props);
  if (engine) {
    Delivery[engine](app);
  }
  const chart = new Chart(app, 'chart');
  manifests.forEach((manifest, index) => new ApiObject(chart, `object-${index}`, manifest));
  return app;
}

export function judged(engine: EngineMethod | undefined, manifests) {
  return Synthesis.of(appOf(engine, manifests)).run();
}

/** One annotation of the objects that have it, by name. */
export function annotationsBy(engine: EngineMethod, manifests, key: string) {
  return Object.fromEntries(
    judged(engine, manifests)
      .model.objects.filter((each) => each.annotation(key))
      .map((each) => [each.name, each.annotation(key)]),
  );
}

export const documentsOf = (text: string): any[] => loadAll(text).filter(Boolean);

export function useFolder(): () => string {
  let folder: string;
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'delivery-'));
    jest.spyOn(console, 'warn').mockImplementation(() => {});
  });
  afterEach(() => {
    rmSync(folder, { recursive: true });
    jest.restoreAllMocks();
  });
  return () => folder;
}
