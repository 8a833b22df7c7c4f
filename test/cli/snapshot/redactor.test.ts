import { redacted } from '../../../src/cli/snapshot/redactor';
import { bucket, object } from '../../fixtures';

const VALUES = {
  password: 'Zq8-long-pass',
  adminPassword: 'postgres',
  credentials: '[default]\naws_access_key_id = AKIAEXAMPLE\naws_secret_access_key = wJalr/K7MDENG',
  endpoint: 'db1.example.org',
};
const data = Object.fromEntries(Object.entries(VALUES).map(([key, value]) => [key, btoa(value)]));

function redact(manifest): any {
  const manifests = [manifest, object('v1', 'Secret', 'orders/login', { data })];
  return redacted(manifests.map((each) => ({ manifest: each, origin: {} })))[1].manifest;
}

test.each([
  ['login with Zq8-long-pass failed', 'login with (hidden) failed'],
  [`invalid value "${data.password}"`, 'invalid value "(hidden)"'],
  ['cannot parse the line wJalr/K7MDENG', 'cannot parse the line (hidden)'],
  ['dial postgres at db1.example.org', 'dial (hidden) at (hidden)'],
  ['Secret "postgres" not found', 'Secret "postgres" not found'],
  ['host=db password=elsewhere port=1', 'host=db password=(hidden) port=1'],
  ['GET https://a:elsewhere@b/c?sig=abc&x=1', 'GET https://a:(hidden)@b/c?sig=(hidden)&x=1'],
  ['header Authorization: Bearer 0123456789abcdef0', 'header Authorization: Bearer (hidden)'],
])("a condition's message %s becomes %s", (message, expected) => {
  const { status } = redact({ ...bucket('a'), status: { conditions: [{ status: 'False', message }] } });
  expect(status.conditions[0].message).toBe(expected);
});

test.each([
  ['--login Zq8-long-pass', true],
  ['export KEY=wJalr/K7MDENG', true],
  ['amqp://app:elsewhere@queue', true],
  [`-----BEGIN RSA PRIVATE KEY-----\n${'A'.repeat(64)}`, true],
  ['amqp://app:$(PASSWORD)@queue', false],
  ['amqp://app:{{.password}}@queue', false],
  ['postgres', false],
  ['db1.example.org', false],
  ['AKIAEXAMPLE', false],
])('an ordinary field or an annotation with %s is hidden: %s', (text, isHidden) => {
  const { spec, metadata } = redact(bucket('a', { forProvider: { args: [text] }, annotations: { note: text } }));
  const expected = isHidden ? '(hidden)' : text;
  expect([spec.forProvider.args[0], metadata.annotations.note]).toEqual([expected, expected]);
});
