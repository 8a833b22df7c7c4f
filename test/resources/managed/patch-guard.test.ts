import { JsonPatch } from 'cdk8s';
import { AwsProviderConfig } from '../../../src/providers';
import { Defaults, ManagementPolicy } from '../../../src/resources';
import { bucket, chartIn, legacyBucket } from '../helpers';

const orphan = ManagementPolicy.full({ orphan: true });
const newSpec = JsonPatch.replace('/spec', { forProvider: { region: 'eu-west-1' } });
const newAnnotations = JsonPatch.add('/metadata/annotations', { team: 'orders' });

test.each([
  ['spec.managementPolicies', { managementPolicy: orphan }, newSpec],
  ['spec.managementPolicies', { managementPolicy: ManagementPolicy.observeOnly() }, newSpec],
  [
    'spec.managementPolicies',
    { managementPolicy: ManagementPolicy.paused() },
    JsonPatch.replace('/spec/managementPolicies', null),
  ],
  ['spec.providerConfigRef', { providerConfig: AwsProviderConfig.fromName('prod') }, newSpec],
  ['spec.writeConnectionSecretToRef', { writeConnectionSecretToRef: { name: 'login' } }, newSpec],
  ['metadata.annotations.crossplane.io/external-name', { externalName: 'acme' }, newAnnotations],
  ['metadata.annotations.crossplane.io/paused', { paused: true }, newAnnotations],
])('a patch that drops %s is refused', (field, props, patch) => {
  const resource = bucket(chartIn('orders'), 'receipts', props);
  resource.addJsonPatch(patch);
  expect(() => resource.toJson()).toThrow(`Bucket at chart-0/receipts: a JSON patch removes ${field}, so `);
});

test('the same patches pass where they drop nothing that matters', () => {
  const resource = bucket(chartIn('orders'), 'receipts', { managementPolicy: ManagementPolicy.full() });
  resource.addJsonPatch(newSpec, newAnnotations);
  expect(resource.toJson()).toMatchObject({
    metadata: { annotations: { team: 'orders' } },
    spec: { forProvider: { region: 'eu-west-1' } },
  });
});

test.each([bucket, legacyBucket])('a patch cannot give Delete back to an orphan, even one by default', (create) => {
  const chart = chartIn('orders');
  const resource = create(chart, 'receipts');
  resource.addJsonPatch(JsonPatch.add('/spec/managementPolicies', ['Observe', 'Delete']));
  expect(resource.toJson().spec.managementPolicies).toEqual(['Observe', 'Delete']);
  Defaults.of(chart).apply({ managementPolicy: orphan });
  expect(() => resource.toJson()).toThrow('would be destroyed in spite of orphan');
});

test('a patch may change the list of an orphan if it still keeps the resource', () => {
  const resource = legacyBucket(chartIn('orders'), 'receipts', { managementPolicy: orphan });
  resource.addJsonPatch(JsonPatch.replace('/spec/managementPolicies', ['*']));
  expect(resource.toJson().spec).toEqual({ deletionPolicy: 'Orphan', forProvider: {}, managementPolicies: ['*'] });
});
