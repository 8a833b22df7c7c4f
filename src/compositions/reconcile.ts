import type { Composition } from './composition';
import { ENTRY_ANNOTATION } from '../model/keys';
import { type Fields, fieldsOf } from '../model/manifest';
import { admit } from '../render/composite/admit';
import type { ResourceState } from '../render/function';
import { oneLineError } from '../synth/mistake';

/** Which composite is rendered, and with which Composition. */
export interface RenderOptions {
  /**
   * The Composition to run.
   * @default - the API's default Composition, or its only one
   */
  readonly composition?: Composition;

  /**
   * The name of the composite.
   * @default "example"
   */
  readonly name?: string;

  /**
   * The namespace of the composite, if the API is namespaced.
   * @default "default"
   */
  readonly namespace?: string;
}

/** What Crossplane would do with a composite in one reconcile. */
export interface Reconciliation {
  /** The composed manifests, by entry name. */
  readonly resources: { [entry: string]: any };
  /** The status that the composite would get. */
  readonly status: { [field: string]: any };
  /** Whether the composite would be Ready. */
  readonly ready: boolean;
}

/** Runs the Composition's template once. */
export function reconcile(
  composition: Composition,
  values: Fields,
  observed: Readonly<Record<string, Fields>>,
  { name = 'example', namespace = 'default' }: RenderOptions,
): Reconciliation {
  const { api } = composition;
  const place = api.namespaced ? { namespace } : {};
  const identity = { apiVersion: `${api.group}/${api.version}`, kind: api.kind };
  const spec = admit(JSON.parse(JSON.stringify(values)), api.spec._node.toSchema());
  const existing = Object.entries(observed).map(([entry, manifest]) => [entry, stateOf(manifest)]);

  composition._prepare();
  const response = loadFunction().goTemplating({
    input: composition._input(),
    observed: {
      composite: { resource: { ...identity, metadata: { name, ...place }, spec } },
      resources: Object.fromEntries(existing),
    },
    desired: { composite: { resource: identity }, resources: {} },
    context: {},
    requiredResources: {},
  });
  if (response.status !== 'done') {
    const cause = response.status === 'fatal' ? response.message : response.reason;
    throw oneLineError(`Composition at ${composition.node.path} fails, so Crossplane would change nothing: ${cause}`);
  }

  const { composite, resources } = response.desired;
  const manifests = Object.entries(resources).map(([entry, { resource }]) => {
    const metadata = fieldsOf(resource.metadata);
    const annotations = { ...fieldsOf(metadata.annotations), [ENTRY_ANNOTATION]: entry };
    return [entry, { ...resource, metadata: { ...metadata, ...place, annotations } }];
  });
  const ready = composite.ready ?? Object.values(resources).every((state) => state.ready);
  // A copy, because the renderer shares what it has read between runs.
  return JSON.parse(
    JSON.stringify({ resources: Object.fromEntries(manifests), status: fieldsOf(composite.resource.status), ready }),
  );
}

function stateOf({ connectionDetails, ...resource }: Fields): ResourceState {
  const encoded = Object.entries(fieldsOf(connectionDetails)).map(([key, value]) => [
    key,
    Buffer.from(String(value)).toString('base64'),
  ]);
  // An empty object would be taken for a resource that does not exist.
  return { resource: { metadata: {}, ...resource }, connectionDetails: Object.fromEntries(encoded) };
}

/** Loaded on first use, so that an app without APIs does not pay for the template engine. */
function loadFunction(): typeof import('../render/functions/go-templating') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('../render/functions/go-templating');
}
