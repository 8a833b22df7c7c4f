import { symlinkSync, truncateSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { Input, readPaths, readTexts, requireObjects } from '../../src/input/reader';
import { valueAt } from '../../src/model/manifest';
import { folderWith } from '../cli/run-cli';

const object = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const yaml = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const json = (name: string) => JSON.stringify(object(name));
const read = (text: string) => readTexts([{ file: 'f.yaml', text }]);
const places = (input: Input) =>
  input.documents.map(({ manifest, origin }) => `${valueAt(manifest, 'metadata', 'name')}:${origin.line}`);
const stdin = () => Readable.from([Buffer.from(yaml('piped'))]);

async function readFolder(files: Record<string, string | Buffer>, paths = ['.']) {
  const folder = folderWith(files);
  const input = await readPaths(
    paths.map((path) => join(folder, path)),
    { stdin },
  );
  return {
    objects: places(input),
    notJudged: input.notJudged.map(({ file, reason }) => `${relative(folder, file)}: ${reason}`),
  };
}

describe('the forms of a file', () => {
  test.each([
    ['documents', `${yaml('a')}---\n${yaml('b')}`, ['a:1', 'b:6']],
    ['empty documents and comments', `---\n---\n# note\n--- # more\n\n${yaml('a')}---\nnull\n---`, ['a:6']],
    ['directives and end marks', `%YAML 1.1\n---\n${yaml('a')}...\n${yaml('b')}...\n`, ['a:3', 'b:8']],
    ['CRLF', `${yaml('a')}---\n${yaml('b')}`.replaceAll('\n', '\r\n'), ['a:1', 'b:6']],
    ['joined files with their marks', `\uFEFF${yaml('a')}\uFEFF---\n\uFEFF${yaml('b')}`, ['a:1', 'b:6']],
    ['a separator inside a text', `${yaml('a')}data:\n  x: |\n    ---\n    kind: B\n`, ['a:1']],
    ['a List', `apiVersion: v1\nitems:\n- ${json('a')}\n- ${json('b')}\nkind: List\n`, ['a:3', 'b:4']],
    ['a List in a List', `kind: List\nitems:\n- kind: List\n  items:\n  - ${json('a')}\n`, ['a:5']],
    ['an empty List', 'apiVersion: v1\nkind: List\nitems:\nmetadata: {}\n', []],
    ['a kind that only ends in List', yaml('a').replace('ConfigMap', 'ManagedPrefixList'), ['a:1']],
    ['JSON with tabs', JSON.stringify(object('a'), null, '\t'), ['a:1']],
    [
      'a stream of JSON',
      `${json('a')}\n${JSON.stringify(object('b'), null, 2)}\n\n${json('c')}`,
      ['a:1', 'b:2', 'c:10'],
    ],
    ['a type that is not text', 'apiVersion: { toString: 1 }\nkind: [a]', []],
    ['a JSON array', `[\n${json('a')},\n${json('b')}\n]`, ['a:2', 'b:3']],
  ])('%s', (_, text, expected) => {
    expect(places(read(text))).toEqual(expected);
  });

  test('the items of a typed list take its type', () => {
    expect(
      read('{"apiVersion":"v1","kind":"ConfigMapList","items":[{"metadata":{"name":"a"}}]}').documents[0].manifest,
    ).toEqual(object('a'));
  });

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${yaml('é')}`)],
    ['UTF-16LE', Buffer.from(`\uFEFF${yaml('é')}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${yaml('é')}`, 'utf16le').swap16()],
  ])('%s', async (_, bytes) => {
    expect((await readFolder({ 'a.yaml': bytes })).objects).toEqual(['é:1']);
  });

  test('UTF-16 without a mark is refused, not skipped', async () => {
    await expect(readFolder({ 'a.yaml': Buffer.from(yaml('a'), 'utf16le') })).rejects.toThrow(
      /a.yaml:1: .*save it as UTF-8/,
    );
  });

  test('a long file gives what its documents give one by one', () => {
    const forms = [
      yaml,
      (name: string) => `# note\n\n${yaml(name)}text: |+\n  a\n\n`,
      (name: string) => `kind: List\nitems:\n- ${json(name)}\n`,
      (name: string) => `${yaml(name)}a: &a 1\nb: *a\n`,
      (name: string) => `${yaml(name)}a: [\n]\n`,
      () => '# nothing\n',
      () => 'text\n',
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...forms), { maxLength: 8 }), (chosen) => {
        const texts = chosen.map((form, index) => `---\n${form(`n${index}`)}`);
        const whole = read(texts.join('')).documents.map(({ manifest, origin }) => [manifest, origin.line]);
        const padded = texts.map((text, index) => texts.slice(0, index).join('').replace(/./g, '') + text);
        expect(whole).toEqual(
          padded.flatMap((text) => read(text).documents.map(({ manifest, origin }) => [manifest, origin.line])),
        );
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('any data survives YAML and JSON', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue(), { maxLength: 4 }), (values) => {
        const manifests = JSON.parse(JSON.stringify(values.map((data) => ({ ...object('a'), data }))));
        for (const text of [
          manifests.map((manifest: object) => dump(manifest)).join('---\n'),
          JSON.stringify(manifests, null, 1),
        ]) {
          expect(read(text).documents.map(({ manifest }) => manifest)).toEqual(manifests);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test('a field gives its own line, or that of its nearest ancestor', () => {
  const text = `${yaml('a')}---\n${yaml('b')}spec:\n  base: &base {x: 1}\n  ids: [\n  ]\n  rule:\n  - id: 1\n  - id: 2\n    "on": 3\n  copy: *base\n`;
  const { origin } = read(text).documents[1];
  const paths = [
    [],
    ['metadata', 'name'],
    ['spec', 'rule', 1],
    ['spec', 'rule', 1, 'on'],
    ['spec', 'rule', 7],
    ['spec', 'no'],
    ['spec', 'copy', 'x'],
  ];
  expect(paths.map((path) => origin.lineOf!(path))).toEqual([6, 9, 16, 17, 14, 10, 18]);
  expect(read('kind: List\nitems:\n- {}\n- apiVersion: v1\n  kind: A\n').documents[0].origin.lineOf!(['kind'])).toBe(5);
});

describe('templates', () => {
  const composition = `${yaml('a')}spec:\n  steps:\n  - template: |\n      {{- range .items }}\n      name: {{ .name }}\n      {{- end }}\n`;

  test.each([
    ['a value', yaml('{{ .Release.Name }}')],
    ['a quoted name', yaml('"{{ .Release.Name }}-db"')],
    ['quotes within quotes', `${yaml('a')}data:\n  x: "{{ include "full" . }}"\n`],
    ['a condition', `{{- if .Values.on }}\n${yaml('a')}---\n${yaml('b')}{{- end }}\n`],
    ['a long comment', `{{/*\nWhy: this.\n*/}}\n${yaml('a')}`],
    ['an include', `${yaml('a')}  labels:\n    {{- include "labels" . | nindent 4 }}\n`],
  ])('%s is not judged', (_, text) => {
    expect(read(text)).toMatchObject({
      documents: [],
      notJudged: [{ reason: 'template', fix: expect.stringContaining('helm template') }],
    });
  });

  test.each([
    ['a go-template in a Composition', composition],
    [
      'braces in an annotation',
      `${yaml('a')}  annotations:\n    summary: "{{ $labels.pod }} is down"\n    other: see {{ .Values.x }}\n`,
    ],
  ])('%s is judged', (_, text) => {
    expect(places(read(text))).toEqual(['a:1']);
    expect(() => read(`${text}status: a: b\n`)).toThrow(/^f.yaml:\d+: invalid YAML/);
  });

  test('in a chart, any file with an action is a template', async () => {
    const quoted = `${yaml('a')}data:\n  x: "{{ .Values.x }}"\n`;
    const files = {
      'c/Chart.yaml': 'apiVersion: v2\nname: c\n',
      'c/templates/db/a.yaml': quoted,
      'c/templates/b.yaml': yaml('b'),
      'templates/a.yaml': quoted,
    };
    expect(await readFolder(files)).toEqual({
      objects: ['b:1', 'a:1'],
      notJudged: ['c/templates/db/a.yaml: template'],
    });
  });
});

describe('Kustomize', () => {
  const files = {
    'base/a.yaml': yaml('a'),
    'base/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]\n',
    'common/shared.yaml': yaml('a'),
    'prod/kustomization.yaml':
      'resources: [../base]\npatches:\n- path: patches/a.yaml\npatchesStrategicMerge: [../common/shared.yaml]\n',
    'prod/patches/a.yaml': yaml('a'),
  };

  test('patches are named and their base is judged', async () => {
    expect(await readFolder(files)).toEqual({
      objects: ['a:1'],
      notJudged: ['common/shared.yaml: kustomize-patch', 'prod/patches/a.yaml: kustomize-patch'],
    });
  });

  test('a patch is known when it is given alone', async () => {
    expect(await readFolder(files, ['prod/patches/a.yaml'])).toEqual({
      objects: [],
      notJudged: ['prod/patches/a.yaml: kustomize-patch'],
    });
  });

  test('texts in memory are read alike', () => {
    expect(places(readTexts(Object.entries(files).map(([file, text]) => ({ file, text }))))).toEqual(['a:1']);
  });

  test('an alternative that is commented out is not judged, unless something else lists it', async () => {
    const kustomization = 'resources:\n- a.yaml\n# - a.yaml\n# - b.yaml # the large one\n';
    expect(
      await readFolder({
        'kustomization.yaml': kustomization,
        'a.yaml': yaml('a'),
        'b.yaml': yaml('a'),
        'c.yaml': yaml('c'),
      }),
    ).toEqual({ objects: ['a:1', 'c:1'], notJudged: ['b.yaml: left-out'] });
  });

  test('a $patch directive marks a patch', () => {
    expect(read(`$patch: delete\n${yaml('a')}`)).toMatchObject({
      documents: [],
      notJudged: [{ reason: 'kustomize-patch' }],
    });
  });
});

describe('folders', () => {
  test('other files are passed over in silence, broken or not', async () => {
    expect(
      await readFolder({
        'a.YML': yaml('a'),
        '.deploy/b.json': json('b'),
        'tsconfig.json': '{\n  // comment: here\n  "a": [1,], /* b */\n}',
        '.github/workflows/ci.yml': 'on: push\njobs:\n  a: ${{ b }}\n',
        'stack.yaml': 'Resources:\n  A: !GetAtt [a, b]\n',
        'broken.yaml': 'a: [',
        'notes.txt': yaml('c'),
        'node_modules/x/d.yaml': yaml('d'),
        '.git/e.yaml': yaml('e'),
      }),
    ).toEqual({ objects: ['b:1', 'a:1'], notJudged: [] });
  });

  test('a file that is named is read whatever it is called, and only once', async () => {
    expect(
      (await readFolder({ 'a.txt': yaml('a'), 'b.yaml': yaml('b') }, ['a.txt', 'b.yaml', '.', 'b.yaml'])).objects,
    ).toEqual(['a:1', 'b:1']);
  });

  test('links are followed, and loops end', async () => {
    const folder = folderWith({ 'in/a.yaml': yaml('a'), 'out/b.yaml': yaml('b') });
    for (const [name, target] of [
      ['up', '.'],
      ['self', 'self'],
      ['out', '../out'],
      ['twin.yaml', 'a.yaml'],
      ['.#a.yaml', 'gone'],
    ]) {
      symlinkSync(target, join(folder, 'in', name));
    }
    expect(places(await readPaths([join(folder, 'in'), '-'], { stdin }))).toEqual(['a:1', 'b:1', 'piped:1']);
    symlinkSync('gone', join(folder, 'in', 'lost.yaml'));
    await expect(readPaths([folder], { stdin })).rejects.toThrow(/cannot read .*lost.yaml: no such file/);
  });

  test('every broken manifest is named at once', async () => {
    await expect(
      readFolder({ 'a.yaml': `${yaml('a')}---\n${yaml('b')} x: 1\n`, 'b.json': json('b').slice(0, -1) }),
    ).rejects.toThrow(/a.yaml:10: invalid YAML.*\n.*b.json:1: invalid YAML/);
  });

  test('a huge file is refused unread', async () => {
    const file = join(folderWith({ 'a.yaml': '' }), 'a.yaml');
    truncateSync(file, 257 * 2 ** 20);
    await expect(readPaths([file], { stdin })).rejects.toThrow(/a.yaml: over the limit of 256 MB/);
  });
});

test.each([
  ['', 'an object needs apiVersion and kind'],
  ['a: [', 'f.yaml:1: invalid YAML'],
  ['kind: Bucket\nmetadata: {name: a}', 'f.yaml:1: this object has no apiVersion'],
  [
    'apiversion: v1\nKind: Secret',
    'no apiVersion and no kind, so kubectl refuses it; write apiversion as apiVersion, and write Kind as kind',
  ],
  ['api_version: v1\nknd: Secret\nMetadata: {name: a}', 'write api_version as apiVersion, and write knd as kind'],
  ['Kind: Secret\nmetadata: {name: a}', 'add apiVersion, and write Kind as kind'],
  ['apiVersion: v1\nKind: List\nitems: []', 'write Kind as kind'],
  [
    `apiVersion: v1\nkind: List\nItems: [${json('a')}]`,
    'f.yaml:1: this List has no list under items, so none of its objects is applied; write Items as items',
  ],
  [`apiVersion: v1\nkind: ConfigMapList\nitem: [${json('a')}]`, 'write item as items'],
  [`apiVersion: v1\nkind: List\nitems: ${json('a')}`, 'list its objects under items'],
  [`apiVersion: v1\nkind: List\nobjects: [${json('a')}]`, 'list its objects under items'],
  ...['list', 'LIST', 'Lists', 'Lsit', 'ConfigMaplist'].map((kind) => [
    `apiVersion: v1\nkind: ${kind}\nitems: [${json('a')}]`,
    `f.yaml:1: the kind "${kind}" is not List, so the objects under its items are not judged; write kind: List`,
  ]),
  ['kinds: [a]\napiVersions: [b]\nmetadata: {name: a}', 'an object needs apiVersion and kind'],
  [yaml('{{ .Values.name }}'), 'helm template'],
])('finding nothing in %j is an error that says why', (text, cause) => {
  expect(() => requireObjects(read(text), ['f.yaml'])).toThrow(cause);
});

test('a named object that has manifests under items is an object in its own right', () => {
  const { documents } = read(`apiVersion: example.org/v1\nkind: Bundle\nmetadata: {name: b}\nitems: [${json('a')}]`);

  expect(documents.map(({ manifest }) => manifest.kind)).toEqual(['Bundle']);
});
