import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiObject, App, Chart, Testing, YamlOutputType } from 'cdk8s';
import { globSync } from 'tinyglobby';
import {
  ArgoCdApplication,
  Checks,
  Delivery,
  Guardrails,
  KubernetesObject,
  ManagementPolicy,
  Severity,
} from '../../src';
import { BUCKET, bucket, chartIn, legacyBucket, warningsOf } from '../resources/helpers';

const forProvider = { region: 'eu-west-1' };

describe('with a file per object', () => {
  let outdir: string;
  beforeEach(() => {
    outdir = mkdtempSync(join(tmpdir(), 'output-'));
  });
  afterEach(() => rmSync(outdir, { recursive: true }));

  function twoTeams(yamlOutputType: YamlOutputType, create: (chart: Chart) => void) {
    const app = new App({ outdir, yamlOutputType });
    for (const namespace of ['orders', 'billing']) {
      create(new Chart(app, namespace, { namespace }));
    }
    return app;
  }
  const logs = (chart: Chart) => bucket(chart, 'logs', { forProvider, externalName: `${chart.namespace}-logs` });

  test('cdk8s alone loses one of two namesakes', () => {
    twoTeams(
      YamlOutputType.FILE_PER_RESOURCE,
      (chart) => new ApiObject(chart, 'logs', { ...BUCKET, metadata: { name: 'logs' } }),
    ).synth();
    expect(readdirSync(outdir)).toEqual(['Bucket.logs.k8s.yaml']);
  });

  test('namesakes in two namespaces fail the synth before anything is written', () => {
    expect(() => twoTeams(YamlOutputType.FILE_PER_RESOURCE, logs).synth()).toThrow(
      'orders/logs and billing/logs would be written to one file, Bucket.logs',
    );
    expect(readdirSync(outdir)).toEqual([]);
  });

  test('a folder per chart keeps them apart, but not namesakes of two groups in one chart', () => {
    const app = twoTeams(YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE, logs);
    app.synth();
    expect(globSync('**', { cwd: outdir }).sort()).toEqual([
      'billing/Bucket.logs.k8s.yaml',
      'orders/Bucket.logs.k8s.yaml',
    ]);
    legacyBucket(app.node.findChild('orders'), 'old', { forProvider, metadata: { name: 'logs' } });
    expect(() => app.synth()).toThrow('orders/logs and orders/old would be written to one file');
  });
});

describe('the items of a List', () => {
  function listOf(spec: object) {
    const chart = chartIn(undefined);
    const items = [
      null,
      { ...BUCKET, metadata: { name: 'logs', namespace: 'orders' }, spec: { forProvider, ...spec } },
    ];
    new ApiObject(chart, 'list', { apiVersion: 'v1', kind: 'List', items });
    return chart;
  }

  test('are judged', () => {
    const errors = Checks.of(listOf({ managementPolicies: ['Delete'] }))
      .findings()
      .filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([
      { rule: 'rejected-policy-set', objects: [{ name: 'logs', constructPath: 'chart-0/list' }] },
    ]);
  });

  test('are ordered by a Delivery', () => {
    const chart = listOf({});
    Delivery.argoCd(chart.node.root as App);
    expect(Testing.synth(chart)[0].items[1].metadata.annotations['argocd.argoproj.io/sync-wave']).toBe('-100');
  });
});

test('a wrapped mustCreate resource needs a gate in its own cluster, not in this one', () => {
  const chart = chartIn('orders');
  new Guardrails(chart, 'guardrails');
  const manifest = bucket(chart, 'logs', {
    forProvider,
    managementPolicy: ManagementPolicy.full({ mustCreate: true }),
  });
  const object = new KubernetesObject(chart, 'remote-logs', { manifest });
  expect(() => Testing.synth(chart)).toThrow(
    'its manifest is a Bucket marked mustCreate, which only a gate in the target cluster can enforce',
  );
  Guardrails.assumeInstalled(object);
  expect(object.toJson().spec.forProvider.manifest.metadata.labels['cdk8s-crossplane/must-create']).toBe('true');
});

test('an async rule fails instead of passing before it has reported', () => {
  const app = new App();
  Checks.of(app).addRule({ id: 'slow', severity: Severity.ERROR, check: async () => {} });
  expect(Checks.of(app).findings()).toMatchObject([
    { rule: 'rule-failed', message: expect.stringContaining('its check is async') },
  ]);
});

test('an ArgoCdApplication switches the checks on', () => {
  const chart = chartIn(undefined);
  const application = new ArgoCdApplication(chart, 'orders', {
    repoUrl: 'https://example.org/infra.git',
    path: 'dist',
  });
  expect(warningsOf(chart)).toEqual([]);
  new ApiObject(chart, 'logs', { ...BUCKET, spec: { forProvider, managementPolicies: ['Delete'] } });
  expect(() => Testing.synth(application.chart)).toThrow('rejected-policy-set');
});
