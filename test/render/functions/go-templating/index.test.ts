import { ENVIRONMENT_KEY } from '../../../../src/render/function';
import { goTemplating } from '../../../../src/render/functions/go-templating';
import { isUnknown, unknownValue } from '../../../../src/render/unknown';
import { call, composite, Given, ready } from '../request';

const META = 'apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1';
const ID = unknownValue('db.id');
const run = (template: string, given?: Given, settings: object = {}) =>
  call(goTemplating, { source: 'Inline', inline: { template }, ...settings }, given);
const resource = (name: string, rest = '') => `
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    {{ setResourceNameAnnotation ${name} }}
${rest}
`;
const GIVEN = {
  xr: composite({ size: 10_000_000, ratio: 1.5, tags: { b: 2, a: 1 }, zones: ['a', 'b'], empty: null }, { id: ID }),
  observed: { db: { ...ready({ kind: 'Database' }), connectionDetails: { port: 'ODA=' } } },
  required: { found: [{ kind: 'Thing' }], none: [] },
};

/** The text that a piece of template writes, or the response if there is none. */
function written(template: string, settings?: object) {
  const prelude = '{{ $xr := .observed.composite.resource }}{{ $spec := $xr.spec }}{{ $id := $xr.status.id }}';
  const response = run(
    `{{ define "t" }}${prelude}${template}{{ end }}${resource('"a"', 'text: {{ include "t" . | toJson }}')}`,
    GIVEN,
    settings,
  );
  return response.desired?.resources.a.resource.text ?? response;
}

describe('a template', () => {
  test.each([
    ['{{ $spec.size }} {{ eq $spec.size 10000000 }} {{ lt $spec.ratio 2.0 }}', '10000000 true true'],
    ['{{ $spec.missing.deeper }} {{ $spec.missing | toJson }} {{ $spec.missing | quote }}', '<no value> null '],
    ['{{ eq $spec.missing "a" }} {{ ne $spec.empty nil }} {{ eq 1 2 1 }}', 'false false true'],
    [
      '{{ index $spec "zones" 1 }} {{ index $spec "missing" }} {{ len $spec.zones }} {{ slice "abc" 1 }}',
      'b <no value> 2 bc',
    ],
    ['{{ range $spec.missing }}x{{ else }}none{{ end }} {{ range $i := 2 }}{{ $i }}{{ end }}', 'none 01'],
    [
      '{{ range $k, $v := $spec.tags }}{{ $k }}{{ $v }}{{ end }} {{ keys $spec.tags }} {{ values $spec.tags }}',
      'a1b2 [a b] [1 2]',
    ],
    ['{{ "a.b" | replace "." "-" | upper | b64enc }} {{ add 1 2 3 }} {{ (semver "1.2.3").Minor }}', 'QS1C 6 2'],
    ['{{ toYaml (dict "a" (list "x")) }}{{ (fromYaml "a: {b: 1}").a.b }}', 'a:\n    - x\n1'],
    ['{{ (getResourceCondition "Ready" .observed.resources.db).Status }}', 'True'],
    ['{{ (getComposedResource . "db" | getResourceCondition "Ready").Status }}', 'True'],
    [
      '{{ getResourceCondition "Ready" .observed.resources.other | toJson }}',
      '{"type":"Ready","status":"Unknown","lastTransitionTime":null,"reason":""}',
    ],
    ['{{ getComposedResource . "other" }} {{ getComposedConnectionDetails . "db" }}', 'map[] map[port:ODA=]'],
    ['{{ $_ := set (getCompositeResource .) "kind" "Other" }}{{ $xr.kind }}', 'XApp'],
    [
      '{{ getExtraResources . "found" }} {{ getExtraResources . "none" }} {{ .extraResources.none }}',
      '[map[resource:map[kind:Thing]]] [] map[]',
    ],
    ['{{ .input.source }} {{ hasKey .desired "resources" }}', 'Inline false'],
  ])('%s', (template, expected) => {
    expect(written(template)).toBe(expected);
  });

  test.each([
    ['{{ fail "no size" }}', 'error calling fail: no size'],
    ['{{ $spec.empty.field }}', 'nil pointer evaluating'],
    ['{{ upper $spec.missing }}', 'invalid value; expected string'],
    ['{{ eq $spec.size $spec.ratio }}', 'error calling eq: incompatible types for comparison'],
    ['{{ index $spec.zones 5 }}', 'error calling index: index out of range: 5'],
    ['{{ include "t" . }}', 'more than 1000 levels deep'],
    ['{{ env "HOME" }}', 'the template cannot be parsed: line 1 function "env" not defined'],
    ['{{ expandenv "$HOME" }}', 'function "expandenv" not defined'],
  ])('%s is fatal', (template, message) => {
    expect(written(template)).toEqual({ status: 'fatal', message: expect.stringContaining(message) });
  });

  test('has options, delimiters, and other sources', () => {
    expect(written('{{ $spec.missing }}', { options: ['missingkey=error'] }).message).toContain(
      'map has no entry for key "missing"',
    );
    expect(written('', { options: ['nonsense'] }).message).toContain('unrecognized option');
    const text = 'kind: A\nmetadata:\n  annotations:\n    [[ setResourceNameAnnotation "a" ]]';
    const delims = { left: '[[', right: ']]' };
    const names = (response: any) => Object.keys(response.desired.resources);
    expect(names(run('', {}, { delims, inline: { templates: [text, text.replace('"a"', '"b"')] } }))).toEqual([
      'a',
      'b',
    ]);
    const context = { [ENVIRONMENT_KEY]: { text } };
    expect(names(run('', { context }, { delims, source: 'Environment', environment: { key: 'text' } }))).toEqual(['a']);
    expect(run('', {}, { source: 'FileSystem' }).status).toBe('unseen');
  });
});

describe('an unknown value', () => {
  test.each([
    'now | date "2006"',
    'randAlphaNum 8',
    'uuidv4',
    'randomChoice "a" "b"',
    'getHostByName "localhost"',
    '(genCA "a" 1).Cert',
    '(getCredentialData . "aws").password | toString',
    '$id | b64enc',
    '$id | sha256sum | trunc 8',
    'printf "%.3s" $id',
    'index (splitList ":" $id) 4',
    '(split ":" $id)._4',
    'add (int $id) 1',
    '$id.field.deeper',
    '(fromJson $id).field',
    'dig "status" "id" "field" "none" $xr',
    'get $id "field"',
    'index $spec.tags $id',
    'merge (dict) $id',
    'hasKey $id "field"',
    'append $id "item"',
  ])('is what %s gives, the same each time', (expression) => {
    expect(isUnknown(written(`{{ ${expression} }}`))).toBe(true);
    expect(written(`{{ ${expression} }}`)).toBe(written(`{{ ${expression} }}`));
  });

  test('is set, and equals itself', () => {
    expect(written('{{ $id | default "x" }} {{ eq $id "" }} {{ eq $id nil }} {{ eq $id $id }}')).toBe(
      `${ID} false false true`,
    );
    expect(written('{{ range $id }}once{{ end }}')).toBe('once');
  });

  test('takes every branch that tests it', () => {
    const state = '.observed.composite.resource.status.id';
    const template = `{{ if eq ${state} "up" }}${resource('"a"', 'v: 1')}{{ else if hasPrefix "d" ${state} }}${resource('"b"')}{{ else }}${resource('"a"', 'v: 2')}{{ end }}`;
    const { desired, incomplete } = run(template, GIVEN);
    expect([Object.keys(desired.resources), isUnknown(desired.resources.a.resource.v), incomplete]).toEqual([
      ['a', 'b'],
      true,
      undefined,
    ]);
  });

  test('makes the result incomplete if there are too many branches to take', () => {
    const template =
      '{{ range until 6 }}{{ if eq $.observed.composite.resource.status.id (toString .) }}{{ end }}{{ end }}';
    expect(run(template, GIVEN).incomplete.reason).toContain('more than 32 combinations');
  });

  test('changes nothing about the values beside it', () => {
    const template =
      '{{ $_ := $id.field }}{{ $spec.missing.a }} {{ dig "spec" "a" "none" $xr }} {{ keys (set (dict) "k" $id) }} {{ hasKey $spec.missing "a" }}';
    expect(written(template)).toBe('<no value> none [k] false');
    expect(written('{{ $id.field }}{{ $xr.kind.field }}').status).toBe('fatal');
  });

  test('makes a template that needs its real value unseen, not fatal', () => {
    expect(written('{{ until (int $id) }}').status).toBe('unseen');
  });
});

describe('the output', () => {
  test('replaces a resource of the same name, and says so', () => {
    const response = run(
      resource('"a"', 'v: 1') + resource('"a"', '    gotemplating.fn.crossplane.io/ready: "True"\nv: 2'),
    );
    expect(response.desired.resources).toEqual({
      a: { resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { annotations: {} }, v: 2 }, ready: true },
    });
    expect(response.repeatedNames).toEqual(['a']);
  });

  test('sets the status, connection details, context and requirements', () => {
    const documents = [
      'apiVersion: example.org/v1\nkind: XApp\nspec: {ignored: 1}\nstatus: {a: 1}',
      `${META}\nkind: CompositeConnectionDetails\ndata: {port: ODA=}`,
      `${META}\nkind: Context\ndata: {key: {b: 2}}`,
      `${META}\nkind: ExtraResources\nrequirements: {all: {apiVersion: v1, kind: Node, matchLabels: {a: b}}}`,
    ];
    const response = run(documents.join('\n---\n'), { context: { key: { a: 1 } }, required: { all: [] } });
    expect(response.desired.composite).toEqual({ resource: { status: { a: 1 } }, connectionDetails: { port: 'ODA=' } });
    expect(response.context).toEqual({
      'key': { a: 1, b: 2 },
      'apiextensions.crossplane.io/extra-resources': { all: {} },
    });
    expect(response.requirements).toEqual({ all: { apiVersion: 'v1', kind: 'Node', matchLabels: { a: 'b' } } });
  });

  test.each([
    ['apiVersion: v1\nkind: ConfigMap', 'lacks the annotation'],
    ['apiVersion: v1', 'has no kind'],
    [resource('"a"', '    gotemplating.fn.crossplane.io/ready: True'), 'is a boolean, not a string'],
    [resource('"a"', '    gotemplating.fn.crossplane.io/ready: "Yes"'), 'must be True, False or Unspecified'],
    [`${META}\nkind: Other`, 'has no kind Other'],
    [`${META}\nkind: ClaimConditions\nconditions: [{type: Ready}]`, 'only Crossplane may set'],
  ])('%j is fatal', (template, message) => {
    expect(run(template)).toMatchObject({ status: 'fatal', message: expect.stringContaining(message) });
  });
});

test.each([
  ['{{ range 10000000000 }}{{ end }}', 'runs for more than 5 seconds'],
  ['{{ repeat 300000000 "x" | len }}', 'needs more than 256 MiB of memory'],
  ['{{ repeat 5000000 "x" }}', 'writes more than 4 MiB'],
])('%s is stopped, and the next template runs', (template, excess) => {
  expect(run(template)).toMatchObject({ status: 'unseen', reason: `the template ${excess}` });
  expect(written('{{ add 1 1 }}')).toBe('2');
});
