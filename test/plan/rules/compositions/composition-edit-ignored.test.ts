import { BUCKET, composition, entry, studio, xrd } from '../../../render/fixtures';
import { planTable } from '../table';

const BOTH = [xrd(), ...['a', 'b'].map((name) => composition([entry('a')], { name, labels: { name } }))];
const selecting = (name, more = {}) =>
  studio({ crossplane: { compositionSelector: { matchLabels: { name } }, ...more } });
const named = (name) => [xrd(), composition([entry('a', { ...BUCKET, metadata: { name } })]), studio()];
const MANUAL = studio({ crossplane: { compositionUpdatePolicy: 'Manual' } });

planTable('composition-edit-ignored', [
  [
    'a new selector',
    [...BOTH, selecting('a')],
    [...BOTH, selecting('b')],
    ['warning ignored Studio/east Composition/b'],
    'stays on Composition a',
  ],
  [
    'a new selector and a reference',
    [...BOTH, selecting('a')],
    [...BOTH, selecting('b', { compositionRef: { name: 'b' } })],
    [],
  ],
  ['a second Composition', [...BOTH.slice(0, 2), studio()], [...BOTH, studio()], []],
  ['a new name', named('old'), named('new'), ['warning ignored Composition/studio Studio/east Bucket/old']],
  [
    'a pinned composite',
    [xrd(), composition([entry('a')]), MANUAL],
    [xrd(), composition([entry('b')]), MANUAL],
    ['note ignored Composition/studio Studio/east'],
    'Manual',
  ],
]);
