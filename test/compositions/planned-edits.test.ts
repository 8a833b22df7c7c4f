// What plan says about edits of an app, in the branches that the app's own composites do not take too.
import { bucket, platform, synthesize } from './fixtures';
import { Condition, Guardrails } from '../../src';
import { plan } from '../../src/plan/plan';
import { modelOf } from '../fixtures';

function synthOf(define, values) {
  const { app, api, aws, orders, chart } = platform();
  new Guardrails(chart, 'guardrails');
  const [a, b, c] = ['a', 'b', 'c'].map((name) => api.spec.flag(name, { defaultValue: false }).toCondition());
  const fields = { a, b, c, size: api.spec.integer('size', { defaultValue: 20 }), dumps: api.spec.textList('dumps') };
  define(aws, fields);
  if (values) {
    api.create(orders, 'orders', { dumps: [], ...values });
  }
  return modelOf(synthesize(app));
}

const planOf = (before, after, values?) => plan(synthOf(before, values), synthOf(after, values));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
const under = (conditionOf) => (aws, fields) => bucket(aws.when(conditionOf(fields)), 'data');
const all = (...conditions) => Condition.allOf(conditions);

describe.each([[undefined], [{}]])('with the composite %j', (values) => {
  test.each<[string, any, any]>([
    ['a third flag', ({ a, b }) => all(a, b), ({ a, b, c }) => all(a, b, c)],
    ['a higher limit', ({ size }) => size.isGreaterThan(50), ({ size }) => size.isGreaterThan(100)],
    ['a limit that the default is within', ({ a }) => a, ({ a, size }) => all(a, size.isLessThan(100))],
    [
      'a second limit',
      ({ size }) => size.isGreaterThan(50),
      ({ size }) => all(size.isGreaterThan(50), size.isLessThan(99)),
    ],
  ])('narrowing a condition by %s fails, and widening it does not', (_, wide, narrow) => {
    expect(errorsOf(planOf(under(wide), under(narrow), values))).toEqual(['unapproved-destruction']);
    expect(planOf(under(narrow), under(wide), values).findings).toEqual([]);
  });

  test('another way to write a condition is quiet', () => {
    const nested = (aws, { a, size }) => bucket(aws.when(size.isGreaterThan(50)).when(a), 'data');
    const combined = under(({ a, size }) => all(a, size.isGreaterThan(50)));
    expect(planOf(nested, combined, values).findings).toEqual([]);
  });

  test('another id in a loop fails', () => {
    const named =
      (id) =>
      (aws, { dumps }) =>
        bucket(aws.forEach(dumps), id);
    expect(errorsOf(planOf(named('dump'), named('backup'), values))).toEqual(['unapproved-destruction']);
  });

  test('a name of its own for an existing resource is reported, since Crossplane ignores it', () => {
    const named = (aws) => bucket(aws, 'data', { metadata: { name: aws.compositeName } });
    const { findings } = planOf((aws) => bucket(aws, 'data'), named, values);
    expect(findings.map(({ rule }) => rule)).toEqual(['composition-edit-ignored']);
  });

  const ordered = (aws) => bucket(aws, 'server').uses(bucket(aws, 'network'));

  test('removing uses is quiet, since Crossplane lets the Usage go', () => {
    expect(planOf(ordered, (aws) => [bucket(aws, 'server'), bucket(aws, 'network')], values).findings).toEqual([]);
  });

  test('removing both ends of a Usage needs approval, and nothing else', () => {
    const { findings, changes } = planOf(ordered, () => {}, values);
    expect(findings.map(({ rule }) => rule)).toEqual(['unapproved-destruction']);
    expect(changes.flatMap(({ action, composed }) => (composed ? `${action} ${composed.entry}` : []))).toEqual([
      'destroy network',
      'destroy server',
      'remove server-uses-network',
    ]);
  });

  test('removing a protected resource says that it is protected', () => {
    const { findings } = planOf(
      (aws) => bucket(aws, 'data').protect('receipts'),
      () => {},
      values,
    );
    expect(errorsOf({ findings })).toContain('unapproved-destruction');
    expect(JSON.stringify(findings)).toContain('data is protected and will not be deleted');
  });
});

test('a loss that a real composite has is not repeated for samples', () => {
  const define = (aws, { a, dumps }) => [bucket(aws.when(a), 'data'), bucket(aws.forEach(dumps), 'dump')];
  const result = planOf(define, () => {}, { a: true, dumps: ['nightly'] });
  expect(errorsOf(result)).toEqual(['unapproved-destruction']);
  expect(result.changes.flatMap(({ composed }) => composed?.entry ?? []).sort()).toEqual(['data', 'dump-nightly']);
});
