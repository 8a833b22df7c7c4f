import { bucket, config, fromSecret, inFile, namespace, secret, subnet, vpc, wave } from '../../fixtures';
import { ruleTable } from '../table';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const main = (annotations?) => config('default', fromSecret('system/login'), 'aws.upbound.io', { annotations });
const login = (annotations?) => secret('system/login', { annotations });
const logs = (annotations?) => bucket('logs', { annotations });
const GROUP = { 'kapp.k14s.io/change-group': 'example.org/buckets' };

ruleTable('order-contradicts-graph', [
  ['no waves', [login(), main(), logs()], []],
  ['rising waves', [login(wave(-2)), main(wave(-1)), logs()], []],
  ['a config before its Secret, and both before their users', [login(wave(-1)), main(wave(-2)), logs()], []],
  [
    'a config after its user',
    [main(wave(5)), logs()],
    ['error stuck ProviderConfig/default Bucket/logs'],
    'a wave below 0',
  ],
  [
    'a hook weight is the wave where there is no sync wave',
    [main({ 'helm.sh/hook-weight': '5' }), logs()],
    ['error stuck ProviderConfig/default Bucket/logs'],
    'sync wave 5',
  ],
  [
    'and where the sync wave is unreadable',
    [main({ ...wave('late'), 'helm.sh/hook-weight': '5' }), logs()],
    ['error stuck ProviderConfig/default Bucket/logs'],
  ],
  ['a sync wave of 0 outranks a hook weight', [main({ ...wave(0), 'helm.sh/hook-weight': '5' }), logs()], []],
  ['a user before its config', [main(), logs(wave(-1))], ['error stuck Bucket/logs ProviderConfig/default']],
  [
    'a Secret after the users of its config',
    [login(wave(1)), main(wave(-1)), logs()],
    ['error stuck Secret/login Bucket/logs'],
  ],
  [
    'another folder may be another app',
    [inFile('configs/a.yaml', main(wave(5))), inFile('buckets/a.yaml', logs())],
    [],
  ],
  [
    'a Namespace after what it holds',
    [namespace('team', wave(1)), bucket('team/logs')],
    ['error stuck Namespace/team Bucket/logs'],
  ],
  [
    'a late Namespace that is never deleted',
    [namespace('team', { ...wave(1), [OPTIONS]: 'Delete=false' }), bucket('team/logs')],
    [],
  ],
  [
    'a referenced resource in a later wave',
    [vpc('net', { annotations: wave(2) }), subnet('a', { vpcIdRef: { name: 'net' } })],
    ['warning stuck VPC/net Subnet/a'],
  ],
  [
    'PruneLast on the resource',
    [main(wave(-1)), logs({ [OPTIONS]: 'PruneLast=true' })],
    ['warning stuck Bucket/logs ProviderConfig/default'],
    'move PruneLast',
  ],
  ['waves under another engine', [main({ ...wave(5), 'cdk8s-crossplane/delivery': 'flux' }), logs()], []],
  ...['delete before deleting', 'upsert after upserting'].map((rule): any => [
    `kapp: ${rule} the users`,
    [main({ 'kapp.k14s.io/change-rule': `${rule} example.org/buckets` }), logs(GROUP)],
    ['error stuck ProviderConfig/default Bucket/logs'],
  ]),
  [
    'kapp: the right way round',
    [main({ 'kapp.k14s.io/change-rule': 'delete after deleting example.org/buckets' }), logs(GROUP)],
    [],
  ],
]);
