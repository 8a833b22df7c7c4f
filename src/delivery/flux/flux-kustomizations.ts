import { posix } from 'node:path';
import { ApiObject, Duration, Lazy } from 'cdk8s';
import { Construct } from 'constructs';
import { chosenEngineOf } from '../engine-choice';
import { FLUX_LAYERS, FluxLayer, KUSTOMIZATIONS_LAYER } from './flux';
import { FluxHealthCheck, healthChecksOf } from './flux-health';
import { LAYER_ANNOTATION } from '../../model/keys';
import { misuseAt } from '../../resources/misuse';
import { kebabCase, nameProblem } from '../../resources/names';
import { Synthesis } from '../../synth/synthesis';

/** Properties of `FluxKustomizations`. */
export interface FluxKustomizationsProps {
  /** The app's output folder within the source, such as `dist`. */
  readonly path: string;

  /**
   * The prefix of the Kustomizations' names, to which the name of each layer is added. Changing it replaces the
   * Kustomizations, which deletes the resources that they deliver.
   *
   * @default - the construct id in kebab-case
   */
  readonly name?: string;

  /**
   * The namespace of the Kustomizations and of their source.
   * @default "flux-system"
   */
  readonly namespace?: string;

  /**
   * The name of the source that holds the output.
   * @default "flux-system"
   */
  readonly sourceName?: string;

  /**
   * GitRepository, OCIRepository or Bucket.
   * @default "GitRepository"
   */
  readonly sourceKind?: string;

  /**
   * How often Flux undoes changes made in the cluster.
   * @default - 10 minutes
   */
  readonly interval?: Duration;

  /**
   * How long Flux waits for a layer to be ready, and for a deleted Kustomization's objects to go.
   * @default - 30 minutes
   */
  readonly timeout?: Duration;
}

/**
 * Creates one Flux Kustomization for each layer that `Delivery.flux` writes.
 *
 * Each Kustomization waits until the one before it is healthy. They are written to the folder `flux`.
 *
 * @example
 * Delivery.flux(app);
 * new FluxKustomizations(new Chart(app, 'sync'), 'orders', { path: 'dist' });
 */
export class FluxKustomizations extends Construct {
  /** The Kustomizations, in the order in which Flux applies them. Use this list to patch them. */
  public readonly kustomizations: ApiObject[];

  private healthChecks = new Map<string, FluxHealthCheck[]>();

  public constructor(scope: Construct, id: string, props: FluxKustomizationsProps) {
    const name = props.name ?? kebabCase(id);
    const problem = problemOf(scope, name, props);
    if (problem) {
      throw misuseAt(scope, id, 'FluxKustomizations', problem);
    }
    super(scope, id);
    this.kustomizations = FLUX_LAYERS.map((layer) => this.addLayer(name, layer, props));
    Synthesis.of(this).onModel((model) => {
      this.healthChecks = healthChecksOf(model);
    });
  }

  private addLayer(name: string, layer: FluxLayer, props: FluxKustomizationsProps): ApiObject {
    const previous = FLUX_LAYERS[FLUX_LAYERS.indexOf(layer) - 1];
    return new ApiObject(this, layer, {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: {
        name: `${name}-${layer}`,
        namespace: props.namespace ?? 'flux-system',
        annotations: { [LAYER_ANNOTATION]: KUSTOMIZATIONS_LAYER },
      },
      spec: {
        sourceRef: { kind: props.sourceKind ?? 'GitRepository', name: props.sourceName ?? 'flux-system' },
        path: `./${posix.join('.', props.path, layer)}`,
        dependsOn: previous && [{ name: `${name}-${previous}` }],
        interval: `${props.interval?.toSeconds() ?? 600}s`,
        retryInterval: '30s',
        timeout: `${props.timeout?.toSeconds() ?? 1800}s`,
        prune: true,
        // Without this, deleting a Kustomization would report success while its resources are still being deleted.
        deletionPolicy: 'WaitForTermination',
        wait: true,
        healthCheckExprs: Lazy.any({ produce: () => this.healthChecks.get(layer) }),
      },
    });
  }
}

function problemOf(scope: Construct, name: string, props: FluxKustomizationsProps): string | undefined {
  if (chosenEngineOf(scope) !== 'flux') {
    return 'the app does not write the layers that they would read: call Delivery.flux(app) first';
  }
  if (!props.path) {
    return 'they would read nothing: give the path of the output folder within the source';
  }
  // Flux writes the name into a label of every object that it applies.
  if (`${name}-guardrails`.length > 63) {
    return `the name "${name}" leaves no room for the layer within 63 characters: shorten it`;
  }
  return nameProblem(name);
}
