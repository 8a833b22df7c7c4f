import { withoutLeavingUsages } from './leaving-usages';
import { Task } from './task';
import { fieldNamesOf, fieldOf, mappingOf, Schema } from '../../catalog/schema';
import { isSample, RenderingGap } from '../../model/composed';
import { valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Composition } from '../composition';
import { Outcome } from '../pipeline/pipeline';
import { conditionsAdded, sitesNaming } from '../samples/entry-conditions';
import { Term } from '../samples/template-terms';
import { containsUnknown } from '../unknown';

/** A function of Go templates or Sprig that compares values. */
const COMPARISON = /(?:^|[\s(|])(?:eq|ne|[lg][te]|has|hasPrefix|hasSuffix|contains|regexMatch|semverCompare)\s/;

/**
 * An outcome has every entry that a template may make. That would hide an edit which puts an existing resource under a
 * new condition that we cannot decide, so such an entry is left out, and its loss needs approval.
 */
export function withoutEntriesPutAtRisk(task: Task, settled: Outcome): Outcome {
  const outcome = withoutLeavingUsages(settled);
  const { earlier, pipeline, composite } = task;
  const wasUncertain = earlier?.uncertainEntries;
  if (!wasUncertain || !earlier.composition || !(outcome.uncertainEntries.length || isSample(composite))) {
    return outcome;
  }
  const [was, is] = [Composition.of(earlier.composition), pipeline.composition];
  const existing = outcome.uncertainEntries.filter((entry) =>
    earlier.objects.some(({ composed }) => composed?.entry === entry),
  );
  const atRisk = existing.filter(
    (entry) =>
      !wasUncertain.includes(entry) || conditionsAdded(was, is, entry).some((term) => isUndecided(term, composite)),
  );
  if (atRisk.length) {
    const gap = gapOf(
      `the template now makes ${JSON.stringify(atRisk[0])} only for some values or states, which are not known here`,
    );
    const resources = new Map([...outcome.resources].filter(([entry]) => !atRisk.includes(entry)));
    return { ...outcome, resources, gaps: [...outcome.gaps, gap] };
  }
  const untried = (isSample(composite) ? earlier.objects : []).find(({ composed }) => {
    const entry = composed?.entry as string;
    return outcome.resources.has(entry) && conditionsAdded(was, is, entry).some((term) => isUntried(term, task));
  });
  if (untried) {
    const gap = gapOf(
      `${JSON.stringify(untried.composed?.pattern)} now also depends on labels, annotations, the keys of a map or the length of a list, which samples do not vary`,
    );
    return { ...outcome, gaps: [...outcome.gaps, gap] };
  }
  // The conditions of an entry cannot always be read from the text, as when a list is built first and written later.
  if (existing.some((entry) => !hasComparisonAround(is, entry)) && losesAComparison(was, is)) {
    const gap = gapOf(
      `a comparison in the template is edited, and ${JSON.stringify(existing[0])} is made only for some values or states, which are not known here`,
    );
    return { ...outcome, gaps: [...outcome.gaps, gap] };
  }
  return outcome;
}

const SPEC = '.observed.composite.resource.spec';

/** Whether the condition compares anything but known values of the composite's spec. */
function isUndecided({ text }: Term, { spec }: ModelObject): boolean {
  const paths = text.replace(/"(?:\\.|[^"\\])*"/g, '').match(/(?<=[\s(])[.$][A-Za-z_][\w.]*/g) ?? [];
  const isKnown = (path: string): boolean =>
    path.startsWith(SPEC) && !containsUnknown(valueAt(spec, ...path.slice(SPEC.length).split('.').slice(1)));
  return COMPARISON.test(text) && !paths.every(isKnown);
}

/** Whether the condition reads a part of the composite that is the same in all samples. */
function isUntried({ text, name }: Term, { definition }: Task): boolean {
  const sameInAll = ['labels', 'annotations', 'len', ...mapsIn(definition?.authoredSpec ?? {})];
  const words: string[] = text.match(/\w+/g) ?? [];
  return name !== 'range' && !text.includes('.observed.resources') && words.some((word) => sameInAll.includes(word));
}

/** The names of the fields that take any keys. */
function mapsIn(schema: Schema): string[] {
  return fieldNamesOf(schema).flatMap((name) => {
    const field = mappingOf(fieldOf(schema, name));
    return field.type === 'object' && !fieldNamesOf(field).length ? [name] : mapsIn(field);
  });
}

function hasComparisonAround(composition: Composition, entry: string): boolean {
  return sitesNaming(composition, entry).some(({ conditions }) => conditions.some(({ text }) => COMPARISON.test(text)));
}

function gapOf(reason: string): RenderingGap {
  const remedy =
    'add composite resources with real values to the input; if the condition is on a status, ' +
    'make it true for a resource that is observed already';
  return { reason, remedy };
}

const comparisons = new WeakMap<Composition, ReadonlySet<string>>();

function losesAComparison(was: Composition, is: Composition): boolean {
  return [...comparisonsIn(was)].some((comparison) => !comparisonsIn(is).has(comparison));
}

function comparisonsIn(composition: Composition): ReadonlySet<string> {
  let found = comparisons.get(composition);
  if (!found) {
    const actions = composition.text.split(/\{\{-?|-?\}\}/).filter((part) => COMPARISON.test(part));
    comparisons.set(composition, (found = new Set(actions.map((action) => action.trim().replace(/\s+/g, ' ')))));
  }
  return found;
}
