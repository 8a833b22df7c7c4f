import { bucket, config, end, fromSecret, object, usage, uses, wave } from '../../fixtures';
import { annotationsBy, hostedRelease, judged, ON_PROD, platform } from '../helpers';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const SKIP = 'SkipDryRunOnMissingResource=true';
const waves = (manifests) => annotationsBy('argoCd', manifests, 'argocd.argoproj.io/sync-wave');
const options = (manifests) => annotationsBy('argoCd', manifests, OPTIONS);
const named = (values, option) =>
  Object.keys(values)
    .filter((name) => values[name].split(',').includes(option))
    .sort();
const [POLICY] = platform().map(({ metadata }) => metadata.name);

test('waves come in fixed bands, before ordinary objects', () => {
  expect(waves(platform())).toEqual({
    [POLICY]: '-150',
    binding: '-150',
    team: '-140',
    login: '-130',
    ec2: '-120',
    prod: '-110',
    network: '-100',
    private: '-99',
  });
});

test('what resources need is pruned last, and what that needs is never pruned', () => {
  expect(options(platform())).toEqual({
    [POLICY]: 'Prune=false',
    binding: 'Prune=false',
    ec2: 'Prune=false',
    team: 'PruneLast=true',
    login: 'PruneLast=true',
    prod: `PruneLast=true,${SKIP}`,
    network: SKIP,
    private: SKIP,
  });
});

test('a config on a connection Secret comes between the cluster and its users', () => {
  expect(waves(hostedRelease())).toEqual({ gke: '-100', remote: '-99', chart: '-98' });
  expect(options(hostedRelease()).gke).toBe(SKIP);
});

test('the ExternalSecret behind a config is treated as its Secret, and any other is left alone', () => {
  const withStore = (name) => [
    object('external-secrets.io/v1', 'ExternalSecret', `team/${name}`, {
      spec: { secretStoreRef: { kind: 'ClusterSecretStore', name: `${name}-store` } },
    }),
    object('external-secrets.io/v1', 'ClusterSecretStore', `${name}-store`),
  ];
  const manifests = [...withStore('login'), ...withStore('unrelated'), config('team/prod', fromSecret('team/login'))];
  expect(waves(manifests)).toEqual({ 'login-store': '-130', 'login': '-130', 'prod': '-110' });
  expect(named(options(manifests), 'PruneLast=true')).toEqual(['login', 'prod']);
});

test.each(['Prune=false', 'Delete=false'])('%s on a resource spreads to all it needs', (option) => {
  const expected = [POLICY, 'binding', 'ec2', 'login', 'network', 'private', 'prod', 'team'].sort();
  expect(
    named(options([...platform({ private: { [OPTIONS]: option } }), bucket('team/other', ON_PROD)]), option),
  ).toEqual(expected);
});

test('written options are merged, and win', () => {
  const result = options(
    platform({ team: { [OPTIONS]: 'ServerSideApply=true' }, ec2: { [OPTIONS]: 'Prune=confirm' } }),
  );
  expect([result.team, result.ec2]).toEqual(['ServerSideApply=true,PruneLast=true', 'Prune=confirm']);
});

test('resources follow a resource with a written wave', () => {
  expect(waves(platform({ network: wave(3) }))).toMatchObject({ prod: '-110', network: '3', private: '4' });
});

test('a written wave that puts a config after its users is kept, and is an error', () => {
  expect(waves(platform({ prod: wave(5) }))).toMatchObject({ prod: '5', network: '-100' });
  const errors = judged('argoCd', platform({ prod: wave(5) })).findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ rule }) => rule)).toEqual(['order-contradicts-graph']);
});

test('an ordering Usage shares the wave of its user', () => {
  const [first, second] = [bucket('team/first'), bucket('team/second')];
  expect(waves([first, second, uses(second, first)])).toEqual({
    'first': '-100',
    'second': '-99',
    'second-first': '-99',
  });
});

test('a protecting Usage outlasts the prune of its resource, and both outlast the Application', () => {
  const receipts = bucket('team/receipts');
  expect(options([receipts, usage('team/keep', { of: end(receipts), reason: 'audits' })])).toEqual({
    receipts: `Delete=false,${SKIP}`,
    keep: 'PruneLast=true,Delete=false',
  });
});

test('a hook keeps its own place', () => {
  expect(
    waves([object('v1', 'ServiceAccount', 'team/migrate', { annotations: { 'helm.sh/hook': 'pre-install' } })]),
  ).toEqual({});
});

test("a hook weight counts as a written wave, but not a hook's own", () => {
  const wavesWith = (annotations) =>
    annotationsBy('argoCd', platform({ network: annotations }), 'argocd.argoproj.io/sync-wave');
  expect(wavesWith({ 'helm.sh/hook-weight': '5' })).toMatchObject({ network: '5', private: '6' });
  expect(wavesWith({ 'helm.sh/hook-weight': '5', 'helm.sh/hook': 'pre-install' }).private).toBe(wavesWith({}).private);
});
