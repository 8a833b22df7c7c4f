import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, App, AppProps, Chart } from 'cdk8s';
import * as fc from 'fast-check';
import { Delivery } from '../../src';
import { scratchFolder } from '../scratch';

const NOTE = '# {{/* cdk8s-crossplane escaped the braces in this document, so that Helm keeps them. */}}';

/** Between them, these make cdk8s use every YAML style. */
const AWKWARD = [
  'Hello {{ .name }}, welcome',
  '{{',
  '}}',
  '{{{',
  '{{{{ x }}}}',
  '{ {',
  'a {{- x -}} b',
  '{{/* comment */}}',
  '{{/*',
  '{{ "quoted" }}',
  "{{ 'single' }}",
  `{{ "both" 'kinds' \\ }}`,
  '{{`{{`}}',
  '{{"{{"}}',
  '`{{`',
  'first\n  {{- if .x }}\nsecond\n{{ end }}\n',
  '  indented {{\nlines',
  '{{\t\u0001\r\n}}',
  '<no value>',
  'a <no value> b\nand <no value>\n',
  '<no <no value>value>',
  '{{<no value>}}',
  '\\u003cno value>',
  '\0<no value>',
  `${'long '.repeat(300)}{{ <no value>`,
  `---\n${NOTE}\n{{\`{{\`}}\n`,
  NOTE,
  'ends in blank lines\n\n\n',
  'two lines\nending in spaces  ',
  'ends in a no-break space\u00a0',
  'ends in a line break\n',
];
const PIECES = [
  '{',
  '}',
  '{{',
  '}}',
  '`',
  '"',
  "'",
  '\\',
  '-',
  ' ',
  '\n',
  '/*',
  '*/',
  '<no value>',
  '<no ',
  '#',
  ':',
  'a',
];

export const TEXTS = [
  ...AWKWARD,
  ...fc
    .sample(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }), { seed: 6, numRuns: 200 })
    .map((pieces) => pieces.join('')),
];

/** Each text is a key, an item, and the last value of its document. */
export const specOf = (text: string) => ({ byKey: { [text]: 'value' }, items: [text], last: text });

/** An app that writes into the templates of a new chart, with an object for each text. */
export function helmChartOf(texts: readonly string[], props: AppProps = {}, annotations?: Record<string, string>) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'Chart.yaml'), 'apiVersion: v2\nname: texts\nversion: 1.0.0\n');
  const app = new App({ outdir: join(folder, 'templates'), ...props });
  Delivery.helm(app);
  const chart = new Chart(app, 'texts');
  texts.forEach((text, index) => {
    const metadata = { name: `text-${index}`, annotations };
    new ApiObject(chart, `text-${index}`, { apiVersion: 'example.org/v1', kind: 'Text', metadata, spec: specOf(text) });
  });
  return { app, chart, folder };
}

/** In the order of the texts. */
export function specsOf(manifests: readonly any[]) {
  const indexOf = ({ metadata }) => Number(metadata.name.slice('text-'.length));
  return [...manifests].sort((a, b) => indexOf(a) - indexOf(b)).map(({ spec }) => spec);
}
