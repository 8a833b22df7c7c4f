import { call, composite, Given } from './request';
import { ENVIRONMENT_KEY } from '../../../src/render/function';
import { environmentConfigs, legacyEnvironmentInput } from '../../../src/render/functions/environment-configs';

const HEADER = { apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' };
const config = (name: string, data: object) => ({ metadata: { name }, data });
const run = (spec: object, given?: Given) => call(environmentConfigs, { spec }, given);
const found = (...configs: object[]) => ({ required: { 'environment-config-0': configs } });
const selector = (fields: object = {}) => ({
  environmentConfigs: [
    { type: 'Selector', selector: { matchLabels: [{ key: 'app', valueFromFieldPath: 'metadata.name' }], ...fields } },
  ],
});
const reference = { environmentConfigs: [{ ref: { name: 'prod' } }] };

test('it first asks for the EnvironmentConfigs', () => {
  expect(run(selector())).toMatchObject({
    context: {},
    requirements: { 'environment-config-0': { kind: 'EnvironmentConfig', matchLabels: { app: 'shop' } } },
  });
});

test('a config wins over the incoming environment, which wins over the default data', () => {
  const response = run(
    { ...reference, defaultData: { a: { x: 0, y: 0, z: 0 }, list: [0] } },
    { context: { [ENVIRONMENT_KEY]: { a: { x: 1, y: 1 } } }, ...found(config('prod', { a: { x: 2 }, list: [2] })) },
  );
  expect(response.context[ENVIRONMENT_KEY]).toEqual({ ...HEADER, a: { x: 2, y: 1, z: 0 }, list: [2] });
});

test('several matches are sorted and cut in Multiple mode, and are fatal in Single mode', () => {
  const given = found(config('c', { v: 'c' }), config('a', { v: 'a' }), config('b', { v: 'b' }));
  expect(run(selector({ mode: 'Multiple', maxMatch: 2 }), given).context[ENVIRONMENT_KEY].v).toBe('b');
  expect(run(selector(), given).message).toBe(
    'spec.environmentConfigs[0] needs one EnvironmentConfig with the labels app=shop, but 3 match',
  );
});

test('a config that the manifests lack makes the step unseen, unless it is optional', () => {
  expect(run(reference, found())).toMatchObject({
    status: 'unseen',
    reason: 'the manifests have no EnvironmentConfig named "prod"',
  });
  expect(run({ ...reference, policy: { resolution: 'Optional' } }, found()).context[ENVIRONMENT_KEY]).toEqual(HEADER);
});

test('a label that the composite lacks is fatal, unless it is optional', () => {
  const label = { key: 'stage', valueFromFieldPath: 'spec.stage' };
  expect(run(selector({ matchLabels: [label] }), { xr: composite() }).status).toBe('fatal');
  expect(run(selector({ matchLabels: [{ ...label, fromFieldPathPolicy: 'Optional' }] })).requirements).toEqual({});
});

test('default data needs a list of configs, except in a legacy Composition', () => {
  expect(run({ defaultData: { a: 1 } }).context).toEqual({});
  const input = legacyEnvironmentInput({ environment: { defaultData: { a: 1 }, patches: [] } });
  expect(call(environmentConfigs, input).context[ENVIRONMENT_KEY]).toEqual({ ...HEADER, a: 1 });
  expect(legacyEnvironmentInput({})).toBeUndefined();
});
