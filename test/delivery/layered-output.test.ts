import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart, YamlOutputType } from 'cdk8s';
import { globSync } from 'tinyglobby';
import { appOf, documentsOf, hostedRelease, platform, useFolder } from './helpers';
import { Delivery } from '../../src/delivery';
import { Synthesis } from '../../src/synth/synthesis';
import { bucket, end, namespace, usage } from '../fixtures';

const folder = useFolder();
const written = () =>
  Object.fromEntries(
    globSync('**', { cwd: folder() })
      .sort()
      .map((file) => [file, documentsOf(readFileSync(join(folder(), file), 'utf8')).map(({ kind }) => kind)]),
  );
const synth = (engine, manifests) => appOf(engine, manifests, { outdir: folder() }).synth();
const GUARDS = ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'];

test('Flux gets a folder per layer', () => {
  synth('flux', platform());
  expect(written()).toEqual({
    'guardrails/guardrails.k8s.yaml': GUARDS,
    'foundation/foundation.k8s.yaml': ['Namespace', 'Provider', 'Secret'],
    'configs/configs.k8s.yaml': ['ProviderConfig'],
    'resources/resources.k8s.yaml': ['VPC', 'Subnet', 'Deployment'],
  });
});

test('a Flux layer that becomes empty keeps its folder, so that Flux prunes it', () => {
  synth('flux', platform());
  synth('flux', [namespace('team')]);
  expect(written()['resources/resources.k8s.yaml']).toEqual([]);
});

test('kubectl gets a numbered file per layer, with a protecting Usage a layer before its resource', () => {
  const receipts = bucket('team/receipts');
  synth('kubectl', [
    ...platform(),
    ...hostedRelease(),
    receipts,
    usage('team/keep', { of: end(receipts), reason: 'audits' }),
  ]);
  expect(written()).toEqual({
    '00-guardrails.k8s.yaml': GUARDS,
    '01-foundation.k8s.yaml': ['Namespace'],
    '02-credentials.k8s.yaml': ['Secret'],
    '03-providers.k8s.yaml': ['Provider'],
    '04-configs.k8s.yaml': ['ProviderConfig', 'Usage'],
    '05-resources.k8s.yaml': ['VPC', 'Subnet', 'Deployment', 'Cluster', 'Bucket'],
    '06-resources.k8s.yaml': ['ProviderConfig'],
    '07-resources.k8s.yaml': ['Release'],
  });
});

test('earlier output goes, and other files stay', () => {
  synth(undefined, platform());
  synth('kubectl', platform());
  writeFileSync(join(folder(), '10-mine.k8s.yaml'), 'kind: Mine');
  synth('kubectl', [namespace('team')]);
  expect(written()).toEqual({ '01-foundation.k8s.yaml': ['Namespace'], '10-mine.k8s.yaml': ['Mine'] });
});

test('a failed synth leaves the earlier output alone', () => {
  synth('kubectl', [namespace('team')]);
  expect(() => synth('kubectl', [bucket('team/logs', { managementPolicies: ['Delete'] })])).toThrow(
    'Validation failed',
  );
  expect(written()).toEqual({ '01-foundation.k8s.yaml': ['Namespace'] });
});

test('works when synth is looked up on the class, as jsii does for other languages', () => {
  const app = appOf('kubectl', [namespace('team')], { outdir: folder() });
  app.constructor.prototype.synth.call(app);
  expect(written()).toEqual({ '01-foundation.k8s.yaml': ['Namespace'] });
  expect(new App().synth).toBe(App.prototype.synth);
});

test('the app is judged once, however many charts it has', () => {
  const app = appOf('flux', [namespace('team')], { outdir: folder() });
  ['a', 'b', 'c'].forEach((id) => new Chart(app, id));
  const pass = jest.fn();
  Synthesis.of(app).onModel(pass);
  app.synth();
  expect(pass).toHaveBeenCalledTimes(1);
});

test('output that is not split is never silent', () => {
  expect(documentsOf(appOf('kubectl', [namespace('team')]).synthYaml())).toHaveLength(1);
  expect(console.warn).toHaveBeenCalledWith(expect.stringContaining('loses their order'));
  expect(() => Delivery.flux(new App({ yamlOutputType: YamlOutputType.FILE_PER_APP }))).toThrow(
    'yamlOutputType would be ignored',
  );

  const app = new (class extends App {
    synth() {}
  })({ outdir: folder() });
  Delivery.kubectl(app);
  expect(() => app.synth()).toThrow('could not split the output');
});

test('the items of a List go to their own layers', () => {
  synth('kubectl', [{ apiVersion: 'v1', kind: 'List', items: [namespace('team'), bucket('team/receipts')] }]);
  expect(written()).toEqual({ '01-foundation.k8s.yaml': ['Namespace'], '05-resources.k8s.yaml': ['Bucket'] });
});
