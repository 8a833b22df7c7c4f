import { splitApiVersion } from '../../catalog/groups';
import { ENTRY_ANNOTATION } from '../keys';
import { Fields, fieldsOf, listOf } from '../manifest';
import { Identity, ModelObject } from '../model-object';
import { ObjectIndex } from '../object-index';

export const CLAIM_LABELS = ['crossplane.io/claim-name', 'crossplane.io/claim-namespace'] as const;

/** The owner reference of the controller that made an object, if one did. */
export function controllerReferenceOf(object: ModelObject): Fields | undefined {
  return listOf(object.metadata.ownerReferences)
    .map(fieldsOf)
    .find(({ controller }) => controller === true);
}

/** The composite resource that an object's own metadata says it was composed for. It may be cluster-scoped. */
export function composerOf(object: ModelObject): Identity | undefined {
  const owner = object.annotation(ENTRY_ANNOTATION) ? controllerReferenceOf(object) : undefined;
  const { group } = splitApiVersion(String(owner?.apiVersion));
  return owner && { group, kind: String(owner.kind), name: String(owner.name), namespace: object.namespace };
}

/** The claim in the index that a composed object belongs to, by its labels. */
export function claimOf(index: ObjectIndex, object: ModelObject): ModelObject | undefined {
  const [name, namespace] = CLAIM_LABELS.map((label) => object.label(label));
  const claims = name ? index.named(name, namespace).filter(({ role }) => role === 'composite') : [];
  return claims.length === 1 && claims[0].group === composerOf(object)?.group ? claims[0] : undefined;
}
