import { planTable } from './table';
import { namespace, object, secret } from '../../fixtures';
import { store, XRD } from '../fixtures';

planTable('effect-unknown', [
  ['an unknown kind', [store()], [], ['note destroyed Store/store'], 'crossplane resource trace'],
  ['an XRD without composites', [XRD], [], ['warning destroyed CompositeResourceDefinition/stores.example.org']],
  [
    'a Configuration',
    [object('pkg.crossplane.io/v1', 'Configuration', 'c')],
    [],
    ['warning destroyed Configuration/c'],
  ],
  ['an empty Namespace', [namespace('ns')], [], ['note destroyed Namespace/ns']],
  ['a plain object', [secret('ns/s'), object('apps/v1', 'Deployment', 'ns/d')], [], []],
]);
