import { composition, entry, studio, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const BOTH = ['a', 'b'].map((name) => composition([entry('a')], { name, labels: { name, cloud: 'aws' } }));
const selecting = (matchLabels) => studio({ crossplane: { compositionSelector: { matchLabels } } });
const RANDOM = ['warning wrong-target Studio/east Composition/a Composition/b'];

ruleTable('composition-ambiguous', [
  ['nothing chooses', [xrd(), ...BOTH, studio()], RANDOM],
  ['a selector matches both', [xrd(), ...BOTH, selecting({ cloud: 'aws' })], RANDOM],
  ['a selector matches one', [xrd(), ...BOTH, selecting({ name: 'a' })], []],
  ['a default', [xrd({}, { defaultCompositionRef: { name: 'b' } }), ...BOTH, studio()], []],
  ['no composite', [xrd(), ...BOTH], []],
]);
