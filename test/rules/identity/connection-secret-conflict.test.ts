import { object, secret, topic } from '../../fixtures';
import { ruleTable } from '../table';

const writes = { writeConnectionSecretToRef: { name: 's' } };

ruleTable('connection-secret-conflict', [
  ['two namespaces', [topic('x/a', writes), topic('y/b', writes)], []],
  ['one namespace', [topic('x/a', writes), topic('x/b', writes)], ['error stuck Topic/a Topic/b']],
  [
    'across generations',
    [topic('a', { writeConnectionSecretToRef: { name: 's', namespace: 'x' } }), topic('x/b', writes)],
    ['error stuck Topic/b Topic/a'],
  ],
  ['a declared Secret', [topic('x/a', writes), secret('x/s')], ['error stuck Topic/a Secret/s']],
  [
    'a declared Secret of the right type',
    [topic('x/a', writes), secret('x/s', { type: 'connection.crossplane.io/v1alpha1' })],
    [],
  ],
  [
    'an ExternalSecret',
    [topic('x/a', writes), object('external-secrets.io/v1', 'ExternalSecret', 'x/s')],
    ['error stuck Topic/a ExternalSecret/s'],
  ],
]);
