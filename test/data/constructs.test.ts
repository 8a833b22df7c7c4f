import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv, { ValidateFunction } from 'ajv';
import { loadAll } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { defineApp as aws } from '../../examples/aws/app';
import { defineApp as configBeforeUsers } from '../../examples/config-before-users/app';
import { defineApp as invalidPolicy } from '../../examples/invalid-policy/app';
import { defineApp as namespaceDeadlock } from '../../examples/namespace-deadlock/app';
import { configManifests, resourceManifests, usageManifests } from '../providers/fixtures';
import { manifestsOf } from '../resources/helpers';

const data = process.env.CROSSPLANE_DATA;
if (!data) {
  throw new Error('set CROSSPLANE_DATA to the folder that holds crds/');
}

const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false });
const crdsByGroup = new Map<string, any[]>();
const validators = new Map<string, ValidateFunction>();

function crdOf(group: string, kind: string) {
  if (!crdsByGroup.has(group)) {
    const files = globSync(`*/${group}_*.yaml`, { cwd: join(data!, 'crds'), absolute: true });
    crdsByGroup.set(
      group,
      files.flatMap((file) => loadAll(readFileSync(file, 'utf8'))),
    );
  }
  return crdsByGroup.get(group)!.find((crd) => crd?.spec.names.kind === kind);
}

/** The schema with unknown fields refused, as the API server's strict validation does. */
function closed(schema: any): any {
  if (schema.items) {
    return { ...schema, items: closed(schema.items) };
  }
  if (!schema.properties) {
    return schema;
  }
  const properties = Object.fromEntries(
    Object.entries(schema.properties).map(([name, member]) => [name, closed(member)]),
  );
  return { ...schema, properties, additionalProperties: Boolean(schema['x-kubernetes-preserve-unknown-fields']) };
}

function problemsOf(manifest: any): string[] {
  const [group, version] = manifest.apiVersion.split('/');
  const subject = `${manifest.kind}.${group} ${manifest.metadata.name}`;
  const crd = crdOf(group, manifest.kind);
  const schema = crd?.spec.versions.find(({ name, served }: any) => served && name === version)?.schema.openAPIV3Schema;
  if (!schema) {
    return [`${subject}: not served`];
  }

  const key = `${manifest.apiVersion} ${manifest.kind}`;
  if (!validators.has(key)) {
    validators.set(key, ajv.compile(closed(schema)));
  }
  const validate = validators.get(key)!;
  const errors = validate(manifest) ? [] : validate.errors!;
  const problems = errors.map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  if ((crd.spec.scope === 'Namespaced') !== 'namespace' in manifest.metadata) {
    problems.push('wrong scope');
  }
  const writes = (manifest.spec.managementPolicies ?? ['*']).some((action: string) =>
    ['*', 'Create', 'Update'].includes(action),
  );
  for (const { message } of writes ? (schema.properties.spec['x-kubernetes-validations'] ?? []) : []) {
    const field = /^spec\.forProvider\.(\w+) is a required parameter/.exec(message)?.[1];
    if (field && (manifest.spec.forProvider[field] ?? manifest.spec.initProvider?.[field]) === undefined) {
      problems.push(message);
    }
  }
  return problems.map((problem) => `${subject}: ${problem}`);
}

const crossplaneObjectsOf = (define: () => any) => () =>
  manifestsOf(define()).filter(({ apiVersion }) => /\.(crossplane|upbound)\.io\//.test(apiVersion));

test.each([
  ['typed configs and credentials', configManifests, 150],
  ['Usages', usageManifests, 9],
  ['releases, objects and providers', resourceManifests, 12],
  ['the AWS example', crossplaneObjectsOf(aws), 30],
  ['the config-before-users example', crossplaneObjectsOf(configBeforeUsers), 2],
  ['the invalid-policy example', crossplaneObjectsOf(invalidPolicy), 1],
  ['the namespace-deadlock example', crossplaneObjectsOf(namespaceDeadlock), 1],
])('%s: valid against the real CRDs, with no unknown field', (_name, build, atLeast) => {
  const manifests = build();
  expect(manifests.length).toBeGreaterThanOrEqual(atLeast);
  expect(manifests.flatMap(problemsOf)).toEqual([]);
});

test('the validation notices an unknown field, a wrong value and a wrong scope', () => {
  const [config] = configManifests();
  const broken = {
    ...config,
    metadata: { name: 'x' },
    spec: { region: 'eu-west-1', credentials: { source: 'Magic' } },
  };
  expect(problemsOf(broken)).toEqual([
    expect.stringContaining('region'),
    expect.stringContaining('allowed values'),
    expect.stringContaining('wrong scope'),
  ]);
});

test('every credentials source that a provider implements has a factory', () => {
  const manifests = configManifests();
  for (const group of ['aws.m.upbound.io', 'gcp.m.upbound.io', 'azure.m.upbound.io', 'helm.m.crossplane.io']) {
    const schema = crdOf(group, 'ProviderConfig').spec.versions[0].schema.openAPIV3Schema;
    const written = manifests
      .filter(({ apiVersion }) => apiVersion.startsWith(`${group}/`))
      .map(({ spec }) => spec.credentials.source);
    expect(new Set(written)).toEqual(new Set(schema.properties.spec.properties.credentials.properties.source.enum));
  }
});
