import { pageNodesOf } from './graph-page';
import { PageChange, PageGraph, PagePlanItem } from './page-graph';
import { verdictsOn } from './verdicts';
import { describeObject } from '../../../check/settle';
import { groupBy } from '../../../model/collections/multimap';
import { Pair } from '../../../model/collections/pair';
import { withoutBystanders } from '../../../model/live/surroundings';
import { Model } from '../../../model/model';
import { hidesText } from '../../../model/parameters/secrecy';
import { Change } from '../../../plan/changes/changes';
import { isPublicValue } from '../../../plan/changes/public-values';
import { Plan } from '../../../plan/plan';
import { groupNotJudged } from '../../not-judged';
import { itemsOf } from '../../plan-groups';
import { fieldLine, freeFormNote, preexistingNote, remarksOn, totalsOf } from '../../plan-lines';
import { fails, Report } from '../../report';
import { summaryOf, unitToShow } from '../../summary';
import { buildGraph } from '../build-graph';
import { idOfMention, idOfObject } from '../ids';

export interface PlanPageOptions {
  readonly title?: string;
  readonly strict?: boolean;
  readonly showValues?: boolean;
}

/**
 * The page of `plan`: the objects of both revisions in one graph, each with its change.
 *
 * @param clusters the revisions, with their composed objects
 */
export function planPage(
  clusters: readonly Pair<Model>[],
  plan: Plan,
  report: Report,
  { title, strict = false, showValues }: PlanPageOptions,
): PageGraph {
  const union = unionOf(clusters);
  const model = clusters.some(({ after }) => after.live) ? withoutBystanders(union) : union;
  const graph = buildGraph(model, report);
  const verdicts = verdictsOn(
    clusters.map(({ after }) => after),
    (usage, reason) => !hidesText(reason) && (showValues || isPublicValue(usage, ['spec', 'reason'], reason)),
  );
  const changes = groupBy(plan.changes, ({ object }) => idOfMention(object));
  return {
    ...graph,
    nodes: pageNodesOf(graph, model, verdicts, (object) =>
      changes.get(idOfMention(describeObject(object)))?.map(describeChange),
    ),
    plan: {
      title,
      totals: totalsOf(plan.changes, plan.unseenChanges),
      fails: fails(report, strict),
      items: itemsOf(plan.changes).map(({ changes: alike, ...item }): PagePlanItem => ({
        ...item,
        ids: [...new Set(alike.map(({ object }) => idOfMention(object)))],
      })),
      notes: [summaryOf(report), freeFormNote(plan.changes), preexistingNote(plan.preexisting)].filter(Boolean),
      notJudged: groupNotJudged(report.notJudged),
    },
  };
}

/** One model with the objects of AFTER, and those that only BEFORE has. */
function unionOf(clusters: readonly Pair<Model>[]): Model {
  const models = [...clusters.map(({ after }) => after), ...clusters.map(({ before }) => before)];
  const copies = groupBy(
    models.flatMap(({ objects }) => objects),
    idOfObject,
  );
  const objects = Array.from(copies.values(), ([latest]) => latest);
  const renderings = new Map(
    models.flatMap((model) => model.renderings.map((each) => [each.composite, each] as const)),
  );
  const { options, catalog } = models[0] ?? new Model([]);
  const source = new Model([], { catalog });
  return new Model(objects, {
    ...options,
    catalog,
    composed: { source, renderings, samples: () => undefined, unseen: () => [] },
  });
}

function describeChange(change: Change): PageChange {
  const { action, object, bookkeeping, fields = [] } = change;
  const unit = unitToShow(object);
  return {
    action,
    remarks: [...(unit ? [`in ${unit}`] : []), ...remarksOn(change)],
    fields: bookkeeping ? [] : fields.map(fieldLine),
    bookkeeping,
  };
}
