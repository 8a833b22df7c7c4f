import { plan } from '../../src/plan/plan';
import { config, fromSecret, managed, modelOf, object, release } from '../fixtures';

export const ORPHAN = { deletionPolicy: 'Orphan' };
export const OBSERVE = { managementPolicies: ['Observe'] };
export const NO_PRUNE = { 'argocd.argoproj.io/sync-options': 'Prune=false' };
export const PRUNE_LAST = { 'argocd.argoproj.io/sync-options': 'PruneLast=true' };
export const MUST_CREATE = { labels: { 'cdk8s-crossplane/must-create': 'true' } };

/** An object that is in both revisions, so that neither is empty. */
export const BYSTANDER = object('v1', 'ConfigMap', 'default/bystander');

export const planOf = (before, after, options?) =>
  plan(modelOf([BYSTANDER, ...before]), modelOf([BYSTANDER, ...after]), options);

export const label = ({ kind, name }) => `${kind}/${name}`;
export const actionsOf = (before, after) =>
  planOf(before, after, { checkRules: [] }).changes.map(({ action, object: what }) => `${action} ${label(what)}`);
export const approve = (...names) => ({
  approvals: names.map((name) => ({ object: name, source: 'by --approve' })),
  checkRules: [],
});

export const annotated = (manifest, annotations) => ({
  ...manifest,
  metadata: { ...manifest.metadata, annotations: { ...manifest.metadata.annotations, ...annotations } },
});

/** A resource of a provider that the catalogue does not know. */
export const widget = (path, body?) => managed('things.acme.crossplane.io/Widget', path, body);
export const wrapper = (name, manifest, body?) =>
  managed('kubernetes.crossplane.io/Object', name, { forProvider: { manifest }, ...body });
export const IN_CLUSTER = config(
  'default',
  { credentials: { source: 'InjectedIdentity' } },
  'kubernetes.crossplane.io',
);

/** A cluster, the config that logs in to it, and a release on it. */
export const gke = (body?) =>
  managed('container.gcp.upbound.io/Cluster', 'gke', {
    writeConnectionSecretToRef: { namespace: 'system', name: 'kubeconfig' },
    ...body,
  });
export const HELM_CONFIG = config('default', fromSecret('system/kubeconfig'), 'helm.crossplane.io');
export const APP = release('app');

export const XRD = object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', 'stores.example.org', {
  spec: {
    group: 'example.org',
    scope: 'Namespaced',
    names: { kind: 'Store', plural: 'stores' },
    versions: [{ name: 'v1', served: true, referenceable: true }],
  },
});
export const store = (spec = {}) => object('example.org/v1', 'Store', 'orders/store', { spec });
export const entry = (name, spec = {}, kind = 'Bucket') => ({
  name,
  base: { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind, spec: { forProvider: {}, ...spec } },
});

export const composition = (input, name = 'stores') =>
  object('apiextensions.crossplane.io/v1', 'Composition', name, {
    spec: {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Store' },
      pipeline: [
        {
          step: 'build',
          functionRef: { name: 'builder' },
          input: Array.isArray(input)
            ? { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources: input }
            : input,
        },
      ],
    },
  });

export const template = (name, more = '') => ({
  inline: {
    template: `kind: Bucket\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name: ${name}\nspec:\n${more}  forProvider: {}\n`,
  },
});
