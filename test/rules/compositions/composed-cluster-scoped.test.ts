import { object } from '../../fixtures';
import { base, composition, entry, LEGACY_BUCKET, studio, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const composing = (resource) => composition([entry('a', resource)]);

ruleTable('composed-cluster-scoped', [
  ['a namespaced kind', [xrd(), composition([entry('a')]), studio()], []],
  [
    'a legacy kind',
    [xrd(), composing(LEGACY_BUCKET), studio()],
    ['error rejected Composition/studio Studio/east Bucket/east-<a>'],
    's3.aws.m.upbound.io',
  ],
  ['without composites', [xrd(), composing(LEGACY_BUCKET)], ['error rejected Composition/studio']],
  [
    'a Namespace',
    [xrd(), composing(object('v1', 'Namespace', 'n')), studio()],
    ['error rejected Composition/studio Studio/east Namespace/n'],
  ],
  [
    'a provider whose scope only its group suggests',
    [xrd(), composing(base('repo.acme.upbound.io', 'Repo'))],
    ['warning rejected Composition/studio'],
  ],
  ['a provider that follows no convention', [xrd(), composing(base('acme.example.io', 'Repo')), studio()], []],
  ['a cluster-scoped composite', [xrd({}, { scope: 'Cluster' }), composing(LEGACY_BUCKET), studio({}, 'east')], []],
  ['no XRD to tell the scope', [composing(LEGACY_BUCKET), studio()], []],
]);
