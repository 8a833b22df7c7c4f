import { App, Chart } from 'cdk8s';
import { AwsCredentials, AwsProviderConfig, Checks, ManagedResource, Severity } from 'cdk8s-crossplane';
import * as kplus from 'cdk8s-plus-28';

/**
 * Fails: with its automatic Usage switched off, the config's Secret can be deleted before the bucket, which could then
 * never finish deleting. That is a warning until a teardown is asked for; this app makes it an error.
 *
 * To fix it, drop `automaticUsages: false`, or add Guardrails or a Delivery.
 */
export function defineApp(): App {
  const app = new App();
  Checks.of(app).changeSeverity('credentials-unprotected', Severity.ERROR);

  const chart = new Chart(app, 'orders', { namespace: 'orders' });
  const login = new kplus.Secret(chart, 'aws-login', { metadata: { name: 'aws-login' } });
  new ManagedResource(chart, 'receipts', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    providerConfig: new AwsProviderConfig(chart, 'prod', { credentials: AwsCredentials.fromSecret(login, 'ini'), automaticUsages: false }),
    forProvider: { region: 'eu-west-1' },
  });
  return app;
}
