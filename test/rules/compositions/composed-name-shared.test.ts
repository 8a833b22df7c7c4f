import { bucket, inFile } from '../../fixtures';
import { BUCKET, composition, entry, patch, studio, xrd } from '../../render/fixtures';
import { ruleTable } from '../table';

const FIXED = [xrd(), composition([entry('a', { ...BUCKET, metadata: { name: 'logs' } })])];
const TWO = [studio(), studio({}, 'pottery/west')];

ruleTable('composed-name-shared', [
  [
    'two composites',
    [...FIXED, ...TWO],
    ['error stuck Composition/studio Studio/east Bucket/logs Studio/west Bucket/logs'],
  ],
  ['one composite', [...FIXED, studio()], []],
  ['samples', FIXED, []],
  ['two namespaces', [...FIXED, studio(), studio({}, 'other/west')], []],
  ['two environments', [...FIXED, inFile('dev/a.yaml', TWO[0]), inFile('prod/a.yaml', TWO[1])], []],
  ['generated names', [xrd(), composition([entry('a')]), ...TWO], []],
  [
    "the composite's name",
    [xrd(), composition([entry('a', BUCKET, [patch('metadata.name', 'metadata.name')])]), ...TWO],
    [],
  ],
  [
    'a declared object',
    [...FIXED, studio(), bucket('pottery/logs')],
    ['warning stuck Composition/studio Studio/east Bucket/logs Bucket/logs'],
  ],
]);
