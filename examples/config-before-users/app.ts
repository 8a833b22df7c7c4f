import { App, Chart } from 'cdk8s';
import { AwsCredentials, AwsProviderConfig, ManagedResource } from 'cdk8s-crossplane';

/**
 * Fails: Argo CD creates the lowest sync wave first and deletes the highest first. With this wave on it, the config
 * would come after the bucket that needs it, and go before it.
 *
 * To fix it, remove the wave and call `Delivery.argoCd(app)`, which numbers the waves from the graph.
 */
export function defineApp(): App {
  const app = new App();
  const chart = new Chart(app, 'orders', { namespace: 'orders' });
  const providerConfig = new AwsProviderConfig(chart, 'prod', {
    metadata: { annotations: { 'argocd.argoproj.io/sync-wave': '1' } },
    credentials: AwsCredentials.irsa(),
  });

  new ManagedResource(chart, 'receipts', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    providerConfig,
    forProvider: { region: 'eu-west-1' },
  });
  return app;
}
