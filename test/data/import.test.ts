// By default this covers a representative part. CROSSPLANE_SWEEP=all covers every group of the six providers.
import { App, Chart } from 'cdk8s';
import { crdsOf, groupsOf } from './real-crds';
import { KindDefinition, readDefinition } from '../../src/catalog/definitions';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';
import { builtInDefinition } from '../../src/catalog/stored/definitions';
import { checkDefinition } from '../../src/codegen/check-definition';
import { generate } from '../../src/codegen/generate';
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

const totals = { groups: 0, classes: 0 };

/** The classes without the facts that they record, which for a built-in kind are the same in every version. */
function typesOf(definitions: KindDefinition[]) {
  const { files } = generate(definitions.map(checkDefinition), { descriptions: false });
  return [...files].map(([path, text]) => [path, text.toString().replace(/^const KIND = .*$/m, '')]);
}

test.each(groups)(
  '$group compiles and loads, and has the same types from the built-in schemas',
  ({ provider, group }) => {
    const crds = crdsOf(provider, group);
    const definitions = crds.flatMap(readDefinition);
    const code = GeneratedCode.of(crds);
    expect(code.compile(['index.ts']).errors).toEqual([]);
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

    // So the upstream examples, which adopt.test.ts writes with the built-in classes, test these too.
    expect(typesOf(definitions.map((definition) => builtInDefinition(definition)!))).toEqual(typesOf(definitions));
    totals.groups++;
    totals.classes += classes.length;
  },
);

test('the sweep met what it should', () => {
  const all = { groups: 710, classes: 5051 };
  expect(totals).toEqual(SWEEP ? all : { groups: 29, classes: 329 });
});
