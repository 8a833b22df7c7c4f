import { App, Chart } from 'cdk8s';
import { Checks, Defaults, ManagedResource } from '../../src';

const FORGED = 'x\u001b[31m\r::forged::';
const BUCKET = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket', forProvider: { region: 'eu-west-1' } };

/** What a synth warns of and throws. */
function printedBy(build: (chart: Chart) => unknown) {
  const printed: string[] = [];
  const warn = jest.spyOn(console, 'warn').mockImplementation((text) => printed.push(text));
  try {
    const app = new App();
    build(new Chart(app, FORGED, { namespace: 'shop' }));
    app.synthYaml();
  } catch (error: any) {
    printed.push(error.message);
  } finally {
    warn.mockRestore();
  }
  return printed.join('\n');
}

test.each<[string, (chart: Chart) => unknown]>([
  [
    'a warning',
    (chart) => new ManagedResource(chart, 'a', { ...BUCKET, forProvider: { 'region': 'a', 'b\n::forged::': 1 } }),
  ],
  ['an error', (chart) => new ManagedResource(chart, 'a', { ...BUCKET, kind: 'bucket' })],
  ['a misused construct', (chart) => new ManagedResource(chart, 'a', { ...BUCKET, managementPolicy: {} as any })],
  ['a misused default', (chart) => Defaults.of(chart).apply({ automaticUsages: 1 as any })],
  ['an unknown rule', (chart) => Checks.of(chart).acknowledge('no-such-rule', 'a reason')],
])('%s shows the control characters of a construct id as text', (_, build) => {
  const printed = printedBy(build);
  expect(printed).toContain('x\\u001b[31m');
  expect(printed).not.toMatch(/[\r\u001b]|^\s*::forged/m);
});
