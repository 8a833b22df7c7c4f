import {
  BUCKET,
  composition,
  entry,
  patch,
  patching,
  pipeline,
  templating,
  TEXT,
  TO_COMPOSITE,
  xrd,
} from '../../render/fixtures';
import { ruleTable } from '../table';

const XRD = xrd(
  {
    region: TEXT,
    tags: { type: 'object', additionalProperties: TEXT },
    zones: { type: 'array', items: { type: 'object', properties: { name: TEXT } } },
    values: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
  { status: { arn: TEXT } },
);
const patched = (...patches) => composition([entry('a', BUCKET, patches)]);
const reading = (...paths) => patched(...paths.map((path) => patch(path, 'spec.forProvider.tags.a')));
const IGNORED = ['warning ignored Composition/studio CompositeResourceDefinition/studios.example.org'];
const SHARED = { patchSets: [{ name: 's', patches: [patch('spec.zone', 'spec.forProvider.region')] }] };
const USE = [{ type: 'PatchSet', patchSetName: 's' }];

ruleTable('patch-field-unknown', [
  [
    'declared fields',
    [XRD, reading('spec.region', 'spec.tags[a.b]', 'spec.zones[0].name', 'spec.values.a.b', 'status.arn')],
    [],
  ],
  [
    "Crossplane's own fields",
    [XRD, reading('metadata.labels[a]', 'spec.crossplane.compositionRef.name', 'status.conditions[0].type')],
    [],
  ],
  ['a misspelled source', [XRD, reading('spec.regoin')], IGNORED, 'did you mean region?'],
  ['below a list', [XRD, reading('spec.zones[0].id')], IGNORED],
  [
    'a PatchSet that two entries use',
    [XRD, pipeline([patching([entry('a', BUCKET, USE), entry('b', BUCKET, USE)], SHARED)])],
    IGNORED,
  ],
  ['a declared status', [XRD, patched(patch('status.atProvider.arn', 'status.arn', TO_COMPOSITE))], []],
  [
    'an undeclared status',
    [XRD, patched(patch('status.atProvider.id', 'status.id', TO_COMPOSITE))],
    IGNORED,
    'never stored',
  ],
  [
    'a status that a template writes',
    [XRD, pipeline([templating('apiVersion: example.org/v1\nkind: Studio\nstatus: {arn: a, id: b}')])],
    ['warning ignored Composition/studio'],
    'writes status.id of',
  ],
  [
    'a status that the built-in schema lacks',
    [XRD, patched(patch('status.atProvider.arm', 'status.arn', TO_COMPOSITE))],
    ['warning ignored Composition/studio'],
    'has no status.atProvider.arm, so the patch is always skipped (by the schema of provider-upjet-aws',
  ],
  ['no XRD', [reading('spec.regoin')], []],
]);
