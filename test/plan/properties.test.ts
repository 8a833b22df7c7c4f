import fc from 'fast-check';
import {
  annotated,
  APP,
  approve,
  composition,
  entry,
  gke,
  HELM_CONFIG,
  NO_PRUNE,
  OBSERVE,
  ORPHAN,
  planOf,
  store,
  widget,
  XRD,
} from './fixtures';
import {
  bucket,
  clusterConfig,
  config,
  end,
  fromSecret,
  guard,
  inFile,
  KEEP,
  namespace,
  provider,
  secret,
  subnet,
  usage,
  uses,
  vpc,
  wave,
} from '../fixtures';

const RUNS = { seed: 7, numRuns: 60 };

/** For each object, the ways in which a revision may declare it. */
const CHOICES: any[][] = [
  [namespace('ns')],
  [secret('ns/login'), secret('ns/login', { stringData: { key: 'other' } })],
  [config('default', fromSecret('ns/login')), config('default')],
  [clusterConfig('default', fromSecret('ns/login'))],
  [provider('s3', 'xpkg.crossplane.io/crossplane-contrib/provider-aws-s3:v2')],
  ...['a', 'ns/a', 'ns/b'].map((path) =>
    [{}, OBSERVE, { managementPolicies: KEEP }, { managementPolicies: [] }, { externalName: 'a' }].map((body) =>
      bucket(path, body),
    ),
  ),
  ...['v', 'w'].map((name) => [vpc(name), vpc(name, ORPHAN), vpc(name, { externalName: 'vpc-1' })]),
  ['v', 'w'].map((name) => subnet('s', { vpcIdRef: { name } })),
  [widget('ns/x'), widget('ns/x', { forProvider: { region: 'r' } })],
  [gke(), gke(ORPHAN)],
  [HELM_CONFIG],
  [APP],
  [uses(APP, gke())],
  [usage('keep', { of: end(bucket('a')), reason: 'data' })],
  [XRD],
  [store()],
  [composition([entry('a')]), composition([entry('b')])],
  ...guard('namespace', { apiVersion: 'aws.m.upbound.io/v1beta1' }).map((part) => [part]),
];

const declaration = (choices, folder) =>
  fc
    .tuple(fc.constantFrom(...choices), fc.constantFrom({}, {}, wave(-1), wave(1), NO_PRUNE), fc.constantFrom('a', 'b'))
    .map(([manifest, annotations, file]) => inFile(`${folder}/${file}.yaml`, annotated(manifest, annotations)));
const revisionIn = (folder) =>
  fc
    .tuple(...CHOICES.map((choices) => fc.option(declaration(choices, folder), { freq: 3 })))
    .map((entries) => entries.filter((each) => each !== null));
const revision = fc.oneof(
  revisionIn('dist'),
  fc.tuple(revisionIn('dev'), revisionIn('prod')).map((overlays) => overlays.flat()),
);
const withShuffle = revision.chain((entries) =>
  fc.tuple(fc.constant(entries), fc.shuffledSubarray(entries, { minLength: entries.length })),
);

test('a revision against itself is empty, in whatever order', () => {
  fc.assert(
    fc.property(withShuffle, ([entries, shuffled]) => {
      const { changes, findings } = planOf(entries, structuredClone(shuffled));
      expect({ changes, findings }).toEqual({ changes: [], findings: [] });
    }),
    RUNS,
  );
});

test('the order of files and documents changes nothing', () => {
  const verdictOf = (before, after) =>
    planOf(before, after)
      .findings.map(({ rule, severity, objects }) =>
        JSON.stringify([rule, severity, objects.map((object) => JSON.stringify(object)).sort()]),
      )
      .sort();
  fc.assert(
    fc.property(withShuffle, withShuffle, ([before, shuffledBefore], [after, shuffledAfter]) => {
      expect(planOf(shuffledBefore, shuffledAfter, approve())).toEqual(planOf(before, after, approve()));
      expect(verdictOf(shuffledBefore, shuffledAfter)).toEqual(verdictOf(before, after));
    }),
    RUNS,
  );
});

test('each destruction fails the plan until it is approved, and approving it changes nothing else', () => {
  fc.assert(
    fc.property(revision, revision, (before, after) => {
      const { changes, findings } = planOf(before, after, approve());
      const destructions = findings.filter(({ rule }) => rule === 'unapproved-destruction');
      expect(destructions).toHaveLength(
        changes.filter(({ action, composed }) => action === 'destroy' && !composed).length,
      );
      const approved = planOf(
        before,
        after,
        approve(...destructions.map(({ fix }) => /--approve (\S+)/.exec(fix)?.[1])),
      );
      expect(approved.findings).toEqual(findings.filter((finding) => !destructions.includes(finding)));
    }),
    RUNS,
  );
});
