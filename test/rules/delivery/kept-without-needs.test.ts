import { bucket, config, fromSecret, guard, inFile, namespace, secret, uses } from '../../fixtures';
import { ruleTable } from '../table';

const KEPT = { 'helm.sh/resource-policy': 'keep' };
const options = (value) => ({ 'argocd.argoproj.io/sync-options': value });
const main = (annotations?) => config('default', fromSecret('system/login'), 'aws.upbound.io', { annotations });
const logs = (annotations?) => bucket('logs', { annotations });
const inTeam = bucket('team/logs', { annotations: KEPT });

ruleTable('kept-without-needs', [
  ['nothing kept', [main(), logs()], []],
  ['everything kept', [secret('system/login', { annotations: KEPT }), main(KEPT), logs(KEPT)], []],
  ['the config goes', [main(), logs(KEPT)], ['warning stuck ProviderConfig/default Bucket/logs']],
  ['the Secret goes', [secret('system/login'), main(KEPT), logs(KEPT)], ['warning stuck Secret/login Bucket/logs']],
  [
    'the Namespace goes',
    [namespace('team'), inTeam],
    ['warning unprotected Namespace/team Bucket/logs'],
    'deletes what was kept as well',
  ],
  [
    'the Namespace of a kept Secret goes',
    [namespace('system'), secret('system/login', { annotations: KEPT })],
    ['warning unprotected Namespace/system Secret/login'],
  ],
  [
    'kept on one occasion only',
    [main(options('Delete=false')), logs(options('Prune=false,Delete=false'))],
    ['warning stuck ProviderConfig/default Bucket/logs'],
    'in a prune',
  ],
  [
    'a guard refuses',
    [
      namespace('team'),
      inTeam,
      ...guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ProviderConfigUsage' }),
    ],
    [],
  ],
  ['a Usage refuses', [inTeam, bucket('team/base'), uses(inTeam, bucket('team/base'))], []],
  ['another folder may be another app', [inFile('configs/a.yaml', main()), inFile('buckets/a.yaml', logs(KEPT))], []],
]);
