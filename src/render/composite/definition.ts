import { servedCompositeSchema } from '../../catalog/composite-schema';
import { fieldOf, mappingOf, Schema } from '../../catalog/schema';
import { Fields, fieldsOf, isFields, listOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';

/** What an XRD says about rendering its composite resources. */
export interface CompositeDefinition {
  /** Missing if only the kind's schema is known, from `--crds`. */
  readonly xrd?: ModelObject;
  readonly group: string;
  readonly kind: string;
  readonly claimKind?: string;
  /** The referenceable version, in which functions see every composite. */
  readonly version: string;
  readonly scope: 'Namespaced' | 'Cluster' | 'LegacyCluster';
  /** The schema of `spec`, with Crossplane's own fields. Missing if the XRD gives none. */
  readonly specSchema?: Schema;
  /** The schema of `spec` as its author wrote it. */
  readonly authoredSpec?: Schema;
  /** The fields of `status` that the author declared. Missing if they are not known. */
  readonly statusSchema?: Schema;
}

const definitions = new WeakMap<ModelObject, CompositeDefinition>();

export function isXrd({ role, kind }: ModelObject): boolean {
  return role === 'definition' && kind === 'CompositeResourceDefinition';
}

export function readXrd(xrd: ModelObject): CompositeDefinition {
  let definition = definitions.get(xrd);
  if (!definition) {
    const { spec } = xrd;
    const versions = listOf(spec.versions).map(fieldsOf);
    const version = versions.find(({ referenceable }) => referenceable === true) ?? versions.at(-1);
    const authored = valueAt(version, 'schema', 'openAPIV3Schema');
    const scope = (spec.scope ?? (xrd.version.startsWith('v1') ? 'LegacyCluster' : 'Namespaced')) as 'Namespaced';
    definition = {
      xrd,
      group: textOf(spec.group) ?? '',
      kind: textOf(valueAt(spec, 'names', 'kind')) ?? '',
      claimKind: textOf(valueAt(spec, 'claimNames', 'kind')),
      version: textOf(version?.name) ?? '',
      scope,
      ...(isFields(authored) && schemasOf(authored, scope)),
    };
    definitions.set(xrd, definition);
  }
  return definition;
}

function schemasOf(authored: Fields, scope: CompositeDefinition['scope']): Partial<CompositeDefinition> {
  return {
    specSchema: fieldOf(servedCompositeSchema(authored, scope === 'LegacyCluster' ? 'legacy' : 'modern'), 'spec'),
    authoredSpec: fieldOf(authored, 'spec') ?? {},
    // Crossplane keeps only the properties of `status`, and adds its own.
    statusSchema: {
      properties: { ...mappingOf(fieldOf(authored, 'status')?.properties), ...STATUS_MACHINERY },
    },
  };
}

const OPEN: Schema = { 'x-kubernetes-preserve-unknown-fields': true };
const STATUS_MACHINERY = { conditions: OPEN, connectionDetails: OPEN, claimConditionTypes: OPEN, crossplane: OPEN };

/** Where a composite resource or claim keeps `compositionRef` and the like. The scope decides, not the XRD's version. */
export function crossplaneFieldsOf({ spec }: ModelObject, definition: CompositeDefinition | undefined): Fields {
  if (!definition) {
    return isFields(spec.crossplane) ? spec.crossplane : spec;
  }
  return definition.scope === 'LegacyCluster' ? spec : fieldsOf(spec.crossplane);
}
