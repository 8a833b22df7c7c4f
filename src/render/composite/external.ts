import { CompositeDefinition } from './definition';
import { Library } from './library';
import { reconcile } from './reconcile';
import { Result, Task } from './task';
import { RenderingGap } from '../../model/composed';
import { Composition } from '../composition';
import { externalFunction } from '../functions/external';
import { Pipeline } from '../pipeline/pipeline';

const STEP_NAME = 'crossplane render';
const pipelines = new WeakMap<Pipeline, Pipeline>();

/** Renders a composite with the built-in functions, or with `crossplane render` if that can see more. */
export function reconcileWithExternal(task: Task): Result {
  // This may be thrown away, so it must not use up the names of samples.
  const builtIn = reconcile({ ...task, sampleKeys: undefined });
  const { composition } = task.pipeline;
  if (composition.isLegacy || !builtIn.gaps.some(asksForExternal)) {
    return task.sampleKeys ? reconcile(task) : builtIn;
  }
  const pipeline = pipelines.get(task.pipeline) ?? externalPipeline(composition, task.definition, task.library);
  pipelines.set(task.pipeline, pipeline);
  const result = reconcile({ ...task, pipeline });
  const hasFailed = result.gaps.some(({ reason }) => reason.startsWith(`step "${STEP_NAME}":`));
  // What the built-in functions made is still judged.
  return hasFailed ? { ...reconcile(task), gaps: result.gaps } : result;
}

function asksForExternal({ remedy }: RenderingGap): boolean {
  return remedy.includes('--external');
}

function externalPipeline(
  composition: Composition,
  definition: CompositeDefinition | undefined,
  library: Library,
): Pipeline {
  const words = new Set(JSON.stringify(composition.object.spec.pipeline).match(/\w+/g));
  const kinds = new Map(
    library.objects
      .filter(({ kind, role }) => (kind === 'EnvironmentConfig' || words.has(kind)) && role !== 'composition')
      .map(({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }]),
  );
  const run = externalFunction({
    composition: composition.object.manifest,
    functions: library.functions.map(({ manifest }) => manifest),
    // The library hides the values of Secrets.
    otherObjects: [...kinds.values()].flatMap((type) => library.lookUp(type, composition.object) ?? []),
    // The composite has its defaults already. Only the legacy scope needs to be told.
    xrd: definition?.scope === 'LegacyCluster' ? definition.xrd?.manifest : undefined,
  });
  const field = ['spec', 'pipeline'];
  const step = { name: STEP_NAME, written: {}, field, input: {}, inputField: field, listsResources: false };
  return new Pipeline(composition, [], { step, input: {}, run });
}
