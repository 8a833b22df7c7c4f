import { FieldPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';
import { likelyMeant } from '../wording';

const DROP_DELETE = 'to keep the external resource, write managementPolicies: [Observe, Create, Update, LateInitialize]';
const USE_GATE = 'add the label cdk8s-crossplane/must-create: "true", and install Guardrails';

/** Fields under `spec` that people write, with why each is not there and what to write instead. */
const UNSUPPORTED: ReadonlyMap<string, readonly [string, string]> = new Map([
  ['managementPoliciesOptions', ['is a proposal that no release has', `${DROP_DELETE}; to refuse adoption, ${USE_GATE}`]],
  ['orphan', ['no release has', DROP_DELETE]],
  ['mustCreate', ['no release has', USE_GATE]],
  ['managementPolicy', ['was replaced by managementPolicies', 'write a list, such as managementPolicies: [Observe]']],
  ['providerRef', ['was replaced by providerConfigRef', 'write providerConfigRef']],
  ['reclaimPolicy', ['was removed', DROP_DELETE]],
  ['publishConnectionDetailsTo', ['Crossplane v2 providers no longer have', 'use writeConnectionSecretToRef']],
]);

const SPEC_FIELDS: readonly string[] = [
  'managementPolicies', 'deletionPolicy', 'providerConfigRef', 'writeConnectionSecretToRef', 'forProvider', 'initProvider',
];

export const unsupportedField: Rule = {
  id: 'unsupported-field',
  severity: 'error',
  summary: 'A Crossplane setting that is misspelled, misplaced, removed or never released has no effect.',
  * check(model) {
    for (const { object, forProvider } of model.resources) {
      for (const field in object.spec) {
        if (SPEC_FIELDS.includes(field) || object.spec[field] === null) continue;
        const meant = likelyMeant(field, SPEC_FIELDS);
        const [why, fix] = UNSUPPORTED.get(field) ?? (meant ? [`looks like a misspelling of ${meant}`, `write ${meant}`] : []);
        if (why && fix) yield { ...violation(object, ['spec', field], why, fix), severity: olderReleaseHas(object, field) ? 'warning' : 'error' };
      }
      for (const field of SPEC_FIELDS) {
        const fix = `move it to spec.${field}`;
        if (field in object.manifest) yield violation(object, [field], 'belongs under spec', fix);
        if (field in object.metadata) yield violation(object, ['metadata', field], 'belongs under spec', fix);
        if (field in forProvider && field !== 'deletionPolicy') yield violation(object, ['spec', 'forProvider', field], 'belongs directly under spec', fix);
      }
    }
  },
};

/** The manifests do not show the provider's version, and these legacy fields are still served by some. */
function olderReleaseHas({ namespaced, group, version }: ModelObject, field: string): boolean {
  if (namespaced) return false;
  return field === 'publishConnectionDetailsTo' || field === 'providerRef'
    || (field === 'managementPolicy' && group === 'kubernetes.crossplane.io' && version === 'v1alpha1');
}

function violation(object: ModelObject, field: FieldPath, why: string, fix: string): Violation {
  return { objects: [object], field, outcome: 'ignored', message: `${object} sets ${field.join('.')}, which ${why}: the API server refuses or drops it`, fix };
}
