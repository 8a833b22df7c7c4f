import { App, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { AwsCredentials, AwsProviderConfig, ManagedResource } from 'cdk8s-crossplane';

/**
 * Fails: the Namespace would be deleted together with the bucket in it. The provider cannot work in a terminating
 * namespace, so both would hang and the real bucket would stay.
 *
 * To fix it, add `new Guardrails(new Chart(app, 'guardrails'), 'guardrails')` or `Delivery.argoCd(app)`.
 */
export function defineApp(): App {
  const app = new App();
  const chart = new Chart(app, 'orders', { namespace: 'orders' });
  new kplus.Namespace(chart, 'namespace', { metadata: { name: 'orders' } });

  new ManagedResource(chart, 'receipts', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    providerConfig: new AwsProviderConfig(chart, 'prod', { credentials: AwsCredentials.irsa() }),
    forProvider: { region: 'eu-west-1' },
  });
  return app;
}
