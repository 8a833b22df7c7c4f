import { readdirSync, readFileSync } from 'node:fs';
import { dataPath } from './real-crds';
import { Catalog } from '../../src/catalog/catalog';
import { runChecks } from '../../src/check/run-checks';
import { CommandError } from '../../src/input/command-error';
import { readTexts } from '../../src/input/reader';
import { migrate } from '../../src/migrate/migration';
import { Live } from '../../src/model/live/live';
import { SourceDocument } from '../../src/model/manifest';
import { Model } from '../../src/model/model';
import { unknownCoverage } from '../../src/model/sources/coverage';
import { plan } from '../../src/plan/plan';
import { SCHEMA_RULES } from '../../src/rules/schema';

const SHAPE_RULES = SCHEMA_RULES.filter(({ id }) => id !== 'deprecated-version');
const shapeFaultsIn = (model: Model) => runChecks(model, {}, SHAPE_RULES).findings.map(({ message }) => message);

/** The model with a snapshot in which the cloud has given each resource an id. */
function deployed(documents: readonly SourceDocument[], { resources }: Model): Model {
  const copies = resources.map(({ object: { manifest, metadata }, externalName }, position) => {
    const annotations = { 'crossplane.io/external-name': externalName ?? `id-0a1b2c3d${position}` };
    return { manifest: { ...manifest, metadata: { ...metadata, annotations } }, origin: {} };
  });
  return new Model(documents, {
    live: new Live(copies, unknownCoverage('it is made up'), [documents], Catalog.builtIn()),
  });
}

test('each step of each correct legacy example passes plan, and the last fits the namespaced schemas', () => {
  const folder = dataPath('examples/aws');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(^|\/)cluster\/.*\.ya?ml$/.test(name),
  );
  const outcome = { migrated: 0, resources: 0, failed: [] as string[], leftOut: [] as string[] };
  for (const file of files.sort()) {
    const { documents } = readTexts([{ file, text: readFileSync(`${folder}/${file}`, 'utf8') }]);
    const input = new Model(documents);
    const isCorrect =
      !runChecks(input).findings.some(({ severity }) => severity === 'error') && !shapeFaultsIn(input).length;
    if (!isCorrect || !input.resources.length || input.index.repeats.size) {
      continue;
    }
    try {
      const { steps, moved, leftBehind, toDo } = migrate(documents, deployed(documents, input), 'shop');
      const models = [input, ...steps.map((step) => new Model(step.documents))];
      const errors = steps.flatMap((_, position) =>
        plan(models[position], models[position + 1]).findings.filter(({ severity }) => severity === 'error'),
      );
      const faults = [...errors.map(({ message }) => message), ...shapeFaultsIn(models.at(-1)!)];
      outcome.failed.push(...faults.map((fault) => `${file}: ${fault}`));
      outcome.leftOut.push(
        ...[...leftBehind, ...toDo.filter((line) => line.includes('lacks'))].map((line) => `${file}: ${line}`),
      );
      outcome.migrated++;
      outcome.resources += moved;
    } catch (error) {
      outcome.failed.push(`${file}: ${error instanceof CommandError ? error.message : (error as Error).stack}`);
    }
  }
  expect(outcome).toEqual({
    migrated: 1278,
    resources: 3332,
    failed: [],
    leftOut: [
      expect.stringMatching(/^ce\/cluster\/v1beta1\/costcategory.yaml: .* no namespaced kind is known/),
      expect.stringMatching(/^rds\/cluster\/v1beta1\/instance.yaml: .* has spec.forProvider.name, which/),
    ],
  });
});
