// jsii compiles the generated TypeScript on the way to Python, so this also shows that it is valid jsii.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { pacmak } from './bindings';
import { folderWith } from '../cli/run-cli';
import { ACME, NET, ODD, ODD_KINDS, STORE } from '../codegen/crds';

jest.setTimeout(600_000);

const ROOT = join(__dirname, '../..');

const GIVENS = `
import cdk8s, cdk8s_plus_28 as kplus
from cdk8s_crossplane import ManagementPolicy, SecretKeyReference
from imports import acme_m_example_org as acme, net_acme_m_example_org as net, odd_acme_m_example_org as odd
from imports import store_acme_m_example_org as store, vault_acme_m_example_org as vault
app = cdk8s.App()
chart = cdk8s.Chart(app, "shop", namespace="shop")
`;

const APP = `${GIVENS}
login = kplus.Secret(chart, "login", metadata=cdk8s.ApiObjectMetadata(name="login"))
vpc = net.Vpc(chart, "main", for_provider={"region": "north"}, external_name="vpc-1", management_policy=ManagementPolicy.observe_only())
subnet = net.Subnet(chart, "a", provider_config=acme.ClusterProviderConfig.from_name("prod"), for_provider=net.Subnet.ForProvider(vpc_id_ref=vpc))
store.Database(chart, "orders", for_provider=store.Database.ForProvider(
    placement=[store.Database.Placement(subnet_id_refs=[subnet, net.Subnet.from_name("b", namespace="network")])],
    key_arn_ref=vault.Key.from_name("main"),
    password_secret_ref=SecretKeyReference(secret=login, key="password"),
    tier=store.Database.Tier.COLD,
))
odd.Names(chart, "names", for_provider=odd.Names.ForProvider(build_value="b", from_="f", x_header="x", choice=odd.Names.Choice.ASTERISK))
odd.OddObject(chart, "object")
print(app.synth_yaml())
`;

const cwd = folderWith({
  'crds.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [...ACME, ...ODD_KINDS] }),
  'imports/k8s/__init__.py': '# from cdk8s import\n',
});
const execute = (command: string, args: string[], folder = cwd) =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const runImport = (...flags: string[]) =>
  execute(process.execPath, [join(ROOT, 'lib/cli/bin.js'), 'import', 'crds.json', '--language', 'python', ...flags]);
const python = (source: string) => execute(join(cwd, 'venv/bin/python'), ['-c', source]);

beforeAll(() => {
  execute('python3', ['-m', 'venv', 'venv']);
  execute(join(cwd, 'venv/bin/pip'), ['install', '--quiet', pacmak('python', ROOT, '--code-only')]);
  runImport();
});

test('generated classes synthesize from Python', () => {
  const specs = Object.fromEntries(
    (loadAll(python(APP)) as any[]).map(({ apiVersion, kind, spec }) => [`${apiVersion} ${kind}`, spec]),
  );
  expect(specs).toMatchObject({
    [`${NET}/v1 VPC`]: { forProvider: { region: 'north' }, managementPolicies: ['Observe'] },
    [`${NET}/v1 Subnet`]: {
      forProvider: { vpcIdRef: { name: 'main' } },
      providerConfigRef: { kind: 'ClusterProviderConfig', name: 'prod' },
    },
    [`${ODD}/v1 Object`]: { forProvider: {} },
  });
  expect(specs[`${ODD}/v1 Names`]).toEqual({
    forProvider: { 'build': 'b', 'from': 'f', 'X-Header': 'x', 'choice': '*' },
  });
  expect(specs[`${STORE}/v1 Database`].forProvider).toEqual({
    placement: [{ subnetIdRefs: [{ name: 'a' }, { name: 'b', namespace: 'network' }] }],
    keyArnRef: { name: 'main' },
    passwordSecretRef: { name: 'login', key: 'password' },
    tier: 'cold',
  });
});

test('dicts stand for structs in lists and maps too, where jsii alone would drop their keys', () => {
  const define = (fields: string) =>
    python(
      `${GIVENS}import json\nprint(json.dumps(odd.Names(chart, "a", for_provider=${fields}).to_json()["spec"]["forProvider"]))`,
    );
  expect(
    JSON.parse(
      define(
        '{"nested_list": [{"equals_value": "x"}], "by_key": {"my_key": {"build_value": "y"}}, "manifest": {"free_form": [{"a_b": 1}]}}',
      ),
    ),
  ).toEqual({
    nested_list: [{ equals: 'x' }],
    byKey: { my_key: { build: 'y' } },
    manifest: { free_form: [{ a_b: 1 }] },
  });
  expect(() => define('{"nested_list": [{"misspelled": "x"}]}')).toThrow(/unexpected keyword argument 'misspelled'/);
});

test('a wrong reference and a missing parameter are readable errors', () => {
  expect(() =>
    python(`${GIVENS}net.Subnet(chart, "a", for_provider={"vpc_id_ref": store.Bucket(chart, "logs")})`),
  ).toThrow(/would look for a VPC/);
  expect(() => python(`${GIVENS}net.Vpc(chart, "main", for_provider={"region": "north"})\napp.synth_yaml()`)).toThrow(
    /lacks forProvider.cidr/,
  );
});

test('the output is reproducible, and importing again removes only what was generated', () => {
  expect(runImport('--check')).toBe('imports is up to date\n');
  runImport('--kind', 'App');
  expect(
    python('import os; print(sorted(name for name in os.listdir("imports/_jsii") if name.endswith("tgz")))'),
  ).toMatch(/^\['[^']+'\]\n$/);
  expect(
    ['k8s', 'platform_example_org', 'net_acme_m_example_org'].map((name) =>
      existsSync(join(cwd, 'imports', name, '__init__.py')),
    ),
  ).toEqual([true, true, false]);
});
