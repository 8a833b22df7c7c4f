import { admit } from './admit';
import { CompositeDefinition } from './definition';
import { COMPOSITION_NAME_LABEL } from './live';
import { COMPOSITE_LABEL } from '../../model/keys';
import { FieldPath, Fields, fieldsOf, isFields, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { CLAIM_LABELS } from '../../model/views/owners';
import { Composition, splitFieldPath } from '../composition';
import { withValueAt } from '../pipeline/values';
import { unknownValue } from '../unknown';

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

/**
 * The composite resource as the first step sees it. For a claim, that is the composite which Crossplane makes of it.
 *
 * @param inCluster that composite in a snapshot, which knows its generated name, its UID and its status
 */
export function observedComposite(
  composite: ModelObject,
  definition: CompositeDefinition | undefined,
  composition: Composition,
  inCluster?: ModelObject,
): Fields {
  const label = labelOf(composite);
  const isClaim = composite.kind === definition?.claimKind;
  const name = isClaim ? (inCluster?.name ?? `${composite.name}-${unknownValue(label)}`) : composite.name;
  // Whatever applies a manifest without a namespace chooses one.
  const namespace =
    composite.namespace ?? inCluster?.namespace ?? (composite.namespaced ? unknownValue('namespace') : undefined);
  const { namespace: _namespace, ...metadata } = composite.metadata;

  let spec = composite.spec;
  if (isClaim) {
    const { writeConnectionSecretToRef: _secret, compositeDeletePolicy: _policy, resourceRef: _ref, ...passed } = spec;
    const claimRef = { apiVersion: composite.apiVersion, kind: composite.kind, name: composite.name, namespace };
    spec = { ...passed, claimRef };
  }
  spec = definition?.specSchema ? (admit(spec, definition.specSchema) as Fields) : spec;

  const uid = inCluster?.metadata.uid ?? metadata.uid ?? unknownValue(`${label}.uid`);
  const compositionRef = { name: composition.object.label(COMPOSITION_NAME_LABEL) ?? composition.object.name };
  const secretNamespace = composition.object.spec.writeConnectionSecretsToNamespace;
  const isLegacy = definition ? definition.scope === 'LegacyCluster' : !isFields(spec.crossplane) && !namespace;
  const observed = {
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
    ...(isFields(inCluster?.manifest.status) && { status: inCluster.manifest.status }),
  };
  // Without the XRD, any field may have a default. A sample may have any label, and a connection Secret.
  const mayBeSet = ([root, field]: FieldPath): boolean =>
    (root === 'spec' && !definition?.specSchema) ||
    (composite.origin.sample !== undefined &&
      (root === 'metadata'
        ? field !== 'namespace'
        : root === 'spec' && field === 'writeConnectionSecretToRef' && isLegacy));
  return withUnknownSources(observed, composition, label, mayBeSet);
}

/** Gives an unknown value to each field that a patch reads, that the composite lacks, and that the real one may have. */
function withUnknownSources(
  composite: Fields,
  { entries }: Composition,
  label: string,
  mayBeSet: (path: FieldPath) => boolean,
): Fields {
  const sources = entries.flatMap(({ patches }) =>
    patches.flatMap(({ source, from }) => (source === 'composite' ? from : [])),
  );
  let filled = composite;
  // The longest first, so that a path to an object does not hide the fields in it.
  for (const source of sources.sort((left, right) => right.length - left.length)) {
    const path = splitFieldPath(source);
    const isWholeMap = path[0] === 'metadata' && path.length < 3;
    if (path.length > 1 && !isWholeMap && mayBeSet(path) && valueAt(filled, ...path) === undefined) {
      filled = withValueAt(filled, path, unknownValue(`${label}.${source}`)) as Fields;
    }
  }
  return filled;
}
