import {
  AUTO_READY,
  BUCKET,
  composition,
  document,
  entry,
  LEGACY_BUCKET,
  legacyComposition,
  legacyXrd,
  mapped,
  patch,
  pipeline,
  rendered,
  studio,
  templating,
  TEXT,
  xrd,
  ALWAYS_READY,
} from './fixtures';
import { runChecks } from '../../src/check/run-checks';
import { modelOf, object } from '../fixtures';

const SPEC = '.observed.composite.resource.spec';
const findingsOf = (manifests, id) => runChecks(modelOf(manifests)).findings.filter(({ rule }) => rule === id);

describe('the message of a failure', () => {
  const FIELDS = { password: TEXT, url: TEXT, size: TEXT };
  const VALUES = { password: 'hunter2"x', url: 'postgres://admin:hunter2@db', size: 'huge' };
  const mapping = (field) => [patch(`spec.${field}`, 'spec.forProvider.region', mapped({ small: 'a' }))];
  const real = (made) => [xrd(FIELDS), studio(VALUES), made];
  const messageOf = (manifests) => findingsOf(manifests, 'composition-fails')[0].message;

  test.each([
    ['a map', real(composition([entry('a', BUCKET, mapping('password'))]))],
    ['a map of a URL', real(composition([entry('a', BUCKET, mapping('url'))]))],
    [
      'a legacy map',
      [legacyXrd(FIELDS), studio(VALUES, 'east'), legacyComposition([entry('a', LEGACY_BUCKET, mapping('password'))])],
    ],
    ['fail', real(pipeline([templating(`{{ fail (printf "bad %q" ${SPEC}.password) }}`)]))],
    ['range', real(pipeline([templating(`{{ range upper ${SPEC}.password }}{{ end }}`)]))],
  ])('hides a credential that %s quotes', (_, manifests) => {
    const message = messageOf(manifests);
    expect(message).toContain('(hidden)');
    expect(message).not.toMatch(/hunter2/i);
  });

  test('quotes any other value', () => {
    expect(messageOf(real(composition([entry('a', BUCKET, mapping('size'))])))).toContain('no entry for "huge"');
  });
});

test('a template without an end is named, and the composites around it are rendered', () => {
  const using = (name, path) => studio({ crossplane: { compositionRef: { name } } }, path);
  const { renderings } = rendered([
    xrd(),
    pipeline([templating(document('photos')), AUTO_READY], { name: 'quick' }),
    pipeline([templating('{{ range 100000000000 }}{{ end }}')], { name: 'endless' }),
    ...['quick', 'quick', 'endless', 'quick', 'endless'].map((name, n) => using(name, `pottery/s${n}`)),
  ]);
  const STOPPED = 'step "template": the template runs for more than 5 seconds';
  expect(renderings.map(({ objects, gaps }) => gaps[0]?.reason ?? objects.length)).toEqual([1, 1, STOPPED, 1, STOPPED]);
}, 60_000);

describe('a composed object that lacks a required field', () => {
  const spec = { type: 'object', required: ['size'], properties: { size: TEXT, colour: TEXT } };
  const CRD = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'kilns.tools.example.org', {
    spec: {
      group: 'tools.example.org',
      scope: 'Namespaced',
      names: { kind: 'Kiln', plural: 'kilns' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
        },
      ],
    },
  });

  test.each([
    ['a name of its own, which may exist already', { name: 'shared' }, 'warning'],
    ['a generated name', {}, 'error'],
    ["the composite's name", { name: 'east-kiln' }, 'error'],
  ])('with %s', (_, metadata, severity) => {
    const kiln = { apiVersion: 'tools.example.org/v1', kind: 'Kiln', metadata, spec: { colour: 'red' } };
    const manifests = [CRD, xrd(), studio(), composition([entry('kiln', kiln, undefined, ALWAYS_READY)])];
    expect(findingsOf(manifests, 'missing-field').map((finding) => finding.severity)).toEqual([severity]);
  });
});
