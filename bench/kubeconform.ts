// Needs Go, which builds kubeconform.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { COMMAND, measureScripts, Row } from './measure';
import { readDefinition } from '../src/catalog/definitions';
import { isFields } from '../src/model/manifest';
import { kubeconformProgram } from '../test/cluster/harness/tools';

/** The CRDs of the kinds in the manifests of the check suite. */
const CRDS = {
  aws: /^((ec2|s3)\.)?aws\.m\.upbound\.io_(providerconfigs|vpcs|subnets|securitygroups|buckets)\./,
  crossplane: /^protection\.crossplane\.io_usages\./,
};

/** Unknown fields are refused, as in the schemas that kubeconform's own converter writes. */
function closed(_key: string, value: unknown): unknown {
  return isFields(value) && value.type === 'object' && value.properties
    ? { additionalProperties: false, ...value }
    : value;
}

function writeSchemas(data: string, folder: string): void {
  for (const [provider, wanted] of Object.entries(CRDS)) {
    const crds = join(data, 'crds', provider);
    const files = readdirSync(crds).filter((name) => wanted.test(name));
    const definitions = files
      .flatMap((name) => loadAll(readFileSync(join(crds, name), 'utf8')))
      .flatMap(readDefinition);
    for (const { kind, versions } of definitions) {
      for (const { name, schema } of versions) {
        writeFileSync(join(folder, `${kind.toLowerCase()}_${name}.json`), JSON.stringify(schema, closed));
      }
    }
  }
}

/** kubeconform gets only local schemas. It skips Secrets, and fails the benchmark if it lacks the schema of any other kind. */
export function againstKubeconform(manifests: string, data: string, scratch: string): Row {
  writeSchemas(data, scratch);
  const options = "-skip Secret -schema-location './{{.ResourceKind}}_{{.ResourceAPIVersion}}.json'";
  const [ours, baseline] = measureScripts(
    scratch,
    [`${COMMAND} check '${manifests}'`, `'${kubeconformProgram()}' ${options} '${manifests}'`],
    { runs: 7 },
  );
  return {
    name: 'check, 10,000 objects',
    baselineName: 'kubeconform, with local schemas',
    ours,
    baseline,
    target: 'CPU at most 1x',
  };
}
