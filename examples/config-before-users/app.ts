import { App, Chart } from 'cdk8s';
import { AwsCredentials, AwsProviderConfig, ManagedResource } from 'cdk8s-crossplane';

/**
 * This app fails its checks. Argo CD creates the lowest sync wave first and deletes the highest first. The config is in
 * wave 1, so it would be created after the bucket that needs it, and deleted before it.
 *
 * To fix it, remove the wave and call `Delivery.argoCd(app)`, which works out the waves from what each object needs.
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
