import type { ManagementPolicy } from './management-policy';
import { whenDeleted } from '../../model/deletion/deletion';
import { EXTERNAL_NAME_ANNOTATION, MUST_CREATE_LABEL, PAUSED_ANNOTATION } from '../../model/keys';
import { listOf, Manifest, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { ALL_ACTIONS } from '../../model/views/policies';
import type { Json } from '../render';

/** A field that a patch must not remove. The manifest would still be valid, but would mean something else. */
export interface GuardedField {
  readonly path: readonly string[];
  readonly consequence: string;
}

const GUARDED_FIELDS: readonly GuardedField[] = [
  { path: ['metadata', 'labels', MUST_CREATE_LABEL], consequence: 'mustCreate would not be enforced' },
  {
    path: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
    consequence: 'the provider would look for another external resource',
  },
  { path: ['metadata', 'annotations', PAUSED_ANNOTATION], consequence: 'the resource would not be paused' },
  {
    path: ['spec', 'managementPolicies'],
    consequence: 'the provider would have full control, and could destroy the external resource',
  },
  {
    path: ['spec', 'providerConfigRef'],
    consequence: 'the resource would use the config named default, which may be another account',
  },
  { path: ['spec', 'writeConnectionSecretToRef'], consequence: 'no connection Secret would be written' },
];

/** The guarded fields of a manifest that has yet to be patched. */
export function guardedFieldsOf(manifest: Json): GuardedField[] {
  return GUARDED_FIELDS.filter(({ path }) => {
    const value = valueAt(manifest, ...path);
    return value !== undefined && listOf(value)[0] !== ALL_ACTIONS;
  });
}

/**
 * Describes the setting that the patches have removed, if any. This happens by accident, because adding a map such as
 * `/metadata/annotations` replaces everything that was in it.
 */
export function patchProblem(
  patched: Json,
  before: readonly GuardedField[],
  { managementPolicy: policy, namespaced }: { managementPolicy?: ManagementPolicy; namespaced: boolean },
): string | undefined {
  if (policy?.mustCreate && valueAt(patched, 'metadata', 'labels', MUST_CREATE_LABEL) !== 'true') {
    return (
      `a JSON patch removes the label ${MUST_CREATE_LABEL}, so mustCreate would not be enforced: ` +
      'patch single labels, or drop mustCreate'
    );
  }
  const lost = before.find(({ path }) => (valueAt(patched, ...path) ?? undefined) === undefined);
  if (lost) {
    return (
      `a JSON patch removes ${lost.path.join('.')}, so ${lost.consequence}: ` +
      'patch single fields, or change the prop instead'
    );
  }
  const object = new ModelObject({ manifest: patched as Manifest, origin: {} }, { role: 'managed', namespaced }, true);
  if (policy?.orphan && whenDeleted(object).destroys) {
    return (
      'a JSON patch allows Delete, so the external resource would be destroyed in spite of orphan: ' +
      'drop the patch, or drop orphan'
    );
  }
  return undefined;
}
