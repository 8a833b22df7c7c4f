import { widget } from '../../fixtures';
import { planTable } from '../table';

const sized = (size, body?) => widget('a', { forProvider: { size }, ...body });
const both = (body): [any[], any[]] => [[sized(1, body)], [sized(2, body)]];
const ignored = ['warning ignored Widget/a'];

planTable('update-ignored', [
  ['a plain update', ...both({}), []],
  ['paused', ...both({ managementPolicies: [] }), ignored],
  ['without Update', ...both({ managementPolicies: ['Observe', 'Create'] }), ignored],
  [
    'Flux applies it only once',
    ...both({ annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' } }),
    ignored,
  ],
  ['kapp skips it', ...both({ annotations: { 'kapp.k14s.io/update-strategy': 'skip' } }), ignored],
  ['initProvider', [widget('a', { initProvider: { size: 1 } })], [widget('a', { initProvider: { size: 2 } })], ignored],
  ['a value moves to initProvider', [sized(1)], [widget('a', { initProvider: { size: 1 } })], []],
]);
