import { ApiObject } from 'cdk8s';
import { bucket, chartIn } from './helpers';
import {
  ArgoCdApplication,
  AwsCredentials,
  AwsProviderConfig,
  CrossplaneObject,
  ManagedResource,
  ProviderConfig,
  Usage,
} from '../../src';

test('instanceof tells our classes apart', () => {
  const chart = chartIn('orders');
  new ApiObject(chart, 'plain', { apiVersion: 'v1', kind: 'ConfigMap' });
  new AwsProviderConfig(chart, 'prod', { credentials: AwsCredentials.irsa() });
  bucket(chart, 'receipts').protect('audits');
  const idsOf = (type) =>
    chart.node
      .findAll()
      .filter((each) => each instanceof type)
      .map(({ node }) => node.id);
  expect([ApiObject, CrossplaneObject, ManagedResource, ProviderConfig, Usage, ArgoCdApplication].map(idsOf)).toEqual([
    ['plain', 'prod', 'receipts', 'Protection'],
    ['prod', 'receipts'],
    ['receipts'],
    ['prod'],
    ['Protection'],
    [],
  ]);
});
