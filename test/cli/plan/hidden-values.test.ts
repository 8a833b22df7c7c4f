import fc from 'fast-check';
import { dump } from 'js-yaml';
import { FORMATS } from '../../../src/report/report';
import { config, fromSecret, managed, object, release, secret } from '../../fixtures';
import { composition, store, widget, wrapper, XRD } from '../../plan/fixtures';
import { folderWith, runCli } from '../run-cli';

const yaml = (...manifests) => manifests.map((manifest) => dump(manifest, { skipInvalid: true })).join('---\n');
const cloud = (type, forProvider) => managed(type.replace('/', '.upbound.io/'), 'a', { forProvider });
const container = (fields) =>
  object('apps/v1', 'Deployment', 'ns/a', { spec: { template: { spec: { containers: [{ name: 'a', ...fields }] } } } });

async function printed(before: string, after: string, ...flags: string[]) {
  const cwd = folderWith({ 'old.yaml': before, 'new.yaml': after });
  const { stdout, stderr } = await runCli(['plan', 'old.yaml', 'new.yaml', ...flags], { cwd });
  return stdout + stderr;
}

/** Places that take any content. */
const OPEN_PLACES: Record<string, (content) => object> = {
  'Helm values': (values) => release('r', { forProvider: { values } }),
  "Helm's set": (value) => release('r', { forProvider: { set: [{ name: 'a', value }] } }),
  'a wrapped manifest': (spec) => wrapper('o', object('acme.io/v1', 'App', 'ns/a', { spec })),
  'a ConfigMap': (data) => object('v1', 'ConfigMap', 'ns/a', { data }),
  'an EnvironmentConfig': (data) => object('apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig', 'a', { data }),
  "a function's input": (settings) => composition({ settings }),
  'a composed resource': (forProvider) => composition([{ name: 'a', base: widget('w', { forProvider }) }]),
  'a composite': (parameters) => store({ parameters }),
  'an unknown kind': (spec) => object('acme.io/v1', 'App', 'ns/a', { spec }),
  "an unknown provider's resource": (settings) => widget('w', { forProvider: { settings } }),
  "an unknown provider's config": (spec) => config('c', spec, 'acme.crossplane.io'),
  'annotations': (annotations) => widget('w', { annotations }),
  "a Lambda's environment": (variables) => cloud('lambda.aws/Function', { environment: [{ variables }] }),
  "an Azure app's settings": (appSettings) => cloud('web.azure/LinuxWebApp', { appSettings }),
  "a GCP instance's metadata": (metadata) => cloud('compute.gcp/Instance', { metadata }),
  "a stack's parameters": (parameters) => cloud('cloudformation.aws/Stack', { parameters }),
};

/** Typed fields that take any text. */
const OPEN_TEXTS: Record<string, (text) => object> = {
  'user data': (userData) => cloud('ec2.aws/Instance', { userData }),
  'encoded user data': (userDataBase64) => cloud('ec2.aws/Instance', { userDataBase64 }),
  'an SSM parameter': (insecureValue) => cloud('ssm.aws/Parameter', { type: 'String', insecureValue }),
  'a parameter group': (value) => cloud('rds.aws/ParameterGroup', { parameter: [{ name: 'a', value }] }),
  "a subscription's endpoint": (endpoint) => cloud('sns.aws/TopicSubscription', { endpoint }),
  "a container's environment": (value) => container({ env: [{ name: 'DB_PASS', value }] }),
  "a container's arguments": (text) => container({ args: ['--pw', text] }),
};

const PLACES = {
  ...Object.fromEntries(Object.entries(OPEN_PLACES).map(([name, build]) => [name, (pw) => build({ pw })])),
  ...OPEN_TEXTS,
};

describe.each(Object.entries(PLACES))('in %s', (_, build) => {
  const [before, after] = ['hunter2', 'hunter3'].map((text) => yaml(XRD, build(text)));

  test.each(FORMATS)('%s prints no text', async (format) => {
    expect(await printed(before, after, '--format', format)).not.toContain('hunter');
  });

  test('the path is printed, and --show-values adds the texts', async () => {
    expect(await printed(before, after)).toMatch(/ ~ \S+: \(hidden\)\n[^]*--show-values/);
    expect(await printed(before, after, '--show-values')).toMatch(/ ~ \S+: .*"hunter2".* -> .*"hunter3"/);
  });
});

test('JSON tells a free-form value from a secret one', async () => {
  const [before, after] = ['a', 'b'].map((pw) =>
    yaml(release('r', { forProvider: { values: { pw, extra: secret('ns/s', { stringData: { pw } }) } } })),
  );
  expect(JSON.parse(await printed(before, after, '--format', 'json')).changes[0].fields).toEqual([
    { path: 'spec.forProvider.values.extra.stringData.pw', change: 'changed', hidden: true },
    { path: 'spec.forProvider.values.pw', change: 'changed', hidden: true, freeForm: true },
  ]);
});

describe('on random content', () => {
  // Keys that are shown in a typed place are the likeliest to be taken for one.
  const key = fc.constantFrom(
    ...'name namespace key id region type kind labels tags metadata spec version roleArn loginRef pw a.b'.split(' '),
  );
  const leaf = fc.oneof(
    fc.constantFrom('hunter2', 'hunter3', 'arn:aws:hunter4', 'Bearer hunter5', 'a\nhunter6', 7654321, 76543210),
    fc.constantFrom(true, null, ''),
  );
  const { mapping } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, leaf, tie('mapping'), fc.array(tie('value'), { maxLength: 3 })),
    mapping: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  }));
  const content = fc.option(mapping, { nil: undefined });
  const format = fc.constantFrom(...FORMATS);

  const neverPrints = (places, ...flags) =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom<any>(...places), content, content, format, async (build, was, is, chosen) => {
        const text = await printed(yaml(XRD, build(was)), yaml(XRD, build(is)), '--format', chosen, ...flags);
        expect(text).not.toMatch(/hunter|7654321|This is a fault|unknown option/);
      }),
      { seed: 11, numRuns: 250 },
    );

  test('nothing that is added to, changed in or removed from an open place is printed', () =>
    neverPrints(Object.values(OPEN_PLACES)));

  test("--show-values prints nothing of a Secret's, wherever the Secret is", () =>
    neverPrints(
      [(manifest) => manifest, ...Object.values(OPEN_PLACES).map((build) => (extra) => build({ extra }))].map(
        (place) => (stringData) => place(secret('ns/s', { stringData })),
      ),
      '--show-values',
    ));
});

describe('a finding quotes no credential', () => {
  const bucket = (spec) => managed('s3.aws.upbound.io/Bucket', 'b', spec);
  const frozen = (pw) => secret('ns/s', { immutable: true, stringData: { pw } });
  const tag = (key) => cloud('ec2.aws/Tag', { key });
  const login = config('c', fromSecret('ns/s'));

  test.each<[string, object[], object[]]>([
    ['immutable-field', [frozen('hunter2')], [frozen('hunter3')]],
    ['target-changed', [tag('hunter2')], [tag('hunter3')]],
    ['invalid-deletion-policy', [], [bucket({ deletionPolicy: { forProvider: { pw: 'hunter2' } } })]],
    ['unknown-management-action', [], [bucket({ managementPolicies: [{ pw: 'hunter2' }] })]],
    ['wrong-credentials-source', [], [config('c', { credentials: { source: '{"pw": "hunter2"}' } })]],
    ['secret-mismatch', [], [login, secret('ns/s', { stringData: { 'key:hunter2': null } })]],
    ['invalid-value', [], [typedXrd({ type: 'string', enum: ['a'] }), store({ pw: 'hunter2' })]],
    ['invalid-value', [], [typedXrd({ type: 'integer' }), store({ pw: 'hunter2' })]],
    ['invalid-value', [], [typedXrd({ type: 'string', maxLength: 2 }), store({ pw: 'hunter2' })]],
  ])('%s', async (rule, before, after) => {
    const text = await printed(yaml(config('default'), ...before), yaml(config('default'), ...after));
    expect(text).toContain(`[${rule}]`);
    expect(text).not.toContain('hunter');
  });

  function typedXrd(pw) {
    const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties: { pw } } } };
    return { ...XRD, spec: { ...XRD.spec, versions: [{ ...XRD.spec.versions[0], schema: { openAPIV3Schema } }] } };
  }
});

test('a syntax error in or near a password does not quote it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'*&!|>%@`\'"\\{}[]:,#?<- \t\n'), maxLength: 3 });
  const head = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  pw: ';
  return fc.assert(
    fc.asyncProperty(noise, noise, async (left, right) => {
      const text = await printed(`${head}a\n`, `${head}${left}hunter2${right}\n`, '--show-values');
      // Some noise turns the password into a key, which is part of a path.
      expect(text.replace(/^ +[-+~] .*: \(hidden\)$/gm, '')).not.toMatch(/hunter|unknown option/);
    }),
    { seed: 11, numRuns: 300 },
  );
});
