// `helm template` needs no cluster.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Yaml, YamlOutputType } from 'cdk8s';
import { PROGRAMS } from './programs';
import { readTexts } from '../../../src/input/reader';
import { runCli } from '../../cli/run-cli';
import { helmChartOf, specOf, specsOf, TEXTS } from '../../delivery/helm-texts';
import { documentsOf } from '../../delivery/helpers';
import { run, scratchFolder } from '../../scratch';

const helm = (folder: string, ...args: string[]) => run(PROGRAMS.helm(), args, folder, { KUBECONFIG: '/dev/null' });
const render = (folder: string, ...flags: string[]) => helm(folder, 'template', '.', ...flags);
const EXPECTED = TEXTS.map(specOf);

test.each([
  ['Hello {{ .name }}, welcome', 'Hello , welcome'],
  ['a <no value> b', 'a  b'],
  ['blank lines\n\n\n', 'blank lines\n'],
])('control: without the escapes, Helm turns %j into %j', (text, arrives) => {
  const { app, chart, folder } = helmChartOf([text]);
  mkdirSync(app.outdir);
  Yaml.save(join(app.outdir, 'texts.yaml'), chart.toJson());
  expect(documentsOf(render(folder))[0].spec.last).toBe(arrives);
});

test.each(['FILE_PER_CHART', 'FILE_PER_APP', 'FILE_PER_RESOURCE', 'FOLDER_PER_CHART_FILE_PER_RESOURCE'] as const)(
  'every text arrives as written with %s',
  (type) => {
    const { app, folder } = helmChartOf(TEXTS, { yamlOutputType: YamlOutputType[type] });
    app.synth();
    expect(specsOf(documentsOf(render(folder)))).toEqual(EXPECTED);
  },
);

test('every text arrives as written from synthYaml', () => {
  const { app, folder } = helmChartOf(TEXTS);
  mkdirSync(app.outdir);
  writeFileSync(join(app.outdir, 'all.yaml'), app.synthYaml());
  expect(specsOf(documentsOf(render(folder)))).toEqual(EXPECTED);
});

test('every text arrives as written in a hook', () => {
  const { app, folder } = helmChartOf(TEXTS, {}, { 'helm.sh/hook': 'pre-install' });
  app.synth();
  expect(specsOf(documentsOf(render(folder)))).toEqual(EXPECTED);
});

test('what Helm has rendered is not unescaped again, and plans as no change', async () => {
  const { app, folder } = helmChartOf(TEXTS);
  app.synth();
  const rendered = render(folder);
  const { documents, notJudged } = readTexts([{ file: 'rendered.yaml', text: rendered }]);
  expect([specsOf(documents.map(({ manifest }) => manifest)), notJudged]).toEqual([EXPECTED, []]);

  const outputDir = scratchFolder();
  render(folder, '--output-dir', outputDir);
  for (const after of ['-', outputDir]) {
    const { status, stdout } = await runCli(['plan', folder, after, '--format', 'json'], { stdin: rendered });
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { changes: [], notJudged: [] }]);
  }
});

test.each(['templates', 'templates/generated'])('the record of the files in %s does not upset Helm', (outdir) => {
  const folder = helmChartOf([]).folder;
  helmChartOf(['{{ a }}'], { outdir: join(folder, outdir) }).app.synth();
  expect(specsOf(documentsOf(render(folder)))).toEqual([specOf('{{ a }}')]);
  expect(helm(folder, 'lint', '.')).toContain('0 chart(s) failed');
});
