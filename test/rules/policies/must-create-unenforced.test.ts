import { bucket, guard } from '../../fixtures';
import { ruleTable } from '../table';

const labels = { 'cdk8s-crossplane/must-create': 'true' };
const gated = bucket('n/a', { labels });

ruleTable('must-create-unenforced', [
  ['no gate', [gated], ['warning adopted Bucket/a']],
  ['the gate', [gated, guard('must-create')], []],
  ['a policy without its binding', [gated, guard('must-create')[0]], ['warning adopted Bucket/a']],
  [
    'a binding that only warns',
    [gated, guard('must-create', undefined, { validationActions: ['Warn'] })],
    ['warning adopted Bucket/a'],
  ],
  [
    'assumed',
    [bucket('n/a', { labels, annotations: { 'cdk8s-crossplane/assume-guardrails': 'namespace, must-create' } })],
    [],
  ],
  [
    'another guard assumed',
    [bucket('n/a', { labels, annotations: { 'cdk8s-crossplane/assume-guardrails': 'namespace' } })],
    ['warning adopted Bucket/a'],
  ],
]);
