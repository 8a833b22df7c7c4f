import { Move } from './move';
import { isBefore, Timeline } from './phases';
import { reportDropped } from './remarks';
import { editableCopyOf, reshape } from './reshape';
import { freeName, readyForRemoval, twinKindOf, twinMetadata } from './twins';
import { accountOf } from '../model/identity/external-identity';
import { Manifest, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { secretsOfConfig } from '../model/views/config-secrets';

const KIND = 'ClusterProviderConfig';

/**
 * Gives a legacy config its twin, and returns the manifests that this adds. The twin is a ClusterProviderConfig, since
 * that serves every namespace and reads its Secret from anywhere, as the legacy one does.
 */
export function moveConfig(move: Move, config: ModelObject): Manifest[] {
  const { index, live } = move.model;
  const twinKind = twinKindOf(move.model, config, KIND);
  const holderOf = (name: string): ModelObject | undefined => twinKind && index.find({ ...twinKind, name });
  const isForSameAccount = (other: ModelObject): boolean => accountOf(other) === accountOf(config);
  const isOwn = config.declared && !config.isOutsider;
  if (!twinKind || !isOwn) {
    const namesake = holderOf(config.name) ?? (twinKind && live?.copyOf({ ...twinKind, name: config.name }));
    if (!namesake || !isForSameAccount(namesake)) {
      const why = isOwn ? 'has no known namespaced kind' : 'is not in the input';
      move.toDo.add(
        `${config} of ${config.group} ${why}: before the first step, make sure that ` +
          `a ${KIND} ${config.name} exists, and leads to the same account`,
      );
    }
    return [];
  }

  const name = freeName(config.name, (each) => {
    const holder = holderOf(each);
    return holder !== undefined && !isForSameAccount(holder);
  });
  move.setTwin(config, { ...twinKind, name });
  if (name !== config.name) {
    move.toDo.add(`${KIND} ${config.name} exists and may lead to another account, so the twin of ${config} is ${name}`);
  }
  if (holderOf(name)) {
    return [];
  }
  const copy = editableCopyOf(config.spec);
  for (const secret of secretsOfConfig(config)) {
    if (secret.namespace) {
      const namespace = move.namespaceOfSecret(secret.name, secret.namespace);
      Object.assign(valueAt(copy, ...secret.path.slice(1)) as object, { namespace });
    }
  }
  const reshaped = reshape(copy, twinKind.specSchema, ['spec']);
  reportDropped(move, config, reshaped);
  const metadata = twinMetadata(config, name, undefined);
  return [{ apiVersion: twinKind.apiVersion, kind: KIND, metadata, spec: reshaped.value }];
}

/** @param isRetired whether nothing uses the legacy config afterwards */
export function timelineOfConfig(config: ModelObject, twins: readonly Manifest[], isRetired: boolean): Timeline {
  return (phase) => {
    if (!isRetired || isBefore(phase, 'release-legacy-configs')) {
      return [config.manifest, ...twins];
    }
    return phase === 'release-legacy-configs' ? [readyForRemoval(config, {}), ...twins] : twins;
  };
}
