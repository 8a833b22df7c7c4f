import { runChecks } from '../../../src/check/run-checks';
import { Model } from '../../../src/model/model';
import { buildGraph } from '../../../src/report/graph/build-graph';

export const SECRET_VALUE = 'hunter2-do-not-print';

export const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

export const secret = (name: string, ns = 'orders') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: ns },
  stringData: { ini: SECRET_VALUE },
});

export const config = (name: string, ns = 'orders', { group = 'aws.m.upbound.io', login = 'login' } = {}) => ({
  apiVersion: `${group}/v1beta1`,
  kind: 'ProviderConfig',
  metadata: { name, namespace: ns },
  spec: { credentials: { source: 'Secret', secretRef: { name: login, namespace: ns, key: 'ini' } } },
});

/** An AWS resource such as `s3/Bucket`, which uses the config `prod` of its namespace. */
export function resource(
  type: string,
  name: string,
  { ns = 'orders', annotations = {}, forProvider = {}, ...spec }: Record<string, any> = {},
) {
  const [service, kind] = type.split('/');
  return {
    apiVersion: `${service}.aws.m.upbound.io/v1beta1`,
    kind,
    metadata: { name, namespace: ns, annotations },
    spec: {
      providerConfigRef: { kind: 'ProviderConfig', name: 'prod' },
      forProvider: { region: 'eu-west-1', ...forProvider },
      ...spec,
    },
  };
}

/** A Usage that orders `by` before `of` or, without `by`, protects `of`. */
export function usage(name: string, of: any, by?: any) {
  const end = ({ apiVersion, kind, metadata }: any) => ({ apiVersion, kind, resourceRef: { name: metadata.name } });
  return {
    apiVersion: 'protection.crossplane.io/v1beta1',
    kind: 'Usage',
    metadata: { name, namespace: of.metadata.namespace },
    spec: { of: end(of), ...(by ? { by: end(by), replayDeletion: true } : { reason: 'needed' }) },
  };
}

/** A Secret, a config, and three resources that use it. The Namespace is not among them. */
export const shop = () => [
  secret('login'),
  config('prod'),
  resource('ec2/VPC', 'main'),
  resource('ec2/Subnet', 'private', { forProvider: { vpcIdRef: { name: 'main' } } }),
  resource('s3/Bucket', 'receipts', { managementPolicies: ['Observe', 'Create', 'Update', 'LateInitialize'] }),
];

/** Security groups that each need the next. */
export const chain = (length: number) =>
  Array.from({ length }, (_, link) =>
    resource('ec2/SecurityGroup', `link-${link}`, {
      references: link + 1 < length ? [{ dependsOn: { name: `link-${link + 1}`, namespace: 'orders' } }] : [],
    }),
  );

/** For each team a Namespace, a config and a network, with `each` subnets and as many buckets. */
export const estate = (teams: number, each: number) =>
  Array.from({ length: teams }, (_, team) => `team-${team}`).flatMap((ns) => [
    namespace(ns),
    secret('login', ns),
    config('prod', ns),
    resource('ec2/VPC', 'main', { ns }),
    ...Array.from({ length: each }, (_, item) => [
      resource('ec2/Subnet', `subnet-${item}`, { ns, forProvider: { vpcIdRef: { name: 'main' } } }),
      resource('s3/Bucket', `${ns}-data-${item}`, { ns, ...(item % 4 ? {} : { managementPolicies: ['Observe'] }) }),
    ]).flat(),
  ]);

export const yamlOf = (manifests: readonly object[]) =>
  manifests.map((manifest) => JSON.stringify(manifest)).join('\n---\n');

export function graphOf(manifests: readonly any[], { checked = false } = {}) {
  const model = new Model(manifests.map((manifest) => ({ manifest, origin: {} })));
  return buildGraph(model, { findings: checked ? runChecks(model).findings : [], notJudged: [] });
}

export const AWKWARD_NAMES = [
  '</script><script>document.title="owned"</script>',
  '<!--<script>',
  'a"] --> b["c',
  'back\\slash\\N\\',
  '`code` **bold** $$x$$ fa:fa-car',
  'line\nbreak\u001b[31m\u202e',
  '&lt; #35; %%{init}%% direction TB',
  '__proto__',
  'größe 日本語 🪣',
];

export const labelled = (manifest: any, labels: Record<string, string>) => ({
  ...manifest,
  metadata: { ...manifest.metadata, labels },
});

/** Subnets, and as many SubnetGroups that each select them all. */
export const selecting = (count: number) =>
  Array.from({ length: count }, (_, item) => [
    labelled(resource('ec2/Subnet', `subnet-${item}`), { tier: 'private' }),
    resource('rds/SubnetGroup', `group-${item}`, {
      forProvider: { subnetIdSelector: { matchLabels: { tier: 'private' } } },
    }),
  ]).flat();
