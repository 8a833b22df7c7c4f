import { bucket, wave } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('non-text-metadata', [
  ['text', [bucket('a', { externalName: '123', annotations: wave(1), labels: { on: 'true' } })], []],
  ['a number as an external name', [bucket('a', { externalName: 123456789012 })], ['error rejected Bucket/a']],
  ['a boolean label', [bucket('a', { labels: { shared: true } })], ['error rejected Bucket/a']],
  ['a sync wave', [bucket('a', { annotations: { 'argocd.argoproj.io/sync-wave': 1 } })], ['warning rejected Bucket/a']],
]);
