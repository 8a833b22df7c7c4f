import { bucket, topic, vpc } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('init-provider-overridden', [
  [
    'without LateInitialize',
    [topic('a', { initProvider: { size: 1 }, managementPolicies: ['Observe', 'Create', 'Update'] })],
    [],
  ],
  [
    'all set in forProvider too',
    [topic('a', { initProvider: { size: 1 }, forProvider: { size: 2 } })],
    ['warning ignored Topic/a'],
    'in forProvider too',
  ],
  [
    'nested',
    [topic('a', { initProvider: { scale: [{ size: 1 }] }, forProvider: { scale: [{ max: 2 }] } })],
    ['warning ignored Topic/a'],
    'initProvider.scale[0].size',
  ],
  [
    'a kind that needs LateInitialize',
    [vpc('a', { initProvider: { cidrBlock: 'x' } })],
    ['warning ignored VPC/a'],
    'write its external name',
  ],
  [
    'in both blocks',
    [
      bucket('b', {
        managementPolicies: ['Observe', 'Create', 'Update'],
        initProvider: { forceDestroy: true },
        forProvider: { forceDestroy: true },
      }),
    ],
    ['warning ignored Bucket/b'],
    'in forProvider too',
  ],
]);
