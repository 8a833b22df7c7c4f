import { Band } from './bands';
import { Layout } from './layered-output';
import { stagesOf } from './stages';
import { LAYER_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { Output } from '../synth/synthesis';

const STAGES: Readonly<Record<Band, number>> = {
  guardrails: 0,
  foundation: 1,
  credentials: 2,
  providers: 3,
  configs: 4,
  resources: 5,
  workloads: 5,
};

export const KUBECTL_LAYOUT: Layout = {
  always: [],
  fallback: layerName(STAGES.resources, 2),
  fileOf: (layer) => layer,
  advice:
    'Apply the files in the order of their names. Delete them in reverse, one command each, and stop if one fails.',
};

export function annotateForKubectl(model: Model, output: Output): void {
  // Ignoring the order of a reference only makes the provider retry, which is not worth another file.
  const stages = new Map(stagesOf(model, { bands: STAGES, follow: ({ strength }) => strength === 'strands' }));
  // A protecting Usage goes one layer before its target. It then still exists, and blocks the deletion, when the
  // target's file is deleted.
  for (const { object, of, by } of model.usages) {
    const protectedStage = !by && of.target ? stages.get(of.target) : undefined;
    if (protectedStage) {
      stages.set(object, protectedStage - 1);
    }
  }
  const digits = String([...stages.values()].reduce((highest, stage) => Math.max(highest, stage), 10)).length;
  for (const [object, stage] of stages) {
    output.annotate(object, LAYER_ANNOTATION, layerName(stage, digits));
  }
}

function layerName(stage: number, digits: number): string {
  return `${String(stage).padStart(digits, '0')}-${Object.keys(STAGES)[Math.min(stage, STAGES.resources)]}`;
}
