import type { IConstruct } from 'constructs';
import { Context, type Subject } from './context';
import { Entries, type Entry } from './entries';
import { bare, goLiteral } from './literals';
import { checkItemsDiffer } from './loops';
import { entryNameCode } from './other-entries';
import { fieldCode, itemVariable, testCode } from './spec-fields';
import { Verbatim, writeFields } from './yaml-writer';
import {
  ASSUME_GUARDRAILS_ANNOTATION,
  MUST_CREATE_LABEL,
  PROTECTS_ANNOTATION,
  USED_BY_ANNOTATION,
} from '../../model/keys';
import { type Fields, fieldsOf } from '../../model/manifest';
import { Model } from '../../model/model';
import type { ModelObject } from '../../model/model-object';
import { secretsOfConfig } from '../../model/views/config-secrets';
import { settingAt } from '../../resources/settings';
import type { Blueprint } from '../blueprint';
import { Readiness } from '../readiness';
import { hasToken } from '../tokens';

const NAME_ANNOTATION = 'gotemplating.fn.crossplane.io/composition-resource-name';
const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready';

const HELPERS = `
{{- /* Writes any value as YAML, so that a text stays a text whatever it contains. */}}
{{- define "value" }}
  {{- if eq (kindOf .) "string" }}{{ quote . }}
  {{- else if eq (kindOf .) "slice" }}[{{ range . }}{{ template "value" . }}, {{ end }}]
  {{- else if eq (kindOf .) "map" }}{ {{ range $key, $member := . }}{{ quote $key }}: {{ template "value" $member }}, {{ end }}}
  {{- else }}{{ toJson . }}
  {{- end }}
{{- end }}

{{- /* Takes an observed resource and the type of a condition, and writes whether that condition is true. */}}
{{- define "condition" }}
  {{- $type := last . }}
  {{- $answer := "False" }}
  {{- range ((first .).status).conditions }}
    {{- if and (eq .type $type) (eq .status "True") }}{{ $answer = "True" }}{{ end }}
  {{- end }}
  {{- quote $answer }}
{{- end }}`;

/** Every template has this, because the edit that removes a protected resource also removes its call of `protect`. */
const PROTECTION_CHECK = `
{{- /* A Usage would be deleted together with the resource that it protects, so stop before either is. */}}
{{- range $observed }}
  {{- $protected := (index ((.resource.metadata).annotations | default dict) "${PROTECTS_ANNOTATION}") | default "" }}
  {{- if and (hasKey $observed $protected) (not (hasKey $wanted $protected)) }}
    {{- fail (printf "%s is protected and will not be deleted (%v): remove its protection first" $protected (.resource.spec).reason) }}
  {{- end }}
{{- end }}`;

/** When Crossplane drops an entry, it first removes the label that would make a Usage wait for its user. */
const USAGES_OF_LEAVING_USERS = `
{{- /* A Usage that is dropped with its user stays until the user is gone, so that its target is deleted last. */}}
{{- range $name, $state := $observed }}
  {{- $usage := $state.resource }}
  {{- $user := (index (($usage.metadata).annotations | default dict) "${USED_BY_ANNOTATION}") | default "" }}
  {{- if and (hasKey $observed $user) (not (hasKey $wanted $user)) (not (hasKey $wanted $name)) }}
---
apiVersion: {{ quote $usage.apiVersion }}
kind: {{ quote $usage.kind }}
metadata:
  annotations:
    ${USED_BY_ANNOTATION}: {{ quote $user }}
    ${NAME_ANNOTATION}: {{ quote $name }}
spec: {{ template "value" $usage.spec }}
  {{- end }}
{{- end }}`;

/** The Go template of a Composition. */
export function writeTemplate(blueprint: Blueprint): string {
  const entries = new Entries(blueprint);
  const { group, kind } = blueprint.api;
  const namespace = blueprint.api.namespaced ? '$composite.metadata.namespace "/" ' : '';
  return [
    '{{- /* Written by cdk8s-crossplane. To change it, change the app and synthesize again. */}}',
    '{{- $composite := .observed.composite.resource }}',
    '{{- $spec := $composite.spec }}',
    '{{- $observed := .observed.resources | default dict }}',
    `{{- $identity := print ${goLiteral(`${group}/${kind}/`)} ${namespace}$composite.metadata.name "/" }}`,
    '{{- $wanted := dict }}',
    '{{- $waiting := false }}',
    ...entries.all.flatMap((entry) => writeEntry(entry, entries)),
    PROTECTION_CHECK,
    USAGES_OF_LEAVING_USERS,
    ...writeComposite(entries),
    HELPERS,
    '',
  ].join('\n');
}

function contextFor(construct: IConstruct, entries: Entries, more?: Partial<Subject>): Context {
  return new Context({ construct, entries, loops: [], variables: new Map(), ...more }, { path: [], facts: [] });
}

function declarations({ subject }: Context): string[] {
  return Array.from(subject.variables, ([name, code]) => `{{- ${name} := ${bare(code)} }}`);
}

function writeEntry(entry: Entry, entries: Entries): string[] {
  const { construct, name, guards, loops, tests, protects, user } = entry;
  checkItemsDiffer(entry, entries);
  const { manifest, plainKeys } = withReadableSecretData(entry.manifest);
  const at = contextFor(construct, entries, { loops, plainKeys }).with({ facts: tests });
  const openings = guards.map(({ test, list }, depth) => {
    const outer = contextFor(construct, entries, { loops: guards.slice(0, depth).flatMap((g) => g.list ?? []) });
    return list
      ? `{{- range ${itemVariable(list)} := ${fieldCode(list, outer)} }}`
      : `{{- if ${bare(testCode(test, outer))} }}`;
  });

  const [object] = new Model([{ manifest: entry.manifest, origin: {} }]).objects;
  const readiness = entries.blueprint.readiness.get(construct) ?? Readiness._usualFor(object);
  const metadata = fieldsOf(manifest.metadata);
  const annotations = {
    [ASSUME_GUARDRAILS_ANNOTATION]: assumedGuardsOf(construct, object),
    ...fieldsOf(metadata.annotations),
    [PROTECTS_ANNOTATION]: protects && new Verbatim(`{{ quote ${entryNameCode(protects, at)} }}`),
    [USED_BY_ANNOTATION]: user && new Verbatim(`{{ quote ${entryNameCode(user, at)} }}`),
    [NAME_ANNOTATION]: loops.length ? new Verbatim('{{ quote $entry }}') : name,
    [READY_ANNOTATION]: new Verbatim(readiness._template),
  };
  const { lines, known } = writeFields({ ...manifest, metadata: { ...metadata, annotations } }, at);
  const document = ['---', ...lines];
  return [
    '',
    `{{- /* ${name}: ${goLiteral(entry.manifest.kind).slice(1, -1).replaceAll('*/', '')} */}}`,
    ...openings,
    `{{- $entry := ${bare(entryNameCode(entry, at))} }}`,
    '{{- if hasKey $wanted $entry }}{{ fail (print "two resources are named " $entry) }}{{ end }}',
    '{{- $_ := set $wanted $entry true }}',
    '{{- $own := (index $observed $entry).resource }}',
    ...declarations(at),
    ...(known
      ? [
          '{{- /* It is created once the values that it reads are known. If one is lost later, it keeps the last. */}}',
          `{{- $known := ${bare(known)} }}`,
          '{{- if not $known }}{{ $waiting = true }}{{ end }}',
          '{{- if or $known $own }}',
          ...document,
          '{{- end }}',
        ]
      : document),
    ...openings.map(() => '{{- end }}'),
  ];
}

/** `Guardrails.assumeInstalled` annotates what the app delivers, so a composed object has to bring its own annotation. */
function assumedGuardsOf(construct: IConstruct, object: ModelObject): string | undefined {
  const canRely = ['namespace', 'config', 'usage'].includes(object.role) || object.label(MUST_CREATE_LABEL);
  // Guardrails in another app have no binding for a config that reads a Secret from another namespace.
  const readsElsewhere =
    object.role === 'config' &&
    object.namespaced &&
    secretsOfConfig(object).some(({ namespace }) => namespace !== object.namespace && !hasToken(namespace ?? ''));
  const guards = (settingAt(construct, 'assumedGuards') ?? []).filter(
    (guard) => !(readsElsewhere && guard === 'credentials'),
  );
  return canRely && guards.length ? guards.join(',') : undefined;
}

function writeComposite(entries: Entries): string[] {
  const { api, scope, publishedStatus } = entries.blueprint;
  const at = contextFor(scope, entries);
  const annotations = { [READY_ANNOTATION]: new Verbatim('{{ ternary "False" "Unspecified" $waiting | quote }}') };
  const identity = { apiVersion: `${api.group}/${api.version}`, kind: api.kind, metadata: { annotations } };
  const { lines } = writeFields({ ...identity, ...publishedStatus }, at);
  return [
    '',
    '{{- /* The composite itself. It is not ready while a resource waits for a value. */}}',
    '{{- $own := $composite }}',
    ...declarations(at),
    '---',
    ...lines,
  ];
}

/** The API server never shows `stringData` again, so a value that may have to be kept is written to `data`. */
function withReadableSecretData(manifest: Fields): { manifest: Fields; plainKeys?: string[] } {
  const { stringData, ...rest } = manifest;
  if (manifest.apiVersion !== 'v1' || manifest.kind !== 'Secret' || !hasToken(JSON.stringify(stringData ?? {}))) {
    return { manifest };
  }
  const plain = fieldsOf(stringData);
  return { manifest: { ...rest, data: { ...fieldsOf(rest.data), ...plain } }, plainKeys: Object.keys(plain) };
}
