import { KEEP } from '../../../fixtures';
import {
  base,
  BUCKET,
  composition,
  entry,
  LEGACY_BUCKET,
  legacyComposition,
  legacyXrd,
  studio,
  TOPIC,
  xrd,
} from '../../../render/fixtures';
import { planTable } from '../table';

const modern = (...entries) => [xrd(), composition(entries), studio()];
const unnamed = (...bases) => [
  legacyXrd(),
  legacyComposition(bases.map((each) => entry(undefined, each))),
  studio({}, 'east'),
];
const LEGACY_TOPIC = base('sns.aws.upbound.io', 'Topic');
const KEPT = base('s3.aws.m.upbound.io', 'Bucket', { managementPolicies: KEEP });

planTable('entry-left-behind', [
  [
    'another kind',
    modern(entry('a')),
    modern(entry('a', TOPIC)),
    ['error leaked Composition/studio Studio/east Topic/east-<a>'],
  ],
  [
    'another kind, without composites',
    modern(entry('a')).slice(0, 2),
    modern(entry('a', TOPIC)).slice(0, 2),
    ['error leaked Composition/studio'],
  ],
  [
    'another version',
    modern(entry('a')),
    modern(entry('a', { ...BUCKET, apiVersion: 's3.aws.m.upbound.io/v1beta2' })),
    [],
  ],
  [
    'the last unnamed entry goes',
    unnamed(LEGACY_BUCKET, LEGACY_TOPIC),
    unnamed(LEGACY_BUCKET),
    ['error leaked Composition/studio Studio/east'],
  ],
  [
    'unnamed entries shift',
    unnamed(LEGACY_BUCKET, LEGACY_TOPIC),
    unnamed(LEGACY_TOPIC),
    ['error stuck Composition/studio Studio/east'],
  ],
  ['an unnamed entry is appended', unnamed(LEGACY_BUCKET), unnamed(LEGACY_BUCKET, LEGACY_TOPIC), []],
  [
    'an orphaning entry is renamed',
    modern(entry('a', KEPT)),
    modern(entry('b', KEPT)),
    ['warning leaked Composition/studio Studio/east Bucket/east-<b>'],
  ],
]);
