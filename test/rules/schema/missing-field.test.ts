import { crd, mapping, queue, text, validate } from './validate';

test.each<[string, object, object, boolean]>([
  ['absent', text, {}, true],
  ['null', text, { region: null }, true],
  ['set', text, { region: '' }, false],
  ['null where that is allowed', { ...text, nullable: true }, { region: null }, false],
  ['absent with a default', { ...text, default: 'a' }, {}, false],
  ['null with a default', { ...text, default: 'a' }, { region: null }, false],
])('a required field that is %s', (_, region, item, missing) => {
  const definition = crd({ type: 'array', items: mapping({ region }, { required: ['region'] }) });
  expect(validate(definition, queue([item]))).toEqual(
    missing ? ['missing-field spec[0].region: set spec[0].region'] : [],
  );
});

test('the fields of an absent block are not required', () => {
  expect(validate(crd(mapping({ a: mapping({ b: text }, { required: ['b'] }) })), queue({}))).toEqual([]);
});

test('an embedded resource needs its type', () => {
  const embedded = {
    'type': 'object',
    'x-kubernetes-embedded-resource': true,
    'x-kubernetes-preserve-unknown-fields': true,
  };
  expect(validate(crd(embedded), queue({ kind: 'A' }))).toEqual(['missing-field spec.apiVersion: set spec.apiVersion']);
});
