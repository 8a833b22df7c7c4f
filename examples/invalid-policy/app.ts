import { ApiObject, App, Chart } from 'cdk8s';
import { Checks } from 'cdk8s-crossplane';

/**
 * Fails: "update and delete it, but never create it" is a list that the API server stores and no provider accepts.
 * `ManagementPolicy.fromActions` would refuse it at once; this plain ApiObject is caught at synth.
 *
 * To fix it, take the set that the message names.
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
