import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, JsonPatch, Lazy, Testing, YamlOutputType } from 'cdk8s';
import { Checks, IRule, Severity } from '../../src/synth';
import { bucket, clusterConfig, namespace } from '../fixtures';

let warnings: string[];
beforeEach(() => {
  warnings = [];
  jest.spyOn(console, 'warn').mockImplementation((text) => void warnings.push(text));
});

/** An app of plain ApiObjects with a namespace deadlock, over three charts. */
function deadlocked(props?) {
  const app = Testing.app(props);
  const [base, orders] = ['base', 'orders', 'empty'].map((id) => new Chart(app, id));
  new ApiObject(base, 'config', clusterConfig('default'));
  const ns = new ApiObject(base, 'ns', namespace('orders'));
  const receipts = new ApiObject(orders, 'receipts', bucket('orders/receipts'));
  Checks.of(app);
  return { app, base, orders, ns, receipts };
}

const countingRule = (): IRule & { runs: number } => ({
  id: 'counting',
  severity: Severity.NOTE,
  runs: 0,
  check() {
    this.runs++;
  },
});

test.each([
  ['synth', ({ app }) => app.synth()],
  ['synthYaml', ({ app }) => app.synthYaml()],
  ['Testing.synth', ({ orders }) => Testing.synth(orders)],
])('%s fails with the rule, the construct paths, the consequence and the fix, once', (_, synth) => {
  const stack = deadlocked();
  expect(() => synth(stack)).toThrow(
    /error namespace-deadlock: Namespace orders can be deleted .* hang.*\n +at: +base\/ns and orders\/receipts\n +fix: add Guardrails[^\n]*$/,
  );
  expect(readdirSync(stack.app.outdir)).toEqual([]);
});

test('errors are reported together', () => {
  const { app, receipts } = deadlocked();
  receipts.addJsonPatch(JsonPatch.add('/spec/managementPolicies', ['Create']));
  expect(() => app.synth()).toThrow(/namespace-deadlock[^]*rejected-policy-set/);
});

test('one synth judges the app once, however many charts it has, and prints a warning once', () => {
  const { app } = deadlocked();
  const rule = countingRule();
  Checks.of(app).addRule(rule);
  Checks.of(app).changeSeverity('namespace-deadlock', Severity.WARNING);
  app.synth();
  expect(rule.runs).toBe(1);
  app.synthYaml();
  expect(rule.runs).toBe(2);
  expect(warnings).toEqual([expect.stringContaining('warning namespace-deadlock')]);
});

test.each([
  ['synth', ({ app }) => app.synth()],
  ['toJson', ({ orders }) => orders.toJson()],
  ['Testing.synth', ({ orders }) => Testing.synth(orders)],
])('a second %s sees a change', (_, synth) => {
  const stack = deadlocked();
  Checks.of(stack.app).acknowledge({ rule: 'namespace-deadlock', reason: 'our runbook' });
  stack.app.synth();
  synth(stack);
  stack.receipts.addJsonPatch(JsonPatch.add('/spec/managementPolicies', ['Create']));
  expect(() => synth(stack)).toThrow('rejected-policy-set');
});

describe('an acknowledgement', () => {
  const KEY = 'cdk8s-crossplane/acknowledge.namespace-deadlock';

  test.each(Object.values(YamlOutputType).filter((value) => typeof value === 'number'))(
    'is written with output type %s',
    (yamlOutputType) => {
      const { app, base } = deadlocked({ yamlOutputType });
      Checks.of(base).acknowledge({ rule: 'namespace-deadlock', reason: 'our runbook' });
      app.synth();
      const files = readdirSync(app.outdir, { recursive: true, encoding: 'utf8' }).filter((file) =>
        file.endsWith('.yaml'),
      );
      expect(
        files
          .map((file) => readFileSync(join(app.outdir, file), 'utf8'))
          .join('')
          .split(`${KEY}: our runbook`),
      ).toHaveLength(2);
    },
  );

  test('survives a patch that replaces the annotations, and goes when its finding does', () => {
    const { app, base, orders, ns } = deadlocked();
    ns.addJsonPatch(JsonPatch.add('/metadata/annotations', { team: 'a' }));
    Checks.of(ns).acknowledge({ rule: 'namespace-deadlock', reason: 'our runbook' });
    expect(Testing.synth(base)[1].metadata.annotations).toEqual({ [KEY]: 'our runbook', team: 'a' });
    app.node.tryRemoveChild(orders.node.id);
    expect(Testing.synth(base)[1].metadata.annotations).toEqual({ team: 'a' });
    expect(warnings).toEqual([expect.stringContaining('unused-acknowledgement')]);
  });

  test('does not reach a scope whose path merely starts the same', () => {
    const { app } = deadlocked();
    Checks.of(new Chart(app, 'bas')).acknowledge({ rule: 'namespace-deadlock', reason: 'our runbook' });
    expect(() => app.synth()).toThrow('error namespace-deadlock');
  });

  test('needs a reason and a rule that exists', () => {
    const { app } = deadlocked();
    expect(() => Checks.of(app).acknowledge({ rule: 'namespace-deadlock', reason: ' ' })).toThrow('needs a reason');
    Checks.of(app).acknowledge({ rule: 'namespace-dedlock', reason: 'x' });
    expect(() => app.synth()).toThrow('write "namespace-deadlock"');
  });
});

test('the innermost severity wins', () => {
  const { app, base } = deadlocked();
  Checks.of(base).changeSeverity('namespace-deadlock', Severity.NOTE);
  Checks.of(app).changeSeverity('namespace-deadlock', Severity.WARNING);
  expect(Checks.of(app).findings()).toMatchObject([{ rule: 'namespace-deadlock', severity: Severity.NOTE }]);
});

test('mustCreate without a gate fails the synth', () => {
  const { app, receipts } = deadlocked();
  receipts.metadata.addLabel('cdk8s-crossplane/must-create', 'true');
  expect(() => app.synth()).toThrow('error must-create-unenforced');
});

describe('a custom rule', () => {
  const keepBuckets: IRule = {
    id: 'keep-buckets',
    severity: Severity.ERROR,
    check(context) {
      for (const subject of context.objects.filter(({ deletesExternalResource }) => deletesExternalResource)) {
        context.report({
          objects: [subject],
          message: `needs ${context.needs(subject).map(({ kind }) => kind)}`,
          fix: 'orphan it',
        });
      }
    },
  };

  test('sees the graph of its own scope, and can be acknowledged', () => {
    const { app, base, orders } = deadlocked();
    const found = () =>
      Checks.of(app)
        .findings()
        .filter(({ rule }) => rule === 'keep-buckets');
    Checks.of(base).addRule(keepBuckets);
    expect(found()).toEqual([]);
    Checks.of(orders).addRule(keepBuckets);
    expect(found()).toMatchObject([
      { message: 'needs ClusterProviderConfig,Namespace', objects: [{ constructPath: 'orders/receipts' }] },
    ]);
    Checks.of(orders).acknowledge({ rule: 'keep-buckets', reason: 'scratch data' });
    expect(found()).toEqual([]);
  });

  test.each(['two-owners', 'Keep Buckets'])('cannot be called %s', (id) => {
    expect(() => Checks.of(Testing.app()).addRule({ ...keepBuckets, id })).toThrow(id);
  });
});

test('a lazy value may render another chart', () => {
  const app = Testing.app();
  const inner = new Chart(app, 'inner');
  new ApiObject(inner, 'ns', namespace('n'));
  new ApiObject(new Chart(app, 'outer'), 'map', {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    data: { count: Lazy.any({ produce: () => `${inner.toJson().length}` }) },
  });
  Checks.of(app);
  expect(app.synthYaml()).toContain('count: "1"');
});
