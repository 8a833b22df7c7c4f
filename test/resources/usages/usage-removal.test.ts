import * as kplus from 'cdk8s-plus-28';
import { AwsCredentials, AwsProviderConfig } from '../../../src/providers';
import { bucket, chartIn, manifestsOf } from '../helpers';

const usagesOf = (chart) => manifestsOf(chart).filter(({ kind }) => kind === 'Usage');

test('allowRemoval takes off only the label that makes a deleted Usage wait for its user', () => {
  const chart = chartIn('orders');
  const usage = bucket(chart, 'a').uses(bucket(chart, 'b'));
  usage.metadata.addLabel('team', 'orders');
  const [before] = usagesOf(chart);
  expect(before.metadata.labels).toEqual({ 'crossplane.io/composite': 'cdk8s-crossplane', 'team': 'orders' });
  usage.allowRemoval();
  expect(usagesOf(chart)).toStrictEqual([{ ...before, metadata: { ...before.metadata, labels: { team: 'orders' } } }]);
});

test('an automatic Usage is released in place, under the same name', () => {
  const chart = chartIn('orders');
  const login = new kplus.Secret(chart, 'login', { metadata: { name: 'login' } });
  const config = new AwsProviderConfig(chart, 'prod', { credentials: AwsCredentials.fromSecret(login, 'ini') });
  const [automatic] = usagesOf(chart);
  config.uses(login).allowRemoval();
  expect(usagesOf(chart)).toEqual([{ ...automatic, metadata: { name: automatic.metadata.name, namespace: 'orders' } }]);
});
