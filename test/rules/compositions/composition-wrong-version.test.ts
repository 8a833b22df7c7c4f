import { composition, entry, studio, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const [OLD, NEW] = ['v1', 'v2'].map((version) => composition([entry('a')], { name: version, version }));
const V2 = xrd({}, { version: 'v2' });
const STUCK = ['error stuck Composition/v1 CompositeResourceDefinition/studios.example.org'];

ruleTable('composition-wrong-version', [
  ['the referenceable version', [xrd(), OLD], []],
  ['none for the referenceable version', [V2, OLD], STUCK],
  ['one for each version', [V2, OLD, NEW, studio()], []],
  ['a composite names the old one', [V2, OLD, NEW, studio({ crossplane: { compositionRef: { name: 'v1' } } })], STUCK],
  ['no Composition', [V2], []],
]);
