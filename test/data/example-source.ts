import { KindDefinition } from '../../src/catalog/definitions';
import { readFacts } from '../../src/catalog/read-facts';
import { isSelector } from '../../src/catalog/references';
import { elementOf, fieldNamesOf, fieldOf, Schema } from '../../src/catalog/schema';
import { Layout } from '../../src/codegen/layout';
import { memberNamesOf } from '../../src/codegen/names';
import { takesSecret } from '../../src/codegen/secret-fields';

const json = (value: unknown) => JSON.stringify(value) ?? 'undefined';
const record = (entries: (string | false | undefined)[]) => `{ ${entries.filter(Boolean).join(', ')} }`;
const constant = (word: string) => word.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase();

/** A module that defines the manifest as a user would: through its class, with typed references and Secrets. It exports `define(chart)`. */
export function exampleSource(manifest: any, definition: KindDefinition) {
  const version = Math.max(
    0,
    definition.versions.findIndex(({ name }) => manifest.apiVersion.endsWith(`/${name}`)),
  );
  const { references } = readFacts({ ...definition, versions: [definition.versions[version]] }, 'unknown', () => false);
  const layout = new Layout(
    [definition],
    references.map(({ target }) => target!),
  );
  const imports: string[] = [];
  const classOf = (kind: { group: string; kind: string }, index = 0) => {
    const { className, file } = layout.placeOf(kind).classes[index];
    return `C${imports.push(`import { ${className} as C${imports.length + 1} } from './${kind.group}/${file}';`)}`;
  };
  const policyOf = (policy: any) =>
    policy &&
    `policy: ${record([
      policy.resolve && `resolve: xp.ResolvePolicy.${constant(policy.resolve)}`,
      policy.resolution && `resolution: xp.ResolutionPolicy.${constant(policy.resolution)}`,
    ])}`;

  function write(value: any, schema: Schema | undefined, path: string[]): string {
    if (!schema || value === null || typeof value !== 'object') {
      return json(value);
    }
    if (Array.isArray(value)) {
      return `[${value.map((item) => write(item, elementOf(schema), path)).join(', ')}]`;
    }
    const { name, namespace, policy, key, ...rest } = value;
    const target = references.find((reference) => reference.path === path.join('.'))?.target;
    const namespaceOption = namespace !== undefined && `namespace: ${json(namespace)}`;
    if (target) {
      return `${classOf(target)}.fromName(${json(name)}, ${record([namespaceOption, policyOf(policy), `...${json(rest)}`])})`;
    }
    if (isSelector(schema)) {
      return record([
        namespaceOption,
        policyOf(policy),
        ...Object.entries(rest).map(([field, each]) => `${json(field)}: ${json(each)}`),
      ]);
    }
    if (takesSecret(definition, path.at(-1) ?? '', schema)) {
      return record([
        `secret: xp.Secrets.fromName(${json(name)}, ${record([namespaceOption])})`,
        key !== undefined && `key: ${json(key)}`,
      ]);
    }
    const fields = fieldNamesOf(schema).sort();
    const props = memberNamesOf(fields);
    return record(
      Object.entries(value).map(
        ([field, each]) =>
          `${json(props[fields.indexOf(field)] ?? field)}: ${write(each, fieldOf(schema, field), [...path, field])}`,
      ),
    );
  }

  const { forProvider, initProvider, ...common } = manifest.spec ?? {};
  const { managementPolicies, providerConfigRef, writeConnectionSecretToRef, deletionPolicy, ...others } = common;
  const spec = fieldOf(definition.versions[version].schema, 'spec');
  const props = record([
    forProvider && `forProvider: ${write(forProvider, fieldOf(spec, 'forProvider'), [])}`,
    initProvider && `initProvider: ${write(initProvider, fieldOf(spec, 'initProvider'), [])}`,
    writeConnectionSecretToRef && `writeConnectionSecretToRef: ${json(writeConnectionSecretToRef)}`,
    providerConfigRef &&
      `providerConfig: xp.AwsProviderConfig.fromName(${json(providerConfigRef.name)}, { scope: xp.ProviderConfigScope.${
        !definition.namespaced
          ? 'LEGACY'
          : providerConfigRef.kind === 'ClusterProviderConfig'
            ? 'CLUSTER'
            : 'NAMESPACED'
      } })`,
    Object.keys(others).length > 0 && `spec: ${json(others)}`,
  ]);
  // ManagementPolicy writes a canonical form, which is not this test's subject.
  const patches = Object.entries({ managementPolicies, deletionPolicy }).filter(([, value]) => value !== undefined);
  const own = classOf(definition, version);
  return `import * as cdk8s from 'cdk8s';
import * as xp from 'cdk8s-crossplane';
${imports.join('\n')}
export function define(chart: cdk8s.Chart): xp.ManagedResource {
  const resource = new ${own}(chart, 'example', ${props});
  resource.addJsonPatch(${patches.map(([field, value]) => `cdk8s.JsonPatch.add('/spec/${field}', ${json(value)})`).join(', ')});
  return resource;
}`;
}
