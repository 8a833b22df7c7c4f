import { runChecks } from '../../src/check/run-checks';
import { inFile, modelOf } from '../fixtures';
import { crd, mapping, queue, text } from '../rules/schema/validate';

const strict = crd(mapping({ tier: text }, { required: ['tier'] }));
const lenient = crd(mapping({ tier: text }));

test.each([
  ['the same', [strict, strict], 1],
  ['different', [strict, lenient], 0],
  ['different, in the other order', [lenient, strict], 0],
])('an object lacks a field that one of two definitions requires, and they are %s', (_, definitions, errors) => {
  const model = modelOf([...definitions.map((each, index) => inFile(`${index}/crd.yaml`, each)), queue({})]);
  const found = runChecks(model).findings.filter(({ rule }) => rule === 'missing-field');
  expect(found.filter(({ severity }) => severity === 'error')).toHaveLength(errors);
});
