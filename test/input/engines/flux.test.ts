import { substitute } from '../../../src/input/engines/substitution';
import { NO_PROGRAMS } from '../../cli/run-cli';
import { bucket, object, secret } from '../../fixtures';
import { commands, fluxKustomization, helmRelease } from '../repositories';

const { check, buckets, plan, render } = commands(NO_PROGRAMS);

test('a folder without a kustomization is searched in depth, and needs no program', async () => {
  const files = {
    'clusters/prod/flux-system/sync.yaml': fluxKustomization('flux-system', './clusters/prod'),
    'clusters/prod/stores.yaml': fluxKustomization('stores', './stores'),
    'stores/a.yaml': bucket('a'),
    'stores/deep/b.yml': bucket('b'),
    'stores/c.json': JSON.stringify(bucket('c')),
  };
  expect(await buckets(files)).toEqual([
    'a < Kustomization/stores@prod @ prod',
    'b < Kustomization/stores@prod @ prod',
  ]);
  expect(await check(files)).toMatchObject({ rules: [], summary: { objects: 4 } });
});

test('kubeConfig names another cluster', async () => {
  const stores = fluxKustomization('stores', './stores', { kubeConfig: { secretRef: { name: 'edge-kubeconfig' } } });
  expect(await buckets({ 'flux/a.yaml': stores, 'stores/a.yaml': bucket('a') })).toEqual([
    'a < Kustomization/stores @ edge',
  ]);
});

describe('substitution', () => {
  const from = (kind) => ({ substituteFrom: [{ kind, name: 'vars' }] });
  const withVariables = (postBuild, ...holders) => ({
    'flux/a.yaml': [fluxKustomization('stores', './stores', { postBuild }), fluxKustomization('vars', './vars')],
    'vars/a.yaml': [object('v1', 'ConfigMap', 'flux-system/other'), ...holders],
    'stores/a.yaml': bucket('${site}-${size:=small}'),
  });
  const nameWith = async (files) => (await render(files, '.', '--unit', 'stores'))[0].metadata.name;
  const vars = object('v1', 'ConfigMap', 'flux-system/vars', { data: { site: 'north', size: 'large' } });

  test('takes values from a ConfigMap of a later unit, and inline ones over them', async () => {
    expect(await nameWith(withVariables({ ...from('ConfigMap'), substitute: { site: 'south' } }, vars))).toBe(
      'south-large',
    );
  });

  test('leaves a variable as written if its ConfigMap is elsewhere, and says so', async () => {
    const files = withVariables(from('ConfigMap'));
    expect(await nameWith(files)).toBe('${site}-${size:=small}');
    expect((await check(files)).notSeen).toEqual(['the variables of ConfigMap vars (in Kustomization/stores)']);
  });

  test("never puts in a Secret's value, and warns when one changes", async () => {
    const withSite = (site) => withVariables(from('Secret'), secret('flux-system/vars', { stringData: { site } }));
    expect(await nameWith(withSite('hunter2'))).toBe('${site}-small');
    const result = await plan(withSite('hunter2'), withSite('hunter3'));
    expect([result.rules, JSON.stringify(result).includes('hunter')]).toEqual([['warning unseen-change'], false]);
  });

  test('passes over an object that opts out', async () => {
    const annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
    const files = {
      ...withVariables({ substitute: { site: 'north' } }),
      'stores/a.yaml': bucket('${site}', { annotations }),
    };
    expect(await nameWith(files)).toBe('${site}');
  });

  test('an edited value is a removal', async () => {
    const [before, after] = ['north', 'south'].map((site) => withVariables({ substitute: { site } }));
    expect((await plan(before, after)).actions).toEqual(['destroy north-small', 'update stores', 'create south-small']);
  });

  test.each([
    ['${a} $a $${a}', 'eu-west-1 $a ${a}'],
    ['[${none}] ${none:-${a}} ${a:=x}', '[] eu-west-1 eu-west-1'],
    ['${a:3} ${a:0:2} ${#a}', 'west-1 eu 9'],
    ['${a/-/_} ${a//-/_} ${a/#eu/us} ${a/%1/2}', 'eu_west-1 eu_west_1 us-west-1 eu-west-2'],
    ['${a^} ${a^^}', 'Eu-west-1 EU-WEST-1'],
    ['${a#*-} ${a##*-} ${a%-*} ${a%%-*}', 'west-1 1 eu-west eu'],
  ])('%s', (text, expected) => {
    expect(substitute(text, { values: new Map([['a', 'eu-west-1']]), areAll: true })).toBe(expected);
  });
});

describe('a change that cannot be seen', () => {
  const source = (kind, spec) => object('source.toolkit.fluxcd.io/v1', kind, 'flux-system/vendor', { spec });
  const vendor = (tag) => source('GitRepository', { url: 'https://git.example.org/vendor/tool', ref: { tag } });
  const redis = (values) => helmRelease('cache', 'redis', { values }, { kind: 'HelmRepository', name: 'vendor' });
  const files = {
    'flux/a.yaml': [
      fluxKustomization('tool', './deploy', { sourceRef: { kind: 'GitRepository', name: 'vendor' } }),
      fluxKustomization('stores', './stores'),
    ],
    'stores/a.yaml': bucket('a'),
    'stores/cache.yaml': redis({ replicas: 1 }),
    'stores/vendor.yaml': vendor('v1'),
  };

  test.each([
    ['the tag of a remote source', { 'stores/vendor.yaml': vendor('v2') }],
    ['the values of a remote chart', { 'stores/cache.yaml': redis({ replicas: 2 }) }],
    ['a new .sourceignore', { '.sourceignore': 'stores/a.yaml\n' }],
  ])('%s is a warning', async (_, edits) => {
    expect((await plan(files, edits)).rules).toEqual(['warning unseen-change']);
  });

  test('and without one there is none', async () => {
    const { rules, notSeen } = await plan(files, { 'stores/b.yaml': bucket('b') });
    expect([rules, notSeen.length]).toEqual([[], 2]);
  });
});
