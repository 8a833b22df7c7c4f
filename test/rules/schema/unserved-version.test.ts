import { crd, mapping, queue, validate } from './validate';

test.each([
  ['example.org/v1', false],
  ['example.org/v1alpha1', true],
  ['example.org/v2', true],
  ['example.org/${VERSION}', false],
  ['other.org/v2', false],
])('%s', (apiVersion, reported) => {
  expect(validate(crd(mapping({})), queue({}, { apiVersion }))).toEqual(
    reported ? ['unserved-version apiVersion: use example.org/v1'] : [],
  );
});
