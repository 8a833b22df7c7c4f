import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { App, Chart, YamlOutputType } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { Choice, CHOICES, forgetRecord, freshOutput, RECORD, synth, useWarnings } from './helpers';
import { Defaults } from '../../../src';
import { appOf } from '../../delivery/helpers';
import { bucket } from '../../resources/helpers';
import { filesIn, scratchFolder } from '../../scratch';

const warnings = useWarnings();
const BEFORE = { orders: ['logs', 'removed'], billing: ['invoices'] };
const AFTER = { orders: ['logs'] };
const CHANGES = CHOICES.flatMap((from) => CHOICES.filter((to) => to !== from).map((to) => [from, to] as const));
const MINE = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: mine\n';

function put(outdir: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(outdir, path)), { recursive: true });
    writeFileSync(join(outdir, path), text);
  }
}

function manifestsIn(outdir: string) {
  const { [RECORD]: _, ...files } = filesIn(outdir);
  return files;
}

// Without a record, the file of a removed chart may be another app's.
describe.each([
  ['this release', () => {}, BEFORE, BEFORE],
  ['the first release', forgetRecord, { orders: BEFORE.orders }, AFTER],
])('on the output of %s', (_, age, earlier, earlierPerObject) => {
  test.each(CHANGES)('changing the Delivery from %s to %s leaves only the new output', (from, to) => {
    const outdir = synth(scratchFolder(), from, earlier);
    age(outdir);
    synth(outdir, to, AFTER);
    expect(filesIn(outdir)).toEqual(freshOutput(to, AFTER));
    expect(readdirSync(outdir).sort()).toEqual(readdirSync(synth(scratchFolder(), to, AFTER)).sort());
    expect(warnings()).toEqual([]);
  });

  test.each(['FILE_PER_APP', 'FILE_PER_RESOURCE', 'FOLDER_PER_CHART_FILE_PER_RESOURCE'] as const)(
    'so does a change from Argo CD with %s to Flux',
    (type) => {
      const outdir = synth(scratchFolder(), 'argoCd', earlierPerObject, { yamlOutputType: YamlOutputType[type] });
      age(outdir);
      synth(outdir, 'flux', AFTER);
      expect(filesIn(outdir)).toEqual(freshOutput('flux', AFTER));
    },
  );

  test('so does a change after Git has converted the line ends', () => {
    const outdir = synth(scratchFolder(), 'kapp', earlier);
    Object.entries(filesIn(outdir)).forEach(([path, text]) => put(outdir, { [path]: text.replaceAll('\n', '\r\n') }));
    age(outdir);
    synth(outdir, 'kubectl', AFTER);
    expect(filesIn(outdir)).toEqual(freshOutput('kubectl', AFTER));
  });

  test.each(CHOICES)("the user's files stay under %s, whatever their names", (to) => {
    const outdir = synth(scratchFolder(), 'kubectl', BEFORE);
    age(outdir);
    const mine = {
      '09-resources.k8s.yaml': MINE,
      '0007-orders.k8s.yaml': MINE,
      'flux/flux.k8s.yaml': MINE,
      'orders/ConfigMap.mine.k8s.yaml': MINE,
      'resources/kustomization.yaml': 'resources: []\n',
      '99-resources.k8s.yaml': readFileSync(join(outdir, '05-resources.k8s.yaml'), 'utf8'),
    };
    put(outdir, mine);
    synth(outdir, to, AFTER);
    expect(filesIn(outdir)).toEqual({ ...freshOutput(to, AFTER), ...mine });
  });

  test("a copy of a chart's file stays, and so does a file that the user has taken over", () => {
    const outdir = synth(scratchFolder(), 'argoCd', BEFORE);
    age(outdir);
    cpSync(join(outdir, 'orders.k8s.yaml'), join(outdir, 'backup.k8s.yaml'));
    appendFileSync(join(outdir, 'billing.k8s.yaml'), '# Kept by hand from now on.\n');
    const { 'backup.k8s.yaml': backup, 'billing.k8s.yaml': billing } = filesIn(outdir);
    synth(outdir, 'flux', AFTER);
    expect(filesIn(outdir)).toEqual({
      ...freshOutput('flux', AFTER),
      'backup.k8s.yaml': backup,
      'billing.k8s.yaml': billing,
    });
    expect(warnings().join()).toMatch(/backup.k8s.yaml.*billing.k8s.yaml/);
  });

  test.each(['none', 'argoCd', 'kapp'] as const)('two apps under %s can share a folder', (choice) => {
    const outdir = synth(synth(scratchFolder(), choice, { orders: ['logs'] }), choice, { billing: ['invoices'] });
    age(outdir);
    const before = manifestsIn(outdir);
    expect(Object.keys(before)).toEqual(expect.arrayContaining(['orders.k8s.yaml', 'billing.k8s.yaml']));
    synth(outdir, choice, { orders: ['logs'] });
    expect(manifestsIn(outdir)).toEqual(before);
  });

  const LAYOUTS = {
    flux: 'FILE_PER_CHART',
    kubectl: 'FILE_PER_CHART',
    argoCd: 'FILE_PER_RESOURCE',
    none: 'FILE_PER_RESOURCE',
  };
  test.each([
    ['none', 'none'],
    ['argoCd', 'argoCd'],
    ['argoCd', 'none'],
    ['flux', 'none'],
    ['kubectl', 'argoCd'],
    ['flux', 'kubectl'],
  ] as const)('apps under %s and %s with one chart id keep their files', (first, second) => {
    const outdir = scratchFolder();
    const run = (choice: Choice, name: string) =>
      synth(outdir, choice, { main: [name] }, { yamlOutputType: YamlOutputType[LAYOUTS[choice]] });
    const names = () =>
      Object.values(manifestsIn(outdir))
        .join()
        .match(/name: (logs|invoices)/g)
        ?.sort();
    run(first, 'logs');
    age(outdir);
    run(second, 'invoices');
    expect(names()).toEqual(['name: invoices', 'name: logs']);
    run(first, 'logs');
    expect(names()).toEqual(['name: invoices', 'name: logs']);
  });

  test.each(['none', 'argoCd', 'kapp'] as const)(
    'two apps under %s with a chart in common keep their other files, also when one changes its Delivery',
    (choice) => {
      const outdir = synth(scratchFolder(), choice, { common: ['state'], billing: ['invoices'] });
      synth(outdir, choice, { common: ['state'], orders: ['logs'] });
      const { 'orders.k8s.yaml': orders, 'billing.k8s.yaml': billing } = filesIn(outdir);
      expect([orders, billing]).toEqual([expect.stringContaining('logs'), expect.stringContaining('invoices')]);
      age(outdir);
      synth(outdir, 'flux', { common: ['state'], billing: ['invoices'] });
      expect(filesIn(outdir)['orders.k8s.yaml']).toBe(orders);
      expect(Object.keys(filesIn(outdir))).not.toContain('billing.k8s.yaml');
      expect('kapp-config.k8s.yaml' in filesIn(outdir)).toBe(choice === 'kapp');
    },
  );

  test('the output of an app with other charts, other resources and another Delivery stays, with a warning', () => {
    const outdir = synth(scratchFolder(), 'flux', AFTER);
    age(outdir);
    const layers = manifestsIn(outdir);
    synth(outdir, 'none', { bootstrap: ['state'] });
    expect(filesIn(outdir)).toMatchObject(layers);
    expect(warnings()).toEqual([expect.stringContaining('resources/resources.k8s.yaml')]);
  });

  test.each(['flux', 'kubectl'] as const)('the layers of %s go with a removed chart in them', (choice) => {
    const outdir = synth(scratchFolder(), choice, BEFORE);
    age(outdir);
    synth(outdir, 'none', AFTER);
    expect(filesIn(outdir)).toEqual(freshOutput('none', AFTER));
  });

  test("another app's folder inside this one's is left alone", () => {
    const outdir = synth(scratchFolder(), 'argoCd', BEFORE);
    const inner = synth(join(outdir, 'staging'), 'argoCd', BEFORE);
    [outdir, inner].forEach(age);
    const before = filesIn(inner);
    synth(outdir, 'flux', AFTER);
    expect(filesIn(inner)).toEqual(before);
  });
});

test.each(['none', 'argoCd', 'kapp', 'helm'] as const)(
  'under %s, the file of a removed chart stays, and each synth warns until it is deleted',
  (choice) => {
    const outdir = synth(scratchFolder(), choice, BEFORE);
    synth(synth(outdir, choice, AFTER), choice, AFTER);
    expect(warnings()).toEqual(Array(2).fill(expect.stringContaining('billing.k8s.yaml')));
    rmSync(join(outdir, 'billing.k8s.yaml'));
    synth(outdir, choice, AFTER);
    expect(filesIn(outdir)).toEqual(freshOutput(choice, AFTER));
    expect(warnings()).toHaveLength(2);
  },
);

test('the layers go when the Delivery changes and the last managed resource is removed', () => {
  const outdir = synth(synth(scratchFolder(), 'kubectl', AFTER), 'argoCd', { orders: [] });
  expect(filesIn(outdir)).toEqual(freshOutput('argoCd', { orders: [] }));
});

test.each(['flux', 'kubectl'] as const)('under %s, a chart that was removed leaves no file', (choice) => {
  const outdir = synth(scratchFolder(), choice, BEFORE);
  synth(outdir, choice, AFTER);
  expect(filesIn(outdir)).toEqual(freshOutput(choice, AFTER));
});

test('an app whose only chart was renamed is known by its resources', () => {
  const outdir = synth(scratchFolder(), 'none', AFTER);
  const renamed = readFileSync(join(outdir, RECORD), 'utf8').replace('none: orders', 'none: shop');
  put(outdir, { [RECORD]: renamed });
  synth(outdir, 'flux', AFTER);
  expect(filesIn(outdir)).toEqual(freshOutput('flux', AFTER));
});

test('a change of output type or extension leaves no file', () => {
  const outdir = synth(scratchFolder(), 'none', AFTER, { yamlOutputType: YamlOutputType.FILE_PER_RESOURCE });
  synth(outdir, 'none', AFTER, { outputFileExtension: '.yml' });
  expect(Object.keys(manifestsIn(outdir))).toEqual(['orders.yml']);
});

test("a user's file with the name of a chart stays, with a warning", () => {
  const outdir = scratchFolder();
  put(outdir, { 'orders.k8s.yaml': MINE });
  synth(outdir, 'kubectl', AFTER);
  expect(filesIn(outdir)['orders.k8s.yaml']).toBe(MINE);
  expect(warnings()).toEqual([expect.stringContaining('orders.k8s.yaml')]);
});

test("a chart's file that the first release cut short stays, with a warning", () => {
  const outdir = scratchFolder();
  put(outdir, { 'orders.k8s.yaml': `${MINE}  namesp` });
  synth(outdir, 'kubectl', AFTER);
  expect(warnings()).toEqual([expect.stringContaining('orders.k8s.yaml')]);
});

test('a file that was escaped for Helm is recognized without the record', () => {
  const outdir = scratchFolder();
  const manifests = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { text: '{{ a }}' } }];
  appOf('helm', manifests, { outdir }).synth();
  forgetRecord(outdir);
  appOf('kubectl', manifests, { outdir }).synth();
  expect(Object.keys(manifestsIn(outdir))).toEqual(['02-credentials.k8s.yaml']);
});

test("a user's file with the name of a layer is not overwritten", () => {
  const outdir = scratchFolder();
  put(outdir, { '05-resources.k8s.yaml': MINE });
  expect(() => synth(outdir, 'kubectl', AFTER)).toThrow('05-resources.k8s.yaml was not written by a Delivery');
  expect(filesIn(outdir)).toEqual({ '05-resources.k8s.yaml': MINE });
});

test('a record with a merge conflict is repaired', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  const theirs = freshOutput('none', { ...BEFORE, orders: ['other'] })[RECORD];
  put(outdir, { [RECORD]: `<<<<<<< HEAD\n${filesIn(outdir)[RECORD]}=======\n${theirs}>>>>>>> other\n` });
  synth(outdir, 'kubectl', AFTER);
  expect(filesIn(outdir)).toEqual(freshOutput('kubectl', AFTER));
});

test('a record cannot have a file outside the folder removed', () => {
  const parent = synth(scratchFolder(), 'none', BEFORE);
  const before = filesIn(parent);
  put(parent, { [`dist/${RECORD}`]: before[RECORD].replace('billing.k8s.yaml', '../billing.k8s.yaml') });
  synth(join(parent, 'dist'), 'none', BEFORE);
  expect(filesIn(parent)).toMatchObject(before);
});

test('the record is a stored format, and holds no YAML document', () => {
  const outdir = scratchFolder();
  const record = '# app flux: gone orders\n# file ef78e09c692b6f01 53 ef78e09c gone.k8s.yaml\n';
  put(outdir, { 'gone.k8s.yaml': MINE, [RECORD]: record });
  synth(outdir, 'flux', AFTER);
  expect(filesIn(outdir)).toEqual(freshOutput('flux', AFTER));
  expect(loadAll(filesIn(outdir)[RECORD]).filter(Boolean)).toEqual([]);
});

test('with neither a record nor the label of the config, the file of a removed chart is still warned of', () => {
  const outdir = scratchFolder();
  const synthCharts = (...ids: string[]) => {
    const app = new App({ outdir });
    Defaults.of(app).apply({ providerConfigLabel: false });
    ids.forEach((id) => bucket(new Chart(app, id, { namespace: id }), id, { forProvider: { region: 'eu-west-1' } }));
    app.synth();
  };
  synthCharts('orders', 'billing');
  forgetRecord(outdir);
  synthCharts('orders');
  expect(warnings()).toEqual([expect.stringContaining('billing.k8s.yaml')]);
});
