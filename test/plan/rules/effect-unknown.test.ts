import { planTable } from './table';
import { namespace, object, secret } from '../../fixtures';
import { composition, entry, OBSERVE, store, XRD } from '../fixtures';

planTable('effect-unknown', [
  ['a composite without its Composition', [XRD, store()], [XRD], ['warning destroyed Store/store']],
  ['a claim without its XRD', [store({ compositionSelector: {} })], [], ['warning destroyed Store/store']],
  ['an unknown kind', [store()], [], ['note destroyed Store/store']],
  ['an XRD without composites', [XRD], [], ['warning destroyed CompositeResourceDefinition/stores.example.org']],
  [
    'a Configuration',
    [object('pkg.crossplane.io/v1', 'Configuration', 'c')],
    [],
    ['warning destroyed Configuration/c'],
  ],
  ['an empty Namespace', [namespace('ns')], [], ['note destroyed Namespace/ns']],
  [
    'an entry, without composites',
    [composition([entry('a')])],
    [composition([entry('b')])],
    ['warning destroyed Composition/stores'],
  ],
  [
    'an orphaning entry is renamed',
    [composition([entry('a', OBSERVE)]), store()],
    [composition([entry('b', OBSERVE)]), store()],
    ['warning leaked Composition/stores'],
  ],
  [
    'a program changes',
    [composition({ source: 'a' })],
    [composition({ source: 'b' })],
    ['note unprotected Composition/stores'],
  ],
  ['a composite changes', [XRD, store({ size: 1 })], [XRD, store({ size: 2 })], ['note unprotected Store/store']],
  ['a plain object', [secret('ns/s'), object('apps/v1', 'Deployment', 'ns/d')], [], []],
]);
