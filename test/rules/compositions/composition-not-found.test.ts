import { composition, entry, studio, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const STUDIO = composition([entry('a')], { labels: { grade: 'fine' } });
const selecting = (grade) => studio({ crossplane: { compositionSelector: { matchLabels: { grade } } } });
const STUCK = ['warning stuck Studio/east'];

ruleTable('composition-not-found', [
  ['a selector matches', [xrd(), STUDIO, selecting('fine')], []],
  ['a selector matches nothing', [xrd(), STUDIO, selecting('coarse')], STUCK],
  ['a placeholder', [xrd(), STUDIO, selecting('${GRADE}')], []],
  [
    'a misspelled name',
    [xrd(), STUDIO, studio({ crossplane: { compositionRef: { name: 'studo' } } })],
    STUCK,
    'did you mean studio?',
  ],
  [
    'a default that is not here',
    [xrd({}, { defaultCompositionRef: { name: 'other' } }), STUDIO, studio()],
    STUCK,
    'defaultCompositionRef',
  ],
  ['every Composition is kept elsewhere', [xrd(), selecting('coarse')], []],
]);
