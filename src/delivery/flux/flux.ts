import { flux, FLUX_PREFIX } from '../../model/engines/flux';
import { LAYER_ANNOTATION } from '../../model/keys';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Output } from '../../synth/synthesis';
import { annotateUnlessWritten } from '../annotate';
import { Band, bandOf } from '../bands';
import { Layout } from '../layered-output';
import { keptInsteadOfOrdered } from '../retention';

/** The layers, in the order in which Flux applies them. */
export const FLUX_LAYERS = ['guardrails', 'foundation', 'configs', 'resources'] as const;
export type FluxLayer = (typeof FLUX_LAYERS)[number];

/** The folder of the Kustomizations that deliver the layers. */
export const KUSTOMIZATIONS_LAYER = 'flux';

/**
 * The layer depends only on the kind, because an object that moved to another Kustomization could be pruned by the one
 * that it left.
 */
const LAYER_OF_BAND: Readonly<Record<Band, FluxLayer>> = {
  guardrails: 'guardrails',
  foundation: 'foundation',
  credentials: 'foundation',
  providers: 'foundation',
  configs: 'configs',
  resources: 'resources',
  workloads: 'resources',
};

export const FLUX_LAYOUT: Layout = {
  // Git has no empty folders, and a Kustomization whose folder is missing fails instead of pruning.
  always: FLUX_LAYERS,
  fallback: 'resources',
  fileOf: (layer) => `${layer}/${layer}`,
  advice: 'Give each layer a Kustomization of its own, which depends on the one before.',
};

export function annotateForFlux(model: Model, output: Output): void {
  const kept = keptInsteadOfOrdered(model, flux);
  annotateUnlessWritten(
    output,
    [...kept].filter((object) => object.label(`${FLUX_PREFIX}prune`) === undefined),
    `${FLUX_PREFIX}prune`,
    'disabled',
  );
  for (const object of model.objects) {
    output.annotate(object, LAYER_ANNOTATION, layerOf(object));
  }
}

function layerOf(object: ModelObject): string {
  return object.annotation(LAYER_ANNOTATION) === KUSTOMIZATIONS_LAYER
    ? KUSTOMIZATIONS_LAYER
    : LAYER_OF_BAND[bandOf(object)];
}
