// Edits of the conditions in a template that was written by hand, when the input has no composite.
import { AUTO_READY, document, FLAG, pipeline, templating, TEXT, TOPIC, xrd } from '../../render/fixtures';
import { planOf } from '../fixtures';

const OFF = { ...FLAG, default: false };
const XRD = xrd(
  {
    engine: TEXT,
    size: { type: 'integer' },
    tier: { ...TEXT, default: 'gold' },
    tags: { type: 'object', additionalProperties: TEXT },
    a: OFF,
    b: OFF,
    c: OFF,
    keep: { ...FLAG, default: true },
  },
  { required: ['engine', 'size', 'tags'] },
);
const PHOTOS = `\n${document('photos')}`;
const revision = (template) => [
  XRD,
  pipeline([
    templating(
      `{{ $xr := .observed.composite.resource }}{{ $s := $xr.spec }}\n${document('events', TOPIC)}${template}`,
    ),
    AUTO_READY,
  ]),
];
const when = (condition) => `{{ if ${condition} }}${PHOTOS}{{ end }}`;
const rulesOf = (before, after) =>
  planOf(revision(before), revision(after)).findings.flatMap(({ rule, severity }) => (severity === 'note' ? [] : rule));

const POSTGRES = '(eq $s.engine "postgres")';
const LABELLED = '(hasKey $xr.metadata.labels "archive")';
const made = (condition) => `{{ $make := false }}{{ if ${condition} }}{{ $make = true }}{{ end }}${when('$make')}`;
const called = (condition) =>
  `{{ if ${condition} }}{{ template "photos" . }}{{ end }}{{ define "photos" }}${PHOTOS}{{ end }}`;
const compared = (value) => `{{ $wanted := "${value}" }}${when('eq $s.engine $wanted')}`;

test.each([
  ['a further comparison', when(POSTGRES), when(`and ${POSTGRES} (gt (int $s.size) 5)`)],
  ['an outer if', when(POSTGRES), `{{ if ne $s.engine $xr.metadata.name }}${when(POSTGRES)}{{ end }}`],
  ['an earlier branch', when(POSTGRES), `{{ if gt (int $s.size) 5 }}{{ else if ${POSTGRES} }}${PHOTOS}{{ end }}`],
  ['one alternative fewer', when(`or ${POSTGRES} (eq $s.engine "pg")`), when(POSTGRES)],
  ['another value in a variable', compared('postgres'), compared('pg')],
  ['the condition of an assignment', made(POSTGRES), made(`and ${POSTGRES} (gt (int $s.size) 5)`)],
  ['the condition of a call', called(POSTGRES), called(`and ${POSTGRES} (gt (int $s.size) 5)`)],
  ['a third flag', when('and $s.a $s.b'), when('and $s.a $s.b $s.c')],
  ['a comparison with a default', when('$s.a'), when('and $s.a (eq $s.tier "gold")')],
  ['a flag beside a label that no sample has', when(LABELLED), when(`and ${LABELLED} $s.a`)],
])('narrowing by %s needs approval', (_, before, after) => {
  expect(rulesOf(before, after)).toContain('unapproved-destruction');
});

test.each([
  ['a label', `(not ${LABELLED})`],
  ['the key of a map', '(not (hasKey $s.tags "scratch"))'],
])('narrowing by %s, which every sample passes, is unseen', (_, condition) => {
  expect(rulesOf(when('$s.a'), when(`and $s.a ${condition}`))).toEqual(['unseen-change']);
});

test.each([
  ['a variable is written out', when(POSTGRES), when('eq .observed.composite.resource.spec.engine "postgres"')],
  ['the condition moves into a variable', when(POSTGRES), `{{ $is := ${POSTGRES} }}${when('$is')}`],
  ['with sets the dot', when(POSTGRES), `{{ with $s }}${when('eq .engine "postgres"')}{{ end }}`],
  ['and becomes two ifs', when(`and $s.a ${POSTGRES}`), `{{ if ${POSTGRES} }}${when('$s.a')}{{ end }}`],
  ['an alternative is added', when(POSTGRES), when(`or ${POSTGRES} $s.a`)],
  ['a condition is dropped', when(`and ${POSTGRES} (gt (int $s.size) 5)`), when(POSTGRES)],
])('it is quiet when %s', (_, before, after) => expect(rulesOf(before, after)).toEqual([]));
