import { cloudOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { FieldPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { hasOldPolicy } from '../../model/views/management';
import { Rule, Violation } from '../rule';
import { likelyMeant } from '../wording';

const DROP_DELETE =
  'to keep the external resource, write managementPolicies: [Observe, Create, Update, LateInitialize]';
const USE_GATE = 'add the label cdk8s-crossplane/must-create: "true", and install Guardrails';

/** Fields under `spec` that people write, with why each is not there and what to write instead. */
const UNSUPPORTED: ReadonlyMap<string, readonly [string, string]> = new Map([
  [
    'managementPoliciesOptions',
    ['is a proposal that no release has', `${DROP_DELETE}; to refuse adoption, ${USE_GATE}`],
  ],
  ['orphan', ['no release has', DROP_DELETE]],
  ['mustCreate', ['no release has', USE_GATE]],
  ['managementPolicy', ['was replaced by managementPolicies', 'write a list, such as managementPolicies: [Observe]']],
  ['providerRef', ['was replaced by providerConfigRef', 'write providerConfigRef']],
  ['reclaimPolicy', ['was removed', DROP_DELETE]],
  ['publishConnectionDetailsTo', ['Crossplane v2 providers no longer have', 'use writeConnectionSecretToRef']],
]);

const SPEC_FIELDS: readonly string[] = [
  'managementPolicies',
  'deletionPolicy',
  'providerConfigRef',
  'writeConnectionSecretToRef',
  'forProvider',
  'initProvider',
];

const USAGE_FIELDS: readonly string[] = ['of', 'by', 'reason', 'replayDeletion'];

export const unsupportedField: Rule = {
  id: 'unsupported-field',
  severity: 'error',
  summary: 'A Crossplane setting that is misspelled, misplaced, removed or never released has no effect.',
  *check(model) {
    for (const { object, forProvider } of model.resources) {
      for (const field in object.spec) {
        if (SPEC_FIELDS.includes(field) || object.spec[field] === null) {
          continue;
        }
        if (field === 'managementPolicy' && hasOldPolicy(object)) {
          continue;
        }
        const meant = likelyMeant(field, SPEC_FIELDS);
        const [why, fix] =
          UNSUPPORTED.get(field) ?? (meant ? [`looks like a misspelling of ${meant}`, `write ${meant}`] : []);
        if (why && fix) {
          yield {
            ...violation(object, ['spec', field], why, fix),
            severity: olderReleaseHas(object, field) ? 'warning' : 'error',
          };
        } else {
          yield* ofOtherField(model, object, field);
        }
      }
      if (hasOldPolicy(object) && object.spec.managementPolicies) {
        yield violation(
          object,
          ['spec', 'managementPolicies'],
          `${object.version} does not have`,
          `use ${loreOf(object).singlePolicy?.successor}`,
        );
      }
      yield* ofAnnotations(object);
      for (const field of SPEC_FIELDS) {
        const fix = `move it to spec.${field}`;
        if (field in object.manifest) {
          yield violation(object, [field], 'belongs under spec', fix);
        }
        if (field in object.metadata) {
          yield violation(object, ['metadata', field], 'belongs under spec', fix);
        }
        if (field in forProvider && field !== 'deletionPolicy') {
          yield violation(object, ['spec', 'forProvider', field], 'belongs directly under spec', fix);
        }
      }
    }
    for (const { object } of model.usages) {
      for (const field in object.spec) {
        if (USAGE_FIELDS.includes(field) || model.catalog.servedVersions(object.group, object.kind)) {
          continue;
        }
        const meant = /^replay/i.test(field) ? 'replayDeletion' : likelyMeant(field, USAGE_FIELDS);
        if (meant) {
          yield violation(object, ['spec', field], `looks like a misspelling of ${meant}`, `write ${meant}`);
        }
      }
    }
    yield* removedInV2(model);
  },
};

function* ofOtherField(model: Model, object: ModelObject, field: string): Iterable<Violation> {
  // If the CRD is known, the schema rules report this more precisely.
  if (!object.facts || model.catalog.servedVersions(object.group, object.kind)) {
    return;
  }
  if (/^(delet|remov|retain|retention|orphan|keep|prevent|protect)/i.test(field)) {
    yield violation(object, ['spec', field], 'no release has', `move a parameter to forProvider; ${DROP_DELETE}`);
  } else if (cloudOf(object.group) && !/^external[-_]?name$/i.test(field)) {
    yield {
      ...violation(object, ['spec', field], 'no release that we know has', 'move a parameter to forProvider'),
      severity: 'warning',
    };
  }
}

function* ofAnnotations(object: ModelObject): Iterable<Violation> {
  for (const key in object.annotations) {
    if (!/^crossplane\.io\/(deletion-?policy|management-?polic(y|ies)|orphan|retain|prevent-destroy)$/i.test(key)) {
      continue;
    }
    const message = `${object} has the annotation ${key}, which Crossplane does not read, so it protects nothing`;
    yield {
      objects: [object],
      field: ['metadata', 'annotations', key],
      severity: 'warning',
      outcome: 'ignored',
      message,
      fix: DROP_DELETE,
    };
  }
}

/** The manifests do not show Crossplane's version, so these are warnings. */
function* removedInV2(model: Model): Iterable<Violation> {
  const removed = (object: ModelObject, field: string, fix: string): Violation[] =>
    object.spec[field]
      ? [{ ...violation(object, ['spec', field], 'Crossplane v2 no longer has', fix), severity: 'warning' }]
      : [];
  for (const provider of model.withRole('provider')) {
    yield* removed(provider, 'controllerConfigRef', 'use a DeploymentRuntimeConfig and runtimeConfigRef');
  }
  for (const composition of model.withRole('composition')) {
    yield* removed(composition, 'resources', 'use mode: Pipeline with function-patch-and-transform');
  }
}

/** The manifests do not show the provider's version, and these legacy fields are still served by some. */
function olderReleaseHas({ namespaced }: ModelObject, field: string): boolean {
  return !namespaced && (field === 'publishConnectionDetailsTo' || field === 'providerRef');
}

function violation(object: ModelObject, field: FieldPath, why: string, fix: string): Violation {
  return {
    objects: [object],
    field,
    outcome: 'ignored',
    message: `${object} sets ${field.join('.')}, which ${why}: the API server refuses or drops it`,
    fix,
  };
}
