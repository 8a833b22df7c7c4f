import { object } from '../../../fixtures';
import { composition, entry, store, XRD } from '../../fixtures';
import { planTable } from '../table';

const [OLD, NEW] = [composition([entry('a')]), composition([entry('a')], 'v2')];
const FUNCTION = object('pkg.crossplane.io/v1', 'Function', 'builder');

planTable('composition-removed', [
  ['renamed', [OLD, store()], [NEW, store()], ['error stuck Composition/stores Store/store']],
  ['one of two goes', [OLD, NEW, store()], [NEW, store()], ['warning stuck Composition/stores Store/store']],
  [
    'the composite names the new one',
    [OLD, store()],
    [NEW, store({ crossplane: { compositionRef: { name: 'v2' } } })],
    [],
  ],
  ['the composite goes too', [OLD, store()], [], []],
  ['renamed, with its composites elsewhere', [XRD, OLD], [XRD, NEW], ['warning stuck Composition/stores']],
  ['its XRD goes too', [XRD, OLD], [], []],
  ['its Function goes', [FUNCTION, OLD], [OLD], ['error stuck Function/builder Composition/stores']],
  ['an unused Function goes', [FUNCTION, OLD], [], []],
]);
