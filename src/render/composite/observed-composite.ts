import { admit } from './admit';
import { CompositeDefinition } from './definition';
import { COMPOSITE_LABEL } from '../../model/keys';
import { Fields, fieldsOf, isFields, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Composition, splitFieldPath } from '../composition';
import { withValueAt } from '../pipeline/values';
import { unknownValue } from '../unknown';

export const CLAIM_LABELS = ['crossplane.io/claim-name', 'crossplane.io/claim-namespace'] as const;

/** A short text that no other composite has, for the labels of unknown values. */
export function labelOf(composite: ModelObject): string {
  const { composed, kind, namespace, name, origin } = composite;
  if (composed) {
    return `${labelOf(composed.composite)}.${composed.entry}`;
  }
  return origin.sample
    ? name.replace(/\$\(unknown\.|\)/g, '')
    : [kind, ...(namespace ? [namespace] : []), name].join('.');
}

/** The composite resource as the first step sees it. For a claim, that is the composite which Crossplane makes of it. */
export function observedComposite(
  composite: ModelObject,
  definition: CompositeDefinition | undefined,
  composition: Composition,
): Fields {
  const label = labelOf(composite);
  const isClaim = composite.kind === definition?.claimKind;
  const name = isClaim ? `${composite.name}-${unknownValue(label)}` : composite.name;
  // Whatever applies a manifest without a namespace chooses one.
  const namespace = composite.namespace ?? (composite.namespaced ? unknownValue('namespace') : undefined);
  const { namespace: _namespace, ...metadata } = composite.metadata;

  let spec = composite.spec;
  if (isClaim) {
    const { writeConnectionSecretToRef: _secret, compositeDeletePolicy: _policy, resourceRef: _ref, ...passed } = spec;
    const claimRef = { apiVersion: composite.apiVersion, kind: composite.kind, name: composite.name, namespace };
    spec = { ...passed, claimRef };
  }
  spec = definition?.specSchema
    ? (admit(spec, definition.specSchema) as Fields)
    : withUnknownDefaults(spec, composition, label);

  const uid = metadata.uid ?? unknownValue(`${label}.uid`);
  const compositionRef = { name: composition.object.name };
  const secretNamespace = composition.object.spec.writeConnectionSecretsToNamespace;
  const isLegacy = definition ? definition.scope === 'LegacyCluster' : !isFields(spec.crossplane) && !namespace;
  return {
    apiVersion: definition ? `${definition.group}/${definition.version}` : composite.apiVersion,
    kind: definition?.kind ?? composite.kind,
    metadata: {
      ...metadata,
      name,
      ...(namespace && !isClaim && { namespace }),
      uid,
      labels: {
        [COMPOSITE_LABEL]: name,
        ...composite.labels,
        ...(isClaim && { [CLAIM_LABELS[0]]: composite.name, [CLAIM_LABELS[1]]: namespace }),
      },
    },
    spec: isLegacy
      ? {
          ...(secretNamespace !== undefined && {
            writeConnectionSecretToRef: { name: uid, namespace: secretNamespace },
          }),
          ...spec,
          compositionRef,
        }
      : { ...spec, crossplane: { ...fieldsOf(spec.crossplane), compositionRef } },
  };
}

/** Without the XRD, any field that a patch reads and the composite lacks may have a default. */
function withUnknownDefaults(spec: Fields, { entries }: Composition, label: string): Fields {
  const sources = entries.flatMap(({ patches }) =>
    patches.flatMap(({ source, from }) => (source === 'composite' ? from : [])),
  );
  let filled = spec;
  // The longest first, so that a path to an object does not hide the fields in it.
  for (const source of sources.sort((left, right) => right.length - left.length)) {
    const [root, ...path] = splitFieldPath(source);
    if (root === 'spec' && path.length && valueAt(filled, ...path) === undefined) {
      filled = withValueAt(filled, path, unknownValue(`${label}.${source}`)) as Fields;
    }
  }
  return filled;
}
