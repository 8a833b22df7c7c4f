import { composition, entry, LEGACY_BUCKET, legacyComposition, legacyXrd, studio } from '../../../render/fixtures';
import { planTable } from '../table';

const REST = [legacyXrd(), studio({}, 'east')];
const [UNNAMED, NAMED] = [[entry(undefined, LEGACY_BUCKET)], [entry('resource-0', LEGACY_BUCKET)]];

planTable('entries-unnamed', [
  [
    'unnamed entries become a pipeline',
    [...REST, legacyComposition(UNNAMED)],
    [...REST, composition(NAMED)],
    ['error stuck Composition/studio Studio/east'],
  ],
  [
    'without composites',
    [REST[0], legacyComposition(UNNAMED)],
    [REST[0], composition(NAMED)],
    ['error stuck Composition/studio'],
  ],
  ['they are named first', [...REST, legacyComposition(UNNAMED)], [...REST, legacyComposition(NAMED)], []],
  ['named entries become a pipeline', [...REST, legacyComposition(NAMED)], [...REST, composition(NAMED)], []],
]);
