import { ConnectionDetail, placePatches, ResourcesInput } from './input';
import { applyPatch, faultOfPatch, Patchable } from './patches';
import { validateTransforms } from './validate';
import { Fields, fieldsOf, textOf, valueAt } from '../../../model/manifest';
import { ResourceState } from '../../function';
import { containsUnknown, unknownResult } from '../../unknown';
import { tryReadField } from '../field-path';
import { goJson } from '../go/values';
import { FatalResult } from '../results';

/** The connection details that an observed resource gives its composite, in base64. */
export function extractConnectionDetails(
  observed: ResourceState,
  details: readonly ConnectionDetail[],
): Record<string, string> {
  const extracted = details.map((detail) => [detail.name, valueOfDetail(observed, detail)]);
  return Object.fromEntries(extracted.filter(([name, value]) => name && value !== undefined));
}

function valueOfDetail({ resource, connectionDetails }: ResourceState, detail: ConnectionDetail): string | undefined {
  if (detail.type === 'FromConnectionSecretKey') {
    return connectionDetails?.[detail.fromConnectionSecretKey ?? ''];
  }
  const value = detail.type === 'FromValue' ? detail.value : tryReadField(resource, detail.fromFieldPath ?? '');
  if (value === undefined) {
    return undefined;
  }
  return containsUnknown(value)
    ? unknownResult('base64', value)
    : Buffer.from(typeof value === 'string' ? value : goJson(value)).toString('base64');
}

/** The Secret that the function composes for a composite of Crossplane v2, which publishes no connection details itself. */
export function connectionSecret(
  composite: Fields,
  data: Readonly<Record<string, string>>,
  configured: ResourcesInput['writeConnectionSecretToRef'],
): ResourceState {
  const ownReference = valueAt(composite, 'spec', 'writeConnectionSecretToRef');
  const metadata = fieldsOf(composite.metadata);
  const byDefault = { name: `${metadata.name}-connection`, namespace: metadata.namespace };
  const fromInput = configured?.name || configured?.namespace ? configured : byDefault;
  const { name, namespace } = fieldsOf(ownReference === undefined ? fromInput : ownReference);
  const reference = new Patchable({ kind: 'SecretReference', name: name ?? '', namespace: namespace ?? '' }, false);

  for (const patch of placePatches(configured?.patches, 'writeConnectionSecretToRef')) {
    const isOptional =
      patch.type === 'FromCompositeFieldPath' && (patch.policy?.fromFieldPath ?? 'Optional') === 'Optional';
    try {
      if (patch.type !== 'FromCompositeFieldPath' && patch.type !== 'CombineFromComposite') {
        throw new FatalResult('its type must be FromCompositeFieldPath or CombineFromComposite');
      }
      validateTransforms(patch, 'on use');
      const missing = applyPatch(patch, new Patchable(composite, false), reference, false);
      if (missing !== undefined) {
        throw new FatalResult(`the composite has no ${missing}`);
      }
    } catch (error) {
      const fault = faultOfPatch(error, patch);
      if (!isOptional) {
        throw fault;
      }
    }
  }

  const patched = (field: string, before: unknown): Fields => {
    const value = typeof reference.object[field] === 'string' ? reference.object[field] : before;
    return textOf(value) ? { [field]: value } : {};
  };
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { ...patched('name', name), ...patched('namespace', namespace) },
    data,
    type: 'connection.crossplane.io/v1alpha1',
  };
  return { resource: secret, ready: true };
}
