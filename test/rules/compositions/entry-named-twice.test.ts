import {
  BUCKET,
  composition,
  document,
  templating,
  entry,
  patching,
  pipeline,
  studio,
  TOPIC,
  xrd,
} from '../../render/fixtures';
import { ruleTable } from '../table';

ruleTable('entry-named-twice', [
  [
    'one name in a template',
    [xrd(), pipeline([templating(document('a') + document('a', TOPIC))])],
    ['error ignored Composition/studio'],
  ],
  ['two names', [xrd(), composition([entry('a'), entry('b', TOPIC)]), studio()], []],
  [
    'one name',
    [xrd(), composition([entry('a'), entry('a', TOPIC)]), studio()],
    ['error ignored Composition/studio Studio/east Topic/east-<a>'],
  ],
  [
    'a later step replaces it on purpose',
    [xrd(), pipeline([patching([entry('a')]), patching([entry('a', BUCKET)])]), studio()],
    [],
  ],
]);
