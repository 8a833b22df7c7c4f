import fc from 'fast-check';
import {
  AUTO_READY,
  BUCKET,
  choice,
  claim,
  composition,
  entry,
  environment,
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
  TEXT,
  TO_COMPOSITE,
  TOPIC,
  xrd,
} from './fixtures';
import { runChecks } from '../../src/check/run-checks';
import { modelOf } from '../fixtures';
import { planOf } from '../plan/fixtures';

const FIELDS = {
  size: choice('s', 'l'),
  zones: { type: 'array', items: { type: 'object', properties: { name: TEXT } } },
};
const PATCHES = [
  patch('spec.size', 'spec.forProvider.tags.size', mapped({ s: '1', l: '2' })),
  patch('status.atProvider.arn', 'status.arn', TO_COMPOSITE),
];
const ENTRIES = [
  entry('a', BUCKET, PATCHES),
  entry('b', TOPIC, [patch('status.arn', 'spec.forProvider.tags.arn', REQUIRED)]),
];
const MODERN = [
  xrd(FIELDS, { status: { arn: TEXT } }),
  pipeline([readingEnvironment('e'), patching(ENTRIES), AUTO_READY]),
  environment('e', { a: 1 }),
];
const PLATFORMS = [
  MODERN,
  [...MODERN, studio({ size: 's', crossplane: { compositionSelector: { matchLabels: {} } } })],
  [legacyXrd(FIELDS), legacyComposition([entry('a', LEGACY_BUCKET, PATCHES)]), claim({ size: 'l' })],
  [composition(ENTRIES), studio()],
];
const JUNK = [
  undefined,
  null,
  '',
  'text',
  'constructor',
  '__proto__',
  'a[999999999].b',
  7,
  true,
  [],
  [null],
  ['x'],
  {},
  { name: {} },
];

function pathsIn(value, path: any[] = []): any[][] {
  const below =
    typeof value === 'object' && value ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key])) : [];
  return path.length > 2 ? [path, ...below] : below;
}

/** A correct platform, and the same with junk in one field. */
const damaged = fc.constantFrom(...PLATFORMS).chain((platform) =>
  fc.tuple(fc.constantFrom(...pathsIn(platform)), fc.constantFrom(...JUNK)).map(([path, junk]) => {
    const copy = JSON.parse(JSON.stringify(platform));
    path.slice(0, -1).reduce((value, key) => value[key], copy)[path.at(-1)] = junk;
    return { platform, broken: JSON.parse(JSON.stringify(copy)) };
  }),
);
const RUNS = { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) };

test('junk in any field of an XRD, a Composition or a composite gives findings, and never an exception', () => {
  fc.assert(
    fc.property(damaged, ({ platform, broken }) => {
      const findings = [runChecks(modelOf(broken)), planOf(platform, broken), planOf(broken, platform)].flatMap(
        (result) => result.findings,
      );
      expect(findings.filter(({ rule }) => rule === 'rule-failed')).toEqual([]);
    }),
    RUNS,
  );
});

test('a platform against itself has no change and no finding, whatever is wrong with it', () => {
  fc.assert(
    fc.property(damaged, ({ broken }) => {
      expect(planOf(broken, structuredClone(broken))).toMatchObject({ changes: [], findings: [] });
    }),
    RUNS,
  );
});
