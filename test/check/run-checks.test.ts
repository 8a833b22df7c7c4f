import fc from 'fast-check';
import { runChecks } from '../../src/check/run-checks';
import { RULES } from '../../src/rules';
import {
  bucket,
  clusterConfig,
  config,
  end,
  fromSecret,
  inFile,
  modelOf,
  namespace,
  provider,
  secret,
  subnet,
  usage,
  vpc,
} from '../fixtures';

const ACKNOWLEDGED = { 'cdk8s-crossplane/acknowledge.namespace-deadlock': 'our runbook' };
const check = (manifests, settings?) => runChecks(modelOf([clusterConfig('default'), ...manifests]), settings);
const summary = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe('an acknowledging annotation', () => {
  test('on the first object sets the finding aside, with its reason', () => {
    const { findings, acknowledged } = check([namespace('n', ACKNOWLEDGED), bucket('n/a')]);
    expect(findings).toEqual([]);
    expect(acknowledged).toMatchObject([{ rule: 'namespace-deadlock', reason: 'our runbook' }]);
  });

  test('on one resource does not speak for its neighbours', () => {
    const marked = bucket('n/a', { annotations: ACKNOWLEDGED });
    expect(summary(check([namespace('n'), marked]))).toEqual([]);
    expect(summary(check([namespace('n'), marked, bucket('n/b')]))).toEqual(['warning namespace-deadlock']);
  });

  test('without a reason does not count', () => {
    expect(
      summary(check([namespace('n', { 'cdk8s-crossplane/acknowledge.namespace-deadlock': ' ' }), bucket('n/a')])),
    ).toEqual(['warning namespace-deadlock']);
  });

  test('that matches nothing is reported', () => {
    expect(summary(check([namespace('n', ACKNOWLEDGED)]))).toEqual(['warning unused-acknowledgement']);
  });
});

test('a severity annotation outranks the settings', () => {
  const settings = { severities: { 'namespace-deadlock': 'off' } };
  expect(summary(check([namespace('n'), bucket('n/a')], settings))).toEqual([]);
  expect(
    summary(
      check([namespace('n', { 'cdk8s-crossplane/severity.namespace-deadlock': 'error' }), bucket('n/a')], settings),
    ),
  ).toEqual(['error namespace-deadlock']);
});

test("a fault in the second overlay's copy of an object is found", () => {
  const { findings } = check([
    inFile('dev/a.yaml', bucket('n/a')),
    inFile('prod/a.yaml', bucket('n/a', { managementPolicies: ['Delete'] })),
  ]);
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
    { rule: 'rejected-policy-set', objects: [{ file: 'prod/a.yaml' }] },
  ]);
});

test('a rule that throws is an error, and the others still run', () => {
  const broken = {
    id: 'broken',
    severity: 'note',
    summary: '',
    check() {
      throw new Error('oops');
    },
  } as const;
  const result = runChecks(modelOf([clusterConfig('default'), namespace('n'), bucket('n/a')]), {}, [broken, ...RULES]);
  expect(summary(result)).toEqual(['error rule-failed', 'warning namespace-deadlock']);
});

test("no rule fails, or quotes a Secret's value, whatever a field holds", () => {
  const sample = [
    namespace('n'),
    secret('n/s'),
    config('n/p', fromSecret('n/s', 'other')),
    provider('s3', 'example.com/x/provider-aws-s3:v1'),
    vpc('n/v', {
      labels: { a: 'b' },
      externalName: 'vpc-1',
      managementPolicies: ['Observe'],
      providerConfigRef: { kind: 'ProviderConfig', name: 'p' },
    }),
    subnet(
      'n/a',
      { vpcIdRef: { name: 'v' } },
      { initProvider: { vpcIdSelector: { matchLabels: { a: 'b' } } }, writeConnectionSecretToRef: { name: 's' } },
    ),
    usage('n/u', {
      of: end(vpc('n/v')),
      by: { apiVersion: 'v1', kind: 'Secret', resourceSelector: { matchLabels: {} } },
    }),
  ];
  const pathsOf = (value, path) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])])
      : [];
  const paths = pathsOf(sample, []).filter(
    (path) => path.length > 2 || (path.length === 2 && !['apiVersion', 'kind'].includes(path[1])),
  );
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, '', [], {}, [null], '${X}', 'constructor', { toString: 1 }, [{ toString: 1 }]),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...paths), junk), { minLength: 1, maxLength: 3 }), (edits) => {
      const manifests = JSON.parse(JSON.stringify(sample));
      for (const [path, value] of edits) {
        const parent = path.slice(0, -1).reduce((node, key) => node?.[key], manifests);
        if (parent && typeof parent === 'object') {
          parent[path.at(-1)] = structuredClone(value);
        }
      }
      const { findings } = runChecks(modelOf(manifests));
      expect(findings.filter(({ rule }) => rule === 'rule-failed')).toEqual([]);
      expect(JSON.stringify(findings)).not.toContain('hunter2');
    }),
    { seed: 1, numRuns: 600 },
  );
});
