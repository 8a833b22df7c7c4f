import { App, Chart } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { Checks, CompositeApi, Composition, ManagedResource } from '../../src';

export const ENTRY = 'crossplane.io/composition-resource-name';
export const READY = { status: { conditions: [{ type: 'Ready', status: 'True' }] } };

/** An app with one API and one Composition that is still empty. */
export function platform(props = {}) {
  const app = new App();
  const chart = new Chart(app, 'platform');
  const orders = new Chart(app, 'orders', { namespace: 'orders' });
  const api = new CompositeApi(chart, 'store', { group: 'acme.io', kind: 'Store', ...props });
  const aws = new Composition(api, 'aws');
  return { app, chart, orders, api, aws };
}

/** A resource of a provider that the catalogue does not know, so that it can have any fields. */
export const thing = (scope, id, forProvider = {}, props = {}) =>
  new ManagedResource(scope, id, {
    apiVersion: 'things.acme.m.crossplane.io/v1',
    kind: 'Thing',
    forProvider,
    ...props,
  });

export const bucket = (scope, id, props = {}) =>
  new ManagedResource(scope, id, {
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    forProvider: { region: 'eu-west-1' },
    ...props,
  });

/** Without `assumeRolePolicy`, it breaks the rule required-parameter. */
export const role = (scope, id, forProvider = {}) =>
  new ManagedResource(scope, id, { apiVersion: 'iam.aws.m.upbound.io/v1beta1', kind: 'Role', forProvider });

export const reporting = (atProvider) => ({ status: { ...READY.status, atProvider } });

export function synthesize(app): any[] {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    return loadAll(app.synthYaml()).filter(Boolean);
  } finally {
    warn.mockRestore();
  }
}

export const findingsOf = (app) =>
  Checks.of(app)
    .findings()
    .filter(({ rule, severity }) => rule !== 'config-not-found' || severity !== 'note')
    .map(({ severity, rule }) => `${severity} ${rule}`);

export const templateOf = (app): string =>
  synthesize(app).find(({ kind }) => kind === 'Composition').spec.pipeline[0].input.inline.template;
