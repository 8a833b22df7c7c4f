import { USED_BY_ANNOTATION } from '../../model/keys';
import { textOf, valueAt } from '../../model/manifest';
import { Outcome } from '../pipeline/pipeline';

/**
 * The template of a `Composition` construct keeps a dropped Usage for as long as its dropped user exists. An outcome is
 * the state after both are gone, but no pass of the pipeline deletes anything, so such Usages are taken out here.
 */
export function withoutLeavingUsages(outcome: Outcome): Outcome {
  const { resources, uncertainEntries } = outcome;
  const stays = (entry: string): boolean => {
    const user = textOf(valueAt(resources.get(entry), 'metadata', 'annotations', USED_BY_ANNOTATION));
    return user === undefined || resources.has(user);
  };
  if ([...resources.keys()].every(stays)) {
    return outcome;
  }
  return {
    ...outcome,
    resources: new Map([...resources].filter(([entry]) => stays(entry))),
    uncertainEntries: uncertainEntries.filter(stays),
  };
}
