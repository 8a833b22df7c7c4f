// By default this covers a representative part. CROSSPLANE_SWEEP=all covers every group of the six providers.
import { readFileSync } from 'node:fs';
import { App, Chart } from 'cdk8s';
import { globSync } from 'tinyglobby';
import { exampleSource } from './example-source';
import { crdsOf, dataPath, groupsOf } from './real-crds';
import { Catalog } from '../../src/catalog/catalog';
import { readDefinition } from '../../src/catalog/definitions';
import { splitApiVersion } from '../../src/catalog/groups';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';
import { candidatesOfText } from '../../src/input/file-objects';
import { Model } from '../../src/model/model';
import { SCHEMA_RULES } from '../../src/rules/schema';
import { GeneratedCode } from '../codegen/generated-code';

const SWEEP = process.env.CROSSPLANE_SWEEP === 'all';
/** Between them: several versions, `Object` and `Index`, renamed fields, deep nesting, root groups and lists of Secrets. */
const REPRESENTATIVE = [
  /^(ec2|s3|kendra|wafv2|elasticache)\.aws\.m\./,
  /^(eks|rds)\.aws\./,
  /^(aws|gcp|azure)\.(m\.)?upbound/,
  /^(container|cloudrun)\.gcp\.m\./,
  /^(containerservice|storage)\.azure\.m\./,
  /crossplane\.io$/,
];

const groups = BUILT_IN_PROVIDERS.flatMap(({ name }) =>
  groupsOf(name).map((group) => ({ provider: name, group })),
).filter(({ group }) => SWEEP || REPRESENTATIVE.some((pattern) => pattern.test(group)));

const examples = globSync('**/*.yaml', { cwd: dataPath('examples', 'aws') })
  .sort()
  .flatMap((file) => {
    const text = readFileSync(dataPath('examples', 'aws', file), 'utf8');
    try {
      return candidatesOfText(file, text).map(({ fields, origin }) => ({
        place: `${file}:${origin.line}`,
        manifest: fields as any,
      }));
    } catch {
      return []; // What is not YAML is valid for no CRD.
    }
  });
const totals = { groups: 0, classes: 0, roundTrips: 0, invalid: 0 };

/** Whether the API server would accept it with strict field validation, and drop nothing. */
function isValid(manifest: any, crds: unknown[]) {
  const model = new Model([{ manifest, origin: {} }], { catalog: Catalog.builtIn().withDefinitions(crds) });
  return SCHEMA_RULES.every((rule) => [...rule.check(model)].length === 0);
}

/** The API server drops nulls, and a reference's namespace defaults to the referrer's. */
function normalized(value: any, namespace: string | undefined, field = ''): any {
  if (Array.isArray(value)) {
    return value.map((item) => normalized(item, namespace, field));
  }
  if (value === null || typeof value !== 'object') {
    return value;
  }
  const kept = Object.entries(value).filter(
    ([key, each]) => each !== null && !(key === 'namespace' && each === namespace && /Refs?$/.test(field)),
  );
  return Object.fromEntries(kept.map(([key, each]) => [key, normalized(each, namespace, key)]));
}

test.each(groups)('$group compiles, loads and gives back its examples', ({ provider, group }) => {
  const crds = crdsOf(provider, group);
  const definitions = crds.flatMap(readDefinition);
  const code = GeneratedCode.of(crds);
  const own = examples.flatMap(({ place, manifest }, index) => {
    const definition = definitions.find(
      ({ kind }) => kind === manifest.kind && splitApiVersion(String(manifest.apiVersion)).group === group,
    );
    if (definition?.category !== 'managed') {
      return [];
    }
    const written = { ...manifest, spec: normalized(manifest.spec, undefined) };
    return [{ place, manifest, file: code.add(`example-${index}.ts`, exampleSource(written, definition)) }];
  });

  const { errors } = code.compile(['index.ts', ...own.map(({ file }) => file)]);
  expect(errors.filter(({ file }) => !file.startsWith('example-'))).toEqual([]);
  const classes = Object.values<any>(code.load(group)).filter((type) => type.prototype.toJson);
  expect(classes).toHaveLength(definitions.flatMap(({ versions }) => versions).length);
  const chart = new Chart(new App(), 'chart');
  expect(
    new Set(
      classes
        .map((Type, index) => new Type(chart, `object-${index}`, {}).toJson())
        .map(({ apiVersion, kind }) => `${apiVersion} ${kind}`),
    ),
  ).toEqual(
    new Set(definitions.flatMap(({ kind, versions }) => versions.map(({ name }) => `${group}/${name} ${kind}`))),
  );

  const failures = own.flatMap(({ place, manifest, file }) => {
    const namespace = group.includes('.m.') ? manifest.metadata?.namespace : undefined;
    try {
      expect(errors.filter((error) => error.file === file)).toEqual([]);
      const { apiVersion, spec } = code
        .load(file)
        .define(new Chart(new App(), 'chart', { namespace }))
        .toJson();
      expect({ apiVersion, spec }).toEqual({
        apiVersion: manifest.apiVersion,
        spec: normalized(manifest.spec, namespace),
      });
      totals.roundTrips++;
      return [];
    } catch (error) {
      if (isValid(manifest, crds)) {
        return [`${place}: ${(error as Error).message}`];
      }
      totals.invalid++;
      return [];
    }
  });
  expect(failures).toEqual([]);
  totals.groups++;
  totals.classes += classes.length;
});

test('the sweep met what it should', () => {
  const all = { groups: 710, classes: 5051, roundTrips: 6042, invalid: 136 };
  expect(totals).toEqual(SWEEP ? all : { groups: 29, classes: 329, roundTrips: 898, invalid: 21 });
});
