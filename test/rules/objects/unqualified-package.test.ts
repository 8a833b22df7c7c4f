import { provider } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('unqualified-package', [
  [
    'a tag, a digest, a placeholder',
    [provider('a', 'a.io:5000/x/p:v1'), provider('b', 'a.io/p@sha256:ab'), provider('c', '${REGISTRY}/p:v1')],
    [],
  ],
  [
    'no host',
    [provider('a', 'crossplane-contrib/provider-helm:v1')],
    ['warning rejected Provider/a'],
    'a registry host',
  ],
  ['no tag', [provider('a', 'a.io/x/p')], ['warning rejected Provider/a'], 'a tag or digest'],
]);
