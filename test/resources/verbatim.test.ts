import { ApiObject, App, Chart } from 'cdk8s';
import { manifestsOf } from './helpers';
import {
  Checks,
  Defaults,
  DeletionPolicy,
  ManagedResource,
  ManagementAction,
  ManagementPolicy,
  Severity,
} from '../../src';

const { ALL, CREATE, DELETE, OBSERVE } = ManagementAction;
const LEGACY = 's3.aws.upbound.io/v1beta2';

function shop(verbatim?: boolean) {
  const app = new App();
  Defaults.of(app).apply({ verbatim });
  return new Chart(app, 'shop', { namespace: 'shop' });
}

function bucket(
  chart: Chart,
  id: string,
  managementPolicy?: ManagementPolicy,
  apiVersion = 's3.aws.m.upbound.io/v1beta1',
) {
  return new ManagedResource(chart, id, {
    apiVersion,
    kind: 'Bucket',
    managementPolicy,
    forProvider: { region: 'eu-west-1' },
  });
}

describe.each([true, false])('with verbatim %s', (verbatim) => {
  test('the order of the actions', () => {
    const { spec } = bucket(shop(verbatim), 'a', ManagementPolicy.fromActions([CREATE, OBSERVE])).toJson();
    expect(spec.managementPolicies).toEqual(verbatim ? ['Create', 'Observe'] : ['Observe', 'Create']);
  });

  test('an option still changes the actions', () => {
    const { spec } = bucket(shop(verbatim), 'a', ManagementPolicy.fromActions([ALL], { orphan: true })).toJson();
    expect(spec.managementPolicies).toEqual(['Observe', 'Create', 'Update', 'LateInitialize']);
  });

  test('replayDeletion', () => {
    const chart = shop(verbatim);
    expect(bucket(chart, 'a').uses(bucket(chart, 'b')).toJson().spec.replayDeletion).toBe(verbatim ? undefined : false);
  });

  test('a severity that check has too', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const chart = shop(verbatim);
    new ApiObject(chart, 'namespace', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } });
    bucket(chart, 'a');
    Checks.of(chart.node.root).changeSeverity('namespace-deadlock', Severity.WARNING);
    expect(JSON.stringify(manifestsOf(chart.node.root as App)).includes('severity.namespace-deadlock')).toBe(!verbatim);
    warn.mockRestore();
  });
});

describe('fromDeletionPolicy', () => {
  test.each([
    [DeletionPolicy.ORPHAN, undefined, true],
    [DeletionPolicy.ORPHAN, [ALL], true],
    [DeletionPolicy.ORPHAN, [OBSERVE, DELETE], false],
    [DeletionPolicy.DELETE, undefined, false],
  ])('writes %s and %j as they are', (deletionPolicy, actions, orphan) => {
    const policy = ManagementPolicy.fromDeletionPolicy(deletionPolicy, actions);
    const { forProvider, ...spec } = bucket(shop(), 'a', policy, LEGACY).toJson().spec;
    expect(spec).toEqual({ deletionPolicy, managementPolicies: actions });
    expect(policy.orphan).toBe(orphan);
  });

  test('is refused for a namespaced resource, also as a default, since the resource would be destroyed', () => {
    const managementPolicy = ManagementPolicy.fromDeletionPolicy(DeletionPolicy.ORPHAN);
    expect(() => bucket(shop(), 'a', managementPolicy)).toThrow('a namespaced resource has no deletionPolicy');
    const chart = shop();
    Defaults.of(chart).apply({ managementPolicy });
    expect(() => bucket(chart, 'a').toJson()).toThrow('a namespaced resource has no deletionPolicy');
  });

  test('refuses a misspelled value', () => {
    expect(() => ManagementPolicy.fromDeletionPolicy('orphan' as never)).toThrow('use DeletionPolicy.DELETE or ORPHAN');
  });
});
