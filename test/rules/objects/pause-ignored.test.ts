import { bucket } from '../../fixtures';
import { ruleTable } from '../table';

const KEY = 'crossplane.io/paused';

ruleTable('pause-ignored', [
  [
    'exact values',
    [bucket('a', { annotations: { [KEY]: 'true' } }), bucket('b', { annotations: { [KEY]: 'false' } })],
    [],
  ],
  ['another spelling', [bucket('a', { annotations: { [KEY]: 'True' } })], ['warning ignored Bucket/a']],
  ['unquoted', [bucket('a', { annotations: { [KEY]: true } })], ['warning ignored Bucket/a']],
  ['a label', [bucket('a', { labels: { [KEY]: 'true' } })], ['warning ignored Bucket/a']],
]);
