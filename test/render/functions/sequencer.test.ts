import { call } from './request';
import { sequencer } from '../../../src/render/functions/sequencer';

const thing = (name: string, ready?: boolean) => ({
  resource: { apiVersion: 'example.org/v1', kind: 'Thing', metadata: { name, namespace: 'team' } },
  ready,
});
const rules = [{ sequence: ['vpc', 'subnet-.*'] }];
const desired = (ready?: boolean) => ({ 'vpc': thing('vpc', ready), 'subnet-a': thing('a'), 'subnet-b': thing('b') });

test('a resource waits until those before it are ready, unless it exists already', () => {
  const response = call(sequencer, { rules }, { desired: desired(), observed: { 'subnet-a': thing('a') } });
  expect(Object.keys(response.desired.resources)).toEqual(['vpc', 'subnet-a']);
  expect(response.withheld['subnet-b'].message).toBe('"subnet-b" is not created until "vpc" is ready');
  expect(call(sequencer, { rules }, { desired: desired(true) }).desired.resources).toEqual(desired(true));
});

test('deletion is ordered by a Usage between observed neighbours', () => {
  const given = { desired: desired(true), observed: { 'vpc': thing('vpc'), 'subnet-a': thing('a') } };
  const { resources } = call(sequencer, { rules, enableDeletionSequencing: true }, given).desired;
  expect(Object.keys(resources)).toEqual(['vpc', 'subnet-a', 'subnet-b', 'subnet-a-vpc-usage']);
  expect(resources['subnet-a-vpc-usage'].resource).toMatchObject({
    apiVersion: 'protection.crossplane.io/v1beta1',
    kind: 'Usage',
    metadata: { name: expect.stringMatching(/^thing-a-thing-vpc-[0-9a-f]{6}-dependency$/), namespace: 'team' },
    spec: { of: { resourceRef: { name: 'vpc' } }, by: { resourceRef: { name: 'a' } } },
  });
});

test('a rule that is both createOnly and deleteOnly is fatal', () => {
  expect(call(sequencer, { rules: [{ createOnly: true, deleteOnly: true }] }).status).toBe('fatal');
});
