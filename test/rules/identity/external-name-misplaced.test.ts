import { bucket } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('external-name-misplaced', [
  [
    'in place, and copied to a label',
    [bucket('a', { externalName: 'x', labels: { 'crossplane.io/external-name': 'x' } })],
    [],
  ],
  [
    'other annotations',
    [bucket('a', { annotations: { 'crossplane.io/external-create-failed': 'x', 'example.org/external-name': 'x' } })],
    [],
  ],
  ['a label', [bucket('a', { labels: { 'crossplane.io/external-name': 'x' } })], ['warning wrong-target Bucket/a']],
  [
    'camel case',
    [bucket('a', { annotations: { 'crossplane.io/externalName': 'x' } })],
    ['warning wrong-target Bucket/a'],
  ],
  [
    'a slip in the prefix',
    [bucket('a', { annotations: { 'crosplane.io/external-name': 'x' } })],
    ['warning wrong-target Bucket/a'],
  ],
  ['a metadata field', [bucket('a', { metadata: { externalName: 'x' } })], ['warning wrong-target Bucket/a']],
]);
