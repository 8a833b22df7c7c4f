import { bucket, KEEP, secret } from '../../fixtures';
import { ruleTable } from '../table';

const options = (value) => ({ annotations: { 'argocd.argoproj.io/sync-options': value } });
const FORCE = { 'kustomize.toolkit.fluxcd.io/force': 'Enabled' };
const DESTROYED = ['error destroyed Bucket/logs'];

ruleTable('forced-recreation', [
  [
    'Force and Replace',
    [bucket('logs', options('Force=true, Replace=true'))],
    DESTROYED,
    'remove Force=true and Replace=true',
  ],
  ['Force', [bucket('logs', options('Force=true'))], DESTROYED],
  ['Replace', [bucket('logs', options('Replace=true'))], ['error leaked Bucket/logs']],
  [
    'Force on an orphan',
    [bucket('logs', { ...options('Force=true'), managementPolicies: KEEP })],
    ['error leaked Bucket/logs'],
  ],
  ['Flux force, as an annotation', [bucket('logs', { annotations: FORCE })], DESTROYED],
  ['Flux force, as a label', [bucket('logs', { labels: FORCE })], DESTROYED],
  [
    'a kapp update strategy',
    [bucket('logs', { annotations: { 'kapp.k14s.io/update-strategy': 'fallback-on-replace' } })],
    DESTROYED,
  ],
  ['a hook', [bucket('logs', { annotations: { 'helm.sh/hook': 'pre-upgrade' } })], DESTROYED, 'is a hook'],
  ['a skipped object', [bucket('logs', { annotations: { 'argocd.argoproj.io/hook': 'Skip' } })], []],
  ['other options', [bucket('logs', options('Replace=false,ServerSideApply=true'))], []],
  ['not a resource', [secret('team/login', options('Force=true,Replace=true'))], []],
  [
    'an engine that does not deliver it',
    [bucket('logs', { annotations: { ...FORCE, 'cdk8s-crossplane/delivery': 'helm' } })],
    [],
  ],
  [
    'a versioned resource',
    [bucket('a', { annotations: { 'kapp.k14s.io/versioned': '' } })],
    ['error destroyed Bucket/a'],
  ],
]);
