import { MANAGED_FINALIZER, MUST_CREATE_LABEL } from '../../model/keys';
import { FieldPath, hasPlaceholder, listOf } from '../../model/manifest';
import { Managed } from '../../model/views/managed';
import { Rule } from '../rule';

export const mustCreateIneffective: Rule = {
  id: 'must-create-ineffective',
  severity: 'error',
  summary: '`mustCreate` cannot work, because of a wrong label, a policy without Create, or a provider-only field.',
  *check(model) {
    for (const resource of model.resources) {
      const flaw = flawOf(resource);
      if (flaw) {
        yield {
          objects: [resource.object],
          field: flaw.field,
          outcome: flaw.outcome,
          message: `${resource.object} ${flaw.why}`,
          fix: flaw.fix,
        };
      }
    }
  },
};

interface Flaw {
  readonly field: FieldPath;
  readonly outcome: 'adopted' | 'stuck';
  readonly why: string;
  readonly fix: string;
}

function flawOf(resource: Managed): Flaw | undefined {
  const { object } = resource;
  const label = object.label(MUST_CREATE_LABEL);
  if (!resource.mustCreate) {
    const misspelled = label !== undefined && label.toLowerCase() !== 'false' && !hasPlaceholder(label);
    if (!misspelled && object.annotation(MUST_CREATE_LABEL) === undefined) {
      return undefined;
    }
    const why =
      `has ${MUST_CREATE_LABEL} as ${misspelled ? JSON.stringify(label) : 'an annotation'}, ` +
      'which Guardrails do not recognize, so it would adopt an existing resource';
    return {
      field: ['metadata', misspelled ? 'labels' : 'annotations'],
      outcome: 'adopted',
      why,
      fix: `write the label ${MUST_CREATE_LABEL}: "true"`,
    };
  }
  if (resource.actions?.length && !resource.allows('Create')) {
    const why =
      'is marked mustCreate, but its policies lack Create: it may neither create nor adopt an external resource';
    return { field: ['spec', 'managementPolicies'], outcome: 'stuck', why, fix: 'allow Create, or remove the label' };
  }
  // What `kubectl get` prints has passed the gate already.
  if (object.metadata.uid) {
    return undefined;
  }
  const claim = listOf(object.metadata.finalizers).includes(MANAGED_FINALIZER)
    ? MANAGED_FINALIZER
    : Object.keys(object.annotations).find((key) => key === 'crossplane.io/external-create-succeeded');
  if (!claim) {
    return undefined;
  }
  const consequence =
    claim === MANAGED_FINALIZER
      ? 'refuse the object'
      : 'may assume that it created the external resource, and let it adopt one';
  const why =
    `is marked mustCreate, but its manifest has ${claim}, which only the provider should write: ` +
    `Guardrails ${consequence}`;
  return { field: ['metadata'], outcome: 'adopted', why, fix: `remove ${claim} from the manifest` };
}
