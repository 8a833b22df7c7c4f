// test/cluster/delivery/helm-text.test.ts gives the same texts to Helm itself.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Testing, Yaml } from 'cdk8s';
import { helmChartOf, specOf, specsOf, TEXTS } from './helm-texts';
import { appOf, documentsOf } from './helpers';
import { Delivery } from '../../src';
import { readPaths, readTexts } from '../../src/input/reader';
import { yamlOf } from '../../src/model/yaml-text';
import { runCli } from '../cli/run-cli';

const GREETING = 'Hello {{ .name }}';
const read = (folder: string) => readPaths([folder], { stdin: () => process.stdin });
const fileIn = (folder: string) => join(folder, 'templates/texts.k8s.yaml');

function synthesized(texts: string[]) {
  const { app, folder } = helmChartOf(texts);
  app.synth();
  return folder;
}

/** The first release wrote the objects as cdk8s does. */
function released(texts: string[]) {
  const { app, chart, folder } = helmChartOf(texts);
  mkdirSync(app.outdir);
  Yaml.save(fileIn(folder), chart.toJson());
  return folder;
}

test('braces are escaped, in the files and in synthYaml', () => {
  const { app, folder } = helmChartOf([GREETING]);
  app.synth();
  expect(readFileSync(fileIn(folder), 'utf8')).toBe(app.synthYaml());
  expect(app.synthYaml()).toMatch(/^# \{\{\/\* cdk8s-crossplane escaped the braces in this document, .*\*\/\}\}\n/);
  expect(app.synthYaml()).toContain('\n  last: Hello {{`{{`}} .name }}\n');
});

test('the text that Helm removes is written as a YAML escape', () => {
  expect(helmChartOf(['a <no value>']).app.synthYaml()).toContain('\n  last: "a \\u003cno value>"\n');
});

test('a document that Helm would not change is written as it is without Helm', () => {
  const { app, chart } = helmChartOf(['plain }} { text', 'two\nlines\n']);
  expect(app.synthYaml()).toBe(chart.toJson().map(yamlOf).join('---\n'));
});

test('the templates are still valid YAML', () => {
  expect(documentsOf(helmChartOf(TEXTS).app.synthYaml())).toHaveLength(TEXTS.length);
});

test('Testing.synth gives the objects as they reach the cluster', () => {
  expect(specsOf(Testing.synth(helmChartOf(TEXTS).chart))).toEqual(TEXTS.map(specOf));
});

test.each([undefined, 'argoCd', 'kapp'] as const)('nothing is escaped under %s', (engine) => {
  const app = appOf(engine, [{ apiVersion: 'v1', kind: 'ConfigMap', data: { text: `${GREETING} <no value>` } }]);
  expect(app.synthYaml()).toContain(`text: ${GREETING} <no value>\n`);
});

test('an app that writes its files by itself is warned', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  const app = new (class extends App {
    synth() {}
  })();
  Delivery.helm(app);
  app.synth();
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('could not escape its output'));
  warn.mockRestore();
});

describe('the command line', () => {
  test('reads the original texts from the chart', async () => {
    const { documents, notJudged } = await read(synthesized(TEXTS));
    expect(specsOf(documents.map(({ manifest }) => manifest))).toEqual(TEXTS.map(specOf));
    expect(notJudged).toEqual([]);
  });

  test.each([
    ['as written', (text: string) => text],
    ['with CRLF and a byte order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('reads them outside a chart, %s', (_, save) => {
    const { documents } = readTexts([{ file: 'all.yaml', text: save(helmChartOf(TEXTS).app.synthYaml()) }]);
    expect(specsOf(documents.map(({ manifest }) => manifest))).toEqual(TEXTS.map(specOf));
  });

  test('keeps the numbers of the lines', async () => {
    const folder = synthesized([GREETING, GREETING]);
    const lines = readFileSync(fileIn(folder), 'utf8').split('\n');
    const { origin } = (await read(folder)).documents[1];
    expect(origin.lineOf?.(['metadata', 'name'])).toBe(lines.indexOf('  name: text-1') + 1);
  });

  test('does not unescape what was never escaped', () => {
    const { documents } = readTexts([{ file: 'all.yaml', text: Yaml.stringify(...helmChartOf(TEXTS).chart.toJson()) }]);
    expect(specsOf(documents.map(({ manifest }) => manifest))).toEqual(TEXTS.map(specOf));
  });

  test('finds no change in an upgrade from the first release, and says that its braces were not escaped', async () => {
    const texts = [GREETING, '{{`{{`}}', '<no value>', 'a\n{{ if .x }}\n'];
    const { status, stdout } = await runCli(['plan', released(texts), synthesized(texts), '--format', 'json']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      findings: [],
      changes: [],
      notJudged: [{ reason: 'template', message: expect.stringContaining('they are not escaped') }],
    });
  });

  test('sees a change within braces', async () => {
    const { stdout } = await runCli([
      'plan',
      synthesized([GREETING]),
      synthesized(['{{ .other }}']),
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout).changes).toHaveLength(1);
  });

  test.each([
    ['in an escaped document', (file: string) => appendFileSync(file, '  more: {{ .Values.more }}\n')],
    [
      'around a document',
      (file: string) => writeFileSync(file, `{{ if .Values.on }}\n${readFileSync(file)}{{ end }}\n`),
    ],
  ])('leaves a file to Helm if somebody has added an action %s', async (_, edit) => {
    const folder = synthesized([GREETING]);
    edit(fileIn(folder));
    expect(await read(folder)).toMatchObject({ documents: [], notJudged: [{ reason: 'template' }] });
  });
});
