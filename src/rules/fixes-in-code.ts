// Rules word their fixes for people who edit YAML. At synth the reader edits constructs, so this rewords them.
import { Fix, linesOf, Violation } from './rule';
import { isAlwaysSampled } from '../model/composed';
import { PROVIDER_CONFIG_LABEL } from '../model/keys';
import { ModelObject } from '../model/model-object';

/** A phrase of a fix, and what to write in its place. */
type Rewording = readonly [RegExp, string | ((phrase: string, ...groups: string[]) => string)];

const ORPHAN = 'managementPolicy: ManagementPolicy.full({ orphan: true })';
const ACTIONS = String.raw`\[((?:(?:Observe|Create|Update|Delete|LateInitialize|"\*")(?:, )?)+)\]`;

const OF_ANY_OBJECT: readonly Rewording[] = [
  [/; in YAML, .*/, ''],
  [/add that path to the input/, 'run cdk8s-crossplane check on the output of both apps'],
  [/give its CRDs, as with --crds/, 'generate its classes with cdk8s-crossplane import'],
  [/^put (it|the value) in quotes$/, 'pass it as a string'],
  [/^remove the quotes$/, 'pass the value itself, and not a string'],
  [/(protect (?:it|them)) with a Usage/, '$1 with protect(reason)'],
  [/add a Usage of (it|each) by (.+?) \(uses\)/, 'call uses on $2 with $1 as the target'],
  [/^name one in compositionRef, .*/, 'pass the option composition to create, or set isDefault on one Composition'],
];

/** Only for a `ManagedResource`. Any other construct, such as an `Include`, has the fields of the YAML. */
const OF_MANAGED_RESOURCE: readonly Rewording[] = [
  [/ \(the option orphan: true\)| \(externalName\)/, ''],
  [/(?:write|set) (?:spec\.)?deletionPolicy: Orphan/, `set ${ORPHAN}`],
  [
    new RegExp(`write (?:(?:spec\\.)?managementPolicies: )?${ACTIONS}`),
    (_, actions) => `set managementPolicy: ${policyCode(actions)}`,
  ],
  [new RegExp(`(?<=the nearest is )${ACTIONS}`), (_, actions) => policyCode(actions)],
  [
    /(?:drop|leave) LateInitialize (?:from|out of) managementPolicies( \(lateInitialize: false\))?/,
    'give its managementPolicy the option lateInitialize: false',
  ],
  [
    /make (the resource|the others|the Object) observe-only/,
    'give $1 managementPolicy: ManagementPolicy.observeOnly()',
  ],
  [
    /(?:add|write) the annotation crossplane.io\/paused: "true"(?: \(paused: true\)|, with the quotes)/,
    'set paused: true',
  ],
  [/add the label \S+must-create: "true"/, 'give its managementPolicy the option mustCreate: true'],
  [/^allow Create, or remove the label$/, 'use a managementPolicy that allows Create, or drop mustCreate'],
  [/the annotation crossplane.io\/external-name/, 'the prop externalName'],
  [/(?<=^write the (?:external name|id of an existing resource), or )remove the annotation/, 'drop externalName'],
  [
    /write providerConfigRef: \{ (?:kind: (\w+), )?name: ([^ }]+) \}/,
    (_, kind, name) => `set providerConfig to the ${kind ?? 'config'} "${name}", as a construct or through fromName`,
  ],
  [/(\w+Ref): \{ name: ([^ }]+) \}/, (_, field, name) => `${field}: { name: '${name}' }, or pass the construct itself`],
];

const OF_OWN_COMPOSITION: readonly Rewording[] = [
  [/compose it from an XRD with scope: Cluster/, 'give the CompositeApi namespaced: false'],
  [/^give the entry readinessChecks.*/, 'call readyWhen on the Composition, for example with Readiness.exists()'],
  [/^leave metadata.name out, .*/, 'leave metadata.name out, or build it from compositeName'],
  [/^declare the field under status in the XRD$/, 'add the field to api.status'],
  [/^write functionRef: \{ name: (.*) \}$/, "pass '$1' to TemplatingFunction.assumeInstalled"],
];

/** The fix in the words of this library's constructs, if the object to edit comes from one. */
export function fixInCode({ objects, fix }: Violation): Fix {
  const rewordings = [
    ...OF_ANY_OBJECT,
    ...(objects.some(isManagedResourceConstruct) ? OF_MANAGED_RESOURCE : []),
    ...(objects.some(isOfOwnComposition) ? OF_OWN_COMPOSITION : []),
  ];
  return linesOf(fix).map((line) =>
    rewordings.reduce((text, [phrase, wording]) => text.replace(phrase, wording as string), line),
  );
}

/** Every `ManagedResource` writes this label. */
function isManagedResourceConstruct(object: ModelObject): boolean {
  return object.role === 'managed' && object.label(PROVIDER_CONFIG_LABEL) !== undefined;
}

function isOfOwnComposition(object: ModelObject): boolean {
  return isAlwaysSampled(object.composed?.composition ?? object);
}

const POLICY_FACTORIES: Readonly<Record<string, string>> = {
  '"*"': 'full()',
  'Observe, Create, Update, Delete, LateInitialize': 'full()',
  'Observe, Create, Update, LateInitialize': 'full({ orphan: true })',
  'Observe': 'observeOnly()',
};

function policyCode(actions: string): string {
  const members = actions
    .replace('LateInitialize', 'Late_Initialize')
    .toUpperCase()
    .replace(/\w+/g, 'ManagementAction.$&');
  return `ManagementPolicy.${POLICY_FACTORIES[actions] ?? `fromActions([${members}])`}`;
}
