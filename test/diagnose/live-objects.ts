// Turns the manifests of test/fixtures.ts into objects as a cluster has them.
import { diagnose } from '../../src/diagnose/diagnose';
import { MANAGED_FINALIZER } from '../../src/model/keys';
import { unknownCoverage } from '../../src/model/sources/coverage';
import { modelOf, object } from '../fixtures';

export const NOW = new Date('2026-03-01T12:00:00Z');
export const WHOLE = { covers: () => true, unlisted: [] };
export const PARTIAL = unknownCoverage('it is partial');
export const PROD = { providerConfigRef: { kind: 'ProviderConfig', name: 'prod' } };
export const CLOSED = 'cannot apply ProviderConfigUsage: unable to create new content in namespace orders';

export const uidOf = ({ kind, metadata }) => `uid-${kind}-${metadata.namespace}-${metadata.name}`;

export function live(manifest, metadata = {}, conditions: object[] = []) {
  const finalizers = manifest.spec?.forProvider && [MANAGED_FINALIZER];
  return {
    ...manifest,
    metadata: { uid: uidOf(manifest), generation: 2, finalizers, ...manifest.metadata, ...metadata },
    status: { ...manifest.status, conditions },
  };
}

export function deleted(manifest, { minutes = 10, conditions = [] as object[], ...metadata }: any = {}) {
  const deletionTimestamp = new Date(+NOW - minutes * 60_000).toISOString();
  return live(manifest, { deletionTimestamp, ...metadata }, conditions);
}

/** A resource that its provider is deleting, or fails to with this error. */
export function deleting(manifest, message?: string, more = {}) {
  const synced = { type: 'Synced', status: message ? 'False' : 'True', message, observedGeneration: 2 };
  return deleted(manifest, { conditions: [synced], ...more });
}

export function refused(manifest, policy = 'Background') {
  const annotations = { ...manifest.metadata.annotations, 'usage.crossplane.io/deletion-attempt-with-policy': policy };
  return live(manifest, { annotations });
}

export function configUsage(resource, group = 'aws.m.upbound.io') {
  const { apiVersion, kind, metadata, spec } = resource;
  return object(`${group}/v1beta1`, 'ProviderConfigUsage', `${metadata.namespace}/${uidOf(resource)}`, {
    providerConfigRef: spec.providerConfigRef,
    resourceRef: { apiVersion, kind, name: metadata.name },
  });
}

/** Each diagnosis, with its heading and its commands without the noise of groups and patches. */
export function diagnosed(objects, options = {}) {
  return diagnose(modelOf(objects), { coverage: WHOLE, now: NOW, ...options }).map((found) => {
    const commandsOf = (decided) =>
      found.steps.flatMap((step) => (!!step.needsDecision === decided && step.commands) || []);
    const brief = (command) => command.replace(/^kubectl | --.*/g, '').replace(/\.[\w.]+\.\w+\/(?!deletion)/g, '/');
    const commands = commandsOf(false);
    return {
      ...found,
      heading: `${found.severity} ${found.cause}: ${found.blocked.join(', ')}`,
      waiting: found.waiting.map(String),
      script: commands.join('\n'),
      actions: commands.map(brief),
      choices: commandsOf(true).map(brief),
    };
  });
}

export const headings = (objects, options?) => diagnosed(objects, options).map(({ heading }) => heading);
