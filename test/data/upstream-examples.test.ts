import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Catalog } from '../../src/catalog/catalog';
import { runChecks } from '../../src/check/run-checks';
import { CommandError } from '../../src/input/command-error';
import { loadCatalog } from '../../src/input/crds';
import { readPaths } from '../../src/input/reader';
import { SourceDocument } from '../../src/model/manifest';
import { Model } from '../../src/model/model';

const options = { stdin: () => process.stdin };
const examples: (readonly SourceDocument[])[] = [];
const unreadable: string[] = [];
let data: string;

beforeAll(async () => {
  if (!process.env.CROSSPLANE_DATA) {
    throw new Error('set CROSSPLANE_DATA to the folder that holds crds/ and examples/');
  }
  data = process.env.CROSSPLANE_DATA;
  const folder = join(data, 'examples/aws');
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.ya?ml$/.test(name),
  )) {
    try {
      examples.push((await readPaths([join(folder, file)], options)).documents);
    } catch (error) {
      if (!(error instanceof CommandError)) {
        throw error;
      }
      unreadable.push(error.message.slice(folder.length + 1));
    }
  }
});

/** Checks each file alone, and counts the errors by rule. */
function countErrors(catalog: Catalog) {
  const counts: Record<string, number> = {};
  for (const documents of examples) {
    for (const { rule, severity } of runChecks(new Model(documents, { catalog })).findings) {
      if (severity === 'error') {
        counts[rule] = (counts[rule] ?? 0) + 1;
      }
    }
  }
  return counts;
}

test('every example is read', () => {
  expect(examples.filter((documents) => documents.length)).toHaveLength(2359);
  expect(unreadable).toEqual([]);
});

const ERRORS_EITHER_WAY = {
  'duplicate-object': 2,
  'invalid-deletion-policy': 5,
  'invalid-usage': 3,
  'required-parameter': 4,
  'secret-namespace-ignored': 1,
  'two-writers': 5,
  'usage-protects-nothing': 5,
};

// Each error that is counted here is a real mistake in provider-upjet-aws v2.6.0. Read a new one before raising a count.
test('errors without CRDs', () => {
  expect(countErrors(Catalog.builtIn())).toEqual({ ...ERRORS_EITHER_WAY, 'invalid-reference': 2 });
});

test('errors with CRDs', async () => {
  expect(countErrors(await loadCatalog([join(data, 'crds')], examples.flat(), options))).toEqual({
    ...ERRORS_EITHER_WAY,
    'invalid-value': 83,
    'missing-field': 13,
    'unknown-field': 63,
    'unserved-version': 3,
  });
});
