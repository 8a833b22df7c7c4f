import { App, AppProps, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { EksCluster } from './eks-cluster';
import { Network } from './network';
import { Providers } from './providers';
import { Storage } from './storage';
import {
  Defaults,
  Delivery,
  Guardrails,
  HelmProviderConfig,
  HelmRelease,
  KubernetesCredentials,
} from 'cdk8s-crossplane';

/** A shop's infrastructure on AWS: a network, a bucket, a database, and an EKS cluster with a Helm release on it. */
export function defineApp(props: AppProps = {}): App {
  const region = 'eu-west-1';
  const app = new App(props);
  Delivery.argoCd(app);
  new Guardrails(new Chart(app, 'guardrails'), 'guardrails');
  const providers = new Providers(app, 'providers');

  const chart = new Chart(app, 'orders', { namespace: 'orders' });
  new kplus.Namespace(chart, 'namespace', { metadata: { name: 'orders' } });
  Defaults.of(chart).apply({ providerConfigs: [providers.aws] });

  const network = new Network(chart, 'network', { region });
  new Storage(chart, 'storage', { region, network });
  const cluster = new EksCluster(chart, 'cluster', { region, network });

  // Synth adds Usages that block the deletion of the cluster and its ClusterAuth while this release exists.
  const release = new HelmRelease(chart, 'podinfo', {
    providerConfig: new HelmProviderConfig(chart, 'orders-cluster', {
      credentials: KubernetesCredentials.fromSecret(cluster.kubeconfig),
    }),
    chart: { repository: 'https://stefanprodan.github.io/podinfo', name: 'podinfo', version: '6.7.1' },
    values: { replicaCount: 2 },
  });
  // The release's pods need the nodes in order to shut down. No manifest shows that, so we have to say it.
  release.uses(cluster.nodes);
  return app;
}
