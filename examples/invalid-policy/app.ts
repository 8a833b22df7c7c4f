import { ApiObject, App, Chart } from 'cdk8s';
import { Checks } from 'cdk8s-crossplane';

/**
 * This app fails its checks. The API server accepts the list "update and delete it, but never create it", but providers
 * do not. `ManagementPolicy.fromActions` would throw at once. This is a plain ApiObject, so synth catches it.
 *
 * To fix it, use the list that the message suggests.
 */
export function defineApp(): App {
  const app = new App();
  // Any construct of the library switches the checks on. This app has none, so it asks for them.
  Checks.of(app);

  new ApiObject(new Chart(app, 'orders', { namespace: 'orders' }), 'receipts', {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    metadata: { name: 'receipts' },
    spec: { managementPolicies: ['Observe', 'Update', 'Delete'], forProvider: { region: 'eu-west-1' } },
  });
  return app;
}
