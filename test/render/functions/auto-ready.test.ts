import { call, ready } from './request';
import { autoReady } from '../../../src/render/functions/auto-ready';

const BUCKET = { apiVersion: 's3.aws.upbound.io/v1beta1', kind: 'Bucket' };
const SECRET = { apiVersion: 'v1', kind: 'Secret' };

test.each([
  ['is not observed', undefined, undefined, undefined],
  ['has the Ready condition', ready(BUCKET), undefined, true],
  ['has no condition', { resource: BUCKET }, undefined, undefined],
  ['is a built-in kind', { resource: SECRET }, undefined, true],
  ['an earlier step called not ready', ready(BUCKET), false, false],
])('a resource that %s', (_, observed, before, after) => {
  const response = call(
    autoReady,
    {},
    { observed: observed && { a: observed }, desired: { a: { resource: BUCKET, ready: before } } },
  );
  expect(response.desired.resources.a.ready).toBe(after);
});
