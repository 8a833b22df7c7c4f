import { Step } from './migration';
import { Finding } from '../check/finding';
import { CommandError } from '../input/command-error';
import { SourceDocument } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { plan, PlanOptions } from '../plan/plan';
import { kindNotServed } from '../rules/objects/kind-not-served';
import { referenceNotFound } from '../rules/references/reference-not-found';
import { SCHEMA_RULES } from '../rules/schema';

const MOST_ERRORS = 10;
/** The rules whose warnings tell the user of something that a step needs from the cluster, or from what does not move. */
const PREREQUISITE_RULES: readonly string[] = [kindNotServed.id, referenceNotFound.id];

/**
 * Plans each step against the one before it, and throws if one would fail. Returns the warnings that the user has to act
 * on: a kind that is not served, a reference that breaks, and what the built-in schemas say against the new objects.
 */
export function verifySteps(
  input: readonly SourceDocument[],
  model: Model,
  steps: readonly Step[],
  options: PlanOptions,
): string[] {
  const modelOf = (documents: readonly SourceDocument[]): Model => {
    const keys = new Set(documents.map((document) => ModelObject.apart(document).key));
    const outsiders = model.live?.outsiders.filter((document) => !keys.has(ModelObject.apart(document).key)) ?? [];
    // The snapshot shows the input's objects as they are before the first step, so only its other objects count.
    const own = documents.map(({ manifest, origin: { file, unit } }) => ({ manifest, origin: { file, unit } }));
    return new Model([...own, ...outsiders], { ...model.options, live: undefined });
  };
  const doubts = new Set<string>();
  let before = modelOf(input);
  for (const { phase, documents } of steps) {
    const after = modelOf(documents);
    const { findings } = plan(before, after, options);
    const errors = findings.filter(({ severity }) => severity === 'error');
    if (errors.length) {
      throw new CommandError(
        `the step ${phase.name} would not pass plan, so nothing was written; correct the input, and run this again`,
        errors.slice(0, MOST_ERRORS).flatMap(describe),
      );
    }
    for (const { rule, severity, message, fix } of findings) {
      if (SCHEMA_RULES.some(({ id }) => id === rule)) {
        doubts.add(message);
      } else if (severity === 'warning' && PREREQUISITE_RULES.includes(rule)) {
        doubts.add(`${message}: before the step ${phase.name}, ${fix.split('\n')[0]}`);
      }
    }
    before = after;
  }
  return [...doubts];
}

function describe({ rule, message, fix }: Finding): string[] {
  return [`${rule}: ${message}`, ...fix.split('\n').map((line, position) => `  ${position ? '    ' : 'fix:'} ${line}`)];
}
