import { typeOf } from '../../catalog/groups';
import { ModelObject } from '../../model/model-object';

/** Fields of Kubernetes' and Crossplane's own kinds that the API server refuses to change. */
const FIELDS: Readonly<Record<string, string>> = {
  '/Secret': 'type',
  '/PersistentVolumeClaim': 'spec.storageClassName spec.accessModes spec.volumeMode',
  'apiextensions.crossplane.io/Composition': 'spec.compositeTypeRef.apiVersion spec.compositeTypeRef.kind',
  'apiextensions.crossplane.io/CompositeResourceDefinition':
    'spec.group spec.scope spec.names.kind spec.names.plural spec.names.singular spec.names.shortNames spec.names.categories ' +
    'spec.claimNames.kind spec.claimNames.plural spec.enforcedCompositionRef.name',
  'apiextensions.k8s.io/CustomResourceDefinition': 'spec.scope spec.names.kind',
};

/** The fields of this object that the API server refuses to change, as dotted paths. */
export function immutableFieldsOf(object: ModelObject): string[] {
  const type = typeOf(object);
  const frozen =
    object.manifest.immutable === true && /^\/(Secret|ConfigMap)$/.test(type)
      ? ['data', 'stringData', 'immutable']
      : [];
  return [...(FIELDS[type]?.split(' ') ?? []), ...frozen];
}
