import { planTable } from './table';
import { bucket, KEEP, namespace, vpc } from '../../fixtures';
import { OBSERVE, ORPHAN } from '../fixtures';

const network = (path, body?) =>
  vpc(path, { forProvider: { cidrBlock: '10.0.0.0/16' }, managementPolicies: KEEP, ...body });

planTable('orphan-recreated', [
  ['renamed without its id', [network('a')], [network('b')], ['warning leaked VPC/b VPC/a']],
  ['moved to the other generation', [network('a')], [network('ns/a')], ['error leaked VPC/a VPC/a']],
  [
    'moved by way of an observer without the id',
    [network('a'), network('ns/a', OBSERVE)],
    [network('ns/a', OBSERVE)],
    ['error leaked VPC/a VPC/a'],
  ],
  [
    'its twin is created while it is orphaned',
    [vpc('a')],
    [network('a'), network('ns/a')],
    ['error leaked VPC/a VPC/a'],
  ],
  ['its namesake has long had a resource of its own', [network('a'), network('ns/a')], [network('ns/a')], []],
  ['moved with its id', [network('a')], [network('ns/a', { externalName: 'vpc-1' })], []],
  [
    'its known id is left out',
    [network('a', { externalName: 'vpc-1' })],
    [network('b')],
    ['warning leaked VPC/b VPC/a'],
    'external-name: vpc-1',
  ],
  ['two that cannot be told apart', [network('a')], [network('b'), network('c')], ['warning leaked VPC/b VPC/c VPC/a']],
  [
    'a default name follows the rename',
    [bucket('a', ORPHAN)],
    [bucket('b')],
    ['warning leaked Bucket/b Bucket/a'],
    'external-name: a',
  ],
  [
    'deleted with its Namespace and applied again',
    [namespace('ns'), network('ns/a')],
    [network('ns/a')],
    ['warning leaked VPC/a VPC/a'],
  ],
  ['with an id', [network('a')], [network('b', { externalName: 'vpc-1' })], []],
  ['with its name', [bucket('a', ORPHAN)], [bucket('b', { externalName: 'a' })], []],
  ['the old one is destroyed', [vpc('a')], [vpc('b')], []],
  ['something else is new', [bucket('a', ORPHAN)], [bucket('b', { forProvider: { region: 'us-east-1' } })], []],
]);
