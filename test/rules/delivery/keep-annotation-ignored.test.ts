import { bucket, object, wave } from '../../fixtures';
import { Row, ruleTable } from '../table';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
const POLICY = 'helm.sh/resource-policy';
const logs = (annotations, labels?) => [bucket('logs', { annotations, labels })];
const ERROR = ['error unprotected Bucket/logs'];
const wrong = (key, value, fix): Row => [`${key}: ${value}`, logs({ [key]: value }), ERROR, fix];
const right = (key, value): Row => [`${key}: ${value}`, logs({ [key]: value }), []];

ruleTable('keep-annotation-ignored', [
  right(OPTIONS, 'Prune=false, Delete=false'),
  right(OPTIONS, 'Prune=true,PruneLast=false,Delete=true,Validate=false,Replace=false'),
  right(OPTIONS, 'Prune=confirm'),
  right(PRUNE, 'Disabled'),
  right(PRUNE, 'enabled'),
  right(PRUNE, '${PRUNE}'),
  right(POLICY, 'keep'),
  right('kapp.k14s.io/delete-strategy', ''),
  right('kustomize.toolkit.fluxcd.io/force', 'disabled'),
  wrong(OPTIONS, 'prune=false', `${OPTIONS}: Prune=false`),
  wrong(OPTIONS, 'Validate=false,Delete=False', 'Validate=false,Delete=false'),
  wrong(OPTIONS, 'Prune=false Delete=false', 'Prune=false,Delete=false'),
  wrong(OPTIONS, 'Prune: false', 'Prune=false'),
  wrong('argocd.argoproj.io/sync-option', 'Prune=false', `${OPTIONS}: Prune=false`),
  wrong('argocd.argoproj.io/prune', 'false', `${OPTIONS}: Prune=false`),
  wrong(PRUNE, 'false', `${PRUNE}: disabled`),
  wrong(POLICY, 'retain', `${POLICY}: keep`),
  wrong('helm.io/resource-policy', 'keep', `${POLICY}: keep`),
  wrong('kapp.k14s.io/delete-strategy', 'keep', 'orphan'),
  ['a label that Helm does not read', logs(undefined, { [POLICY]: 'keep' }), ERROR, 'write the annotation'],
  ['a label that Flux reads', logs(undefined, { [PRUNE]: 'disabled' }), []],
  ['kept anyway', logs({ [POLICY]: 'keep' }, { [POLICY]: 'keep' }), ['warning unprotected Bucket/logs']],
  [
    'for another engine',
    logs({ [PRUNE]: 'disabled', 'cdk8s-crossplane/delivery': 'argo-cd' }),
    ['warning unprotected Bucket/logs'],
    'argo-cd does not read',
  ],
  ['a wave that is no whole number', logs(wave('1.5')), ['warning ignored Bucket/logs'], 'treats as 0'],
  [
    'the same beside a hook weight',
    logs({ ...wave('1.5'), 'helm.sh/hook-weight': '3' }),
    ['warning ignored Bucket/logs'],
    'treats as 3',
  ],
  ['nothing to do with Crossplane', [object('v1', 'ConfigMap', 'team/a', { annotations: { [PRUNE]: 'false' } })], []],
]);
