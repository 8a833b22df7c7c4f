import { ApiObject, App, Chart } from 'cdk8s';
import { Checks, Severity } from '../../../src';
import { runChecks } from '../../../src/check/run-checks';
import { objectOf } from '../../../src/model/classify';
import { whenDeleted } from '../../../src/model/deletion/deletion';
import { bucket, KEEP, managed, modelOf, object, release, secret, subnet } from '../../fixtures';
import { planOf } from '../../plan/fixtures';
import { graphOf } from '../../report/graph/fixtures';

const PAUSED = { annotations: { 'crossplane.io/paused': 'true' } };
const clusterAuth = (body?) => managed('eks.aws.upbound.io/ClusterAuth', 'n/a', body);

test.each([
  // title, manifest, fate, destroys, connects, needsConfig
  ['a managed resource', bucket('a'), 'destroyed', true, true, true],
  ['a legacy orphan', bucket('a', { deletionPolicy: 'Orphan' }), 'kept', false, false, true],
  ['Orphan on a namespaced kind', bucket('n/a', { deletionPolicy: 'Orphan' }), 'destroyed', true, true, true],
  ['an orphaned Release', release('a', { managementPolicies: KEEP }), 'kept', false, false, false],
  ['a paused resource', bucket('a', PAUSED), 'stuck', true, true, true],
  ['a paused orphan', bucket('a', { ...PAUSED, managementPolicies: KEEP }), 'stuck', false, true, true],
  ['rejected policies', bucket('a', { managementPolicies: ['Delete'] }), 'stuck', true, true, true],
  ['a placeholder for the policies', bucket('a', { managementPolicies: ['${P}'] }), 'unknown', true, true, true],
  ['a placeholder for deletionPolicy', bucket('a', { deletionPolicy: '${P}' }), 'unknown', true, true, true],
  ['a ClusterAuth', clusterAuth(), undefined, false, true, true],
  ['an orphaned ClusterAuth', clusterAuth({ managementPolicies: KEEP }), undefined, false, false, true],
  ['a paused ClusterAuth', clusterAuth(PAUSED), 'stuck', false, true, true],
  ["another provider's ClusterAuth", managed('k8s.acme.io/ClusterAuth', 'a'), 'destroyed', true, true, true],
  ['a Secret', secret('n/a'), undefined, false, false, false],
])('deleting %s', (_title, manifest, fate, destroys, connects, needsConfig) => {
  expect(whenDeleted(objectOf(manifest))).toMatchObject({ fate, destroys, connects, needsConfig });
});

test('a resource that is only named may be destroyed', () => {
  const model = modelOf([subnet('a', { vpcIdRef: { name: 'elsewhere' } })]);
  const vpc = model.index.undeclared.find(({ kind }) => kind === 'VPC')!;
  expect(whenDeleted(vpc)).toMatchObject({ fate: 'unknown', destroys: true });
});

test('a composite leaves the answer to what it is made of', () => {
  const definition = object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', 'stores.acme.io', {
    spec: { group: 'acme.io', names: { kind: 'Store', plural: 'stores' }, versions: [{ name: 'v1', served: true }] },
  });
  const [store] = modelOf([object('acme.io/v1', 'Store', 'n/a'), definition]).objects;
  expect(whenDeleted(store)).toMatchObject({ fate: 'unknown', destroys: true });
});

describe.each([
  ['a Bucket', (body?) => bucket('n/a', body), true],
  ['a ClusterAuth', clusterAuth, false],
])('everything agrees on whether deleting %s destroys something', (_title, build, destroys) => {
  test('plan', () => {
    const { changes } = planOf([build(), secret('n/other')], [secret('n/other')]);
    expect(changes.map(({ action }) => action)).toEqual([destroys ? 'destroy' : 'remove']);
  });

  test('graph', () => {
    expect(graphOf([build()]).nodes.find(({ name }) => name === 'a')!.fate).toBe(destroys ? 'destroyed' : undefined);
  });

  test('check', () => {
    const forced = build({ annotations: { 'argocd.argoproj.io/sync-options': 'Force=true' } });
    const findings = runChecks(modelOf([forced]), {}).findings.filter(({ rule }) => rule === 'forced-recreation');
    expect(findings.map(({ outcome }) => outcome)).toEqual(destroys ? ['destroyed'] : []);
  });

  test('a custom rule at synth', () => {
    const app = new App();
    new ApiObject(new Chart(app, 'chart'), 'a', build());
    let seen;
    Checks.of(app).addRule({
      id: 'look',
      severity: Severity.WARNING,
      check: ({ objects }) => void (seen = objects.map(({ deletesExternalResource }) => deletesExternalResource)),
    });
    app.synthYaml();
    expect(seen).toEqual([destroys]);
  });
});
