import { Result, Task, unchanged } from './task';
import { isSample, Remark } from '../../model/composed';
import { Fields, hasPlaceholder } from '../../model/manifest';
import { Subject } from '../pipeline/pipeline';
import { Failure } from '../pipeline/run';
import { mapLeaves } from '../pipeline/values';
import { containsUnknown, isUnknown, unknownResult } from '../unknown';

/** A failure that no value of the composite can have caused. */
const BAD_INPUT = /^the template cannot be parsed|is not a field that the function knows$/;

/**
 * A second chance for a pipeline that fails. A later step fills placeholders in, so the function never sees them. And
 * whatever applies a composite annotates it, and a failed reconcile gives it a status.
 */
export function asInCluster(composite: Fields): Fields {
  const spec = mapLeaves(composite.spec, (leaf) =>
    hasPlaceholder(leaf) && !isUnknown(leaf) ? unknownResult(leaf) : leaf,
  );
  const metadata = { annotations: {}, ...(composite.metadata as Fields) };
  return { ...composite, metadata, spec, status: { conditions: [{ type: 'Synced', status: 'False' }] } };
}

export function failed(task: Task, subject: Subject, failure: Failure): Result {
  const { definition } = task;
  const { step, message } = failure;
  // Patches pass an unknown value on. A template may well reject one, or miss a default of an XRD that is not here.
  const mayBeOurs =
    !step.listsResources && (!definition || isSample(task.composite) || containsUnknown(subject.composite.spec));
  const proven = BAD_INPUT.test(message) || !(mayBeOurs || isUnknown(message));
  const gap = {
    reason: `step ${JSON.stringify(step.name)} fails on values that are not known here (${message})`,
    remedy: definition ? 'add a composite resource with real values to the input' : 'add its XRD to the input',
  };
  return unchanged(task, proven ? [] : [gap], [remarkOn(failure, proven, task)]);
}

export function remarkOn({ step, message, path, missingMapKey }: Failure, proven: boolean, { earlier }: Task): Remark {
  const worked = earlier !== undefined && !earlier.gaps.length && earlier.remarks.every(({ type }) => type !== 'fatal');
  const field = path ? [...step.inputField, ...path] : step.field;
  return { type: 'fatal', step: step.name, field, message, missingMapKey, proven, worked };
}
