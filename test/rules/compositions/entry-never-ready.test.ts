import { object } from '../../fixtures';
import {
  ALWAYS_READY,
  AUTO_READY,
  BUCKET,
  composition,
  patch,
  REQUIRED,
  TEXT,
  document,
  templating,
  entry,
  kcl,
  patching,
  pipeline,
  studio,
  xrd,
} from '../../render/fixtures';
import { ruleTable } from '../table';

const CONFIG = { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'ProviderConfig', spec: {} };
const DEPLOYMENT = object('apps/v1', 'Deployment', 'web');
const NEEDS_TIER = [
  xrd({ tier: TEXT }),
  composition([entry('a', BUCKET, [patch('spec.tier', 'spec.forProvider.tags.tier', REQUIRED)])]),
];
const stuck = (what) => [`warning stuck Composition/studio Studio/east ${what}`];

ruleTable('entry-never-ready', [
  [
    'a template',
    [xrd(), pipeline([templating(document('a'))]), studio()],
    stuck('Bucket/east-<a>'),
    'function-auto-ready',
  ],
  ['a template, with auto-ready', [xrd(), pipeline([templating(document('a')), AUTO_READY]), studio()], []],
  ['a required value is there', [...NEEDS_TIER, studio({ tier: 'a' })], []],
  [
    'a required value never comes',
    [...NEEDS_TIER, studio()],
    ['warning stuck Composition/studio Studio/east'],
    'requires spec.tier',
  ],
  ['a sample leaves a required value out', NEEDS_TIER, []],
  ['a managed resource', [xrd(), composition([entry('a')]), studio()], []],
  [
    'a provider config',
    [xrd(), composition([entry('a', CONFIG)]), studio()],
    stuck('ProviderConfig/east-<a>'),
    'type: None',
  ],
  [
    'a provider config, with auto-ready',
    [xrd(), pipeline([patching([entry('a', CONFIG)]), AUTO_READY]), studio()],
    stuck('ProviderConfig/east-<a>'),
  ],
  [
    'a provider config that needs no check',
    [xrd(), composition([entry('a', CONFIG, undefined, ALWAYS_READY)]), studio()],
    [],
  ],
  ['a Deployment', [xrd(), composition([entry('a', DEPLOYMENT)]), studio()], stuck('Deployment/web')],
  ['a Deployment, with auto-ready', [xrd(), pipeline([patching([entry('a', DEPLOYMENT)]), AUTO_READY]), studio()], []],
  [
    'an unseen step may call it ready',
    [xrd(), pipeline([patching([entry('a', CONFIG)]), kcl('items = []')]), studio()],
    [],
  ],
]);
