import {
  BUCKET,
  choice,
  composition,
  entry,
  kcl,
  LEGACY_BUCKET,
  legacyComposition,
  legacyXrd,
  mapped,
  patch,
  patching,
  pipeline,
  readingEnvironment,
  REQUIRED,
  studio,
  templating,
  TEXT,
  xrd,
} from '../../render/fixtures';
import { ruleTable } from '../table';

const PATCHES = [patch('spec.size', 'spec.forProvider.tags.size', mapped({ small: 's', large: 'l' }))];
const SIZED = composition([entry('a', BUCKET, PATCHES)]);
const FREE = xrd({ size: TEXT });
const FAILS = ['error stuck Composition/studio Studio/east'];

ruleTable('composition-fails', [
  ['a map has the value', [FREE, SIZED, studio({ size: 'small' })], []],
  ['a map lacks the value', [FREE, SIZED, studio({ size: 'huge' })], FAILS, 'add that value to the map'],
  [
    'two composites',
    [FREE, SIZED, studio({ size: 'huge' }), studio({ size: 'tiny' }, 'pottery/west')],
    [`${FAILS} Studio/west`],
    'the same goes for Studio pottery/west',
  ],
  [
    'in the legacy mode',
    [
      legacyXrd({ size: TEXT }),
      legacyComposition([entry('a', LEGACY_BUCKET, PATCHES)]),
      studio({ size: 'huge' }, 'east'),
    ],
    FAILS,
  ],
  [
    'a template that needs the status which a failed reconcile leaves',
    [FREE, pipeline([templating('{{ $_ := index .observed.composite.resource.status "conditions" }}')]), studio()],
    [],
  ],
  ['a template that fails', [FREE, pipeline([templating('{{ fail "no" }}')]), studio()], FAILS],
  ['a placeholder', [FREE, SIZED, studio({ size: '${SIZE}' })], []],
  ['a sample with an unknown value', [FREE, SIZED], []],
  [
    'a choice of the XRD',
    [xrd({ size: choice('small', 'large', 'huge') }), SIZED],
    ['warning stuck Composition/studio'],
    'when spec.size is "huge"',
  ],
  [
    'an input that no composite can render',
    [FREE, composition([entry('a', BUCKET, [{ type: 'PatchSet', patchSetName: 'none' }])])],
    ['error stuck Composition/studio'],
  ],
  [
    'a patch of what an unseen step makes',
    [FREE, pipeline([kcl('items = []'), patching([{ name: 'a', patches: PATCHES }])]), studio()],
    [],
  ],
  [
    'an environment that is kept elsewhere',
    [
      FREE,
      pipeline([
        readingEnvironment('shared'),
        patching([entry('a')], {
          environment: { patches: [patch('id', 'status.id', { type: 'ToCompositeFieldPath', ...REQUIRED })] },
        }),
      ]),
      studio(),
    ],
    [],
  ],
]);
