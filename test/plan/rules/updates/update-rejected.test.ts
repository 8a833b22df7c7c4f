import { object, provider } from '../../../fixtures';
import { crd, mapping, queue, text } from '../../../rules/schema/validate';
import { XRD } from '../../fixtures';
import { planTable } from '../table';

const ruled = (schema, rule, more?) => ({ ...schema, 'x-kubernetes-validations': [{ rule, ...more }] });
const fixed = ruled(text, 'self == oldSelf', { message: 'it is immutable' });
const DEFINITION = crd(
  mapping({
    region: fixed,
    tier: { ...fixed, default: 'basic' },
    size: ruled({ type: 'integer' }, 'self >= oldSelf'),
    zones: ruled({ 'type': 'array', 'items': text, 'x-kubernetes-list-type': 'set' }, 'self == oldSelf'),
    disks: {
      'type': 'array',
      'items': mapping({ name: text, type: fixed }),
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    },
  }),
);
const edit = (before, after): [any[], any[]] => [
  [DEFINITION, queue(before)],
  [DEFINITION, queue(after)],
];
const REJECTED = ['error rejected Queue/orders'];
const database = (strategy) =>
  object('postgresql.sql.m.crossplane.io/v1alpha1', 'Database', 'ns/a', { spec: { forProvider: { strategy } } });
const SQL = provider('sql', 'xpkg.crossplane.io/crossplane-contrib/provider-sql:v0.16.0');
const [SSD, HDD] = [
  { name: 'a', type: 'ssd' },
  { name: 'b', type: 'hdd' },
];

planTable('update-rejected', [
  ['an immutable field', ...edit({ region: 'a' }, { region: 'b' }), REJECTED, 'it is immutable'],
  ['set for the first time', ...edit({}, { region: 'b' }), []],
  ['changed from its default', ...edit({}, { tier: 'gold' }), REJECTED],
  ['a placeholder', ...edit({ region: 'a' }, { region: '${REGION}' }), []],
  ['a size that grows', ...edit({ size: 1 }, { size: 2 }), []],
  ['a size that shrinks', ...edit({ size: 2 }, { size: 1 }), REJECTED],
  ['a set in another order', ...edit({ zones: ['a', 'b'] }, { zones: ['b', 'a'] }), []],
  ['entries in another order', ...edit({ disks: [SSD, HDD] }, { disks: [HDD, SSD] }), []],
  ['an entry that changes', ...edit({ disks: [SSD, HDD] }, { disks: [{ ...HDD, type: 'ssd' }] }), REJECTED],
  ['a built-in schema', [database('WAL_LOG')], [database('FILE_COPY')], ['warning rejected Database/a']],
  [
    'a built-in schema that is pinned',
    [SQL, database('WAL_LOG')],
    [SQL, database('FILE_COPY')],
    ['error rejected Database/a'],
  ],
  ['what immutable-field reports', [XRD], [{ ...XRD, spec: { ...XRD.spec, scope: 'Cluster' } }], []],
]);
