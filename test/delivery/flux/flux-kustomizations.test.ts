import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart, Duration, Testing } from 'cdk8s';
import { FluxKustomizations } from '../../../src/delivery';
import { appOf, documentsOf, platform, useFolder } from '../helpers';

const folder = useFolder();

function kustomizations(props) {
  const app = appOf('flux', platform(), { outdir: folder() });
  new FluxKustomizations(new Chart(app, 'sync', { namespace: 'team' }), 'Orders', props);
  app.synth();
  return documentsOf(readFileSync(join(folder(), 'flux/flux.k8s.yaml'), 'utf8'));
}

test('each layer waits for the one before, and knows the health of its kinds', () => {
  expect(
    kustomizations({ path: './dist/' }).map(({ metadata, spec }) => [
      metadata.namespace,
      metadata.name,
      spec.path,
      spec.dependsOn,
      spec.healthCheckExprs?.map(({ kind }) => kind),
    ]),
  ).toEqual([
    ['flux-system', 'orders-guardrails', './dist/guardrails', undefined, undefined],
    ['flux-system', 'orders-foundation', './dist/foundation', [{ name: 'orders-guardrails' }], ['Provider']],
    ['flux-system', 'orders-configs', './dist/configs', [{ name: 'orders-foundation' }], undefined],
    ['flux-system', 'orders-resources', './dist/resources', [{ name: 'orders-configs' }], ['Subnet', 'VPC']],
  ]);
});

test('takes a source and times', () => {
  const [{ spec }] = kustomizations({
    path: '.',
    sourceKind: 'OCIRepository',
    sourceName: 'infra',
    interval: Duration.minutes(1),
    timeout: Duration.hours(2),
  });
  expect(spec).toEqual({
    sourceRef: { kind: 'OCIRepository', name: 'infra' },
    path: './guardrails',
    interval: '60s',
    retryInterval: '30s',
    timeout: '7200s',
    prune: true,
    deletionPolicy: 'WaitForTermination',
    wait: true,
  });
});

test('refuses what could not work', () => {
  expect(() => new FluxKustomizations(Testing.chart(), 'orders', { path: 'dist' })).toThrow(
    'call Delivery.flux(app) first',
  );
  expect(() => kustomizations({ path: '' })).toThrow('would read nothing');
  expect(() => kustomizations({ path: 'dist', name: 'x'.repeat(53) })).toThrow('63 characters');
});
