import type { ChangeAction } from '../../../plan/changes/changes';
import type { Verdict } from '../../../plan/what-if/verdict';
import type { NotJudged } from '../../not-judged';
import type { Graph, GraphNode } from '../graph';

/**
 * The data of the HTML page. On a page that is narrowed to the users of an object, edges and verdicts may name objects
 * that are not among the nodes.
 */
export interface PageGraph extends Graph {
  readonly nodes: readonly PageNode[];
  /** Only on the page of a plan. */
  readonly plan?: PagePlan;
}

export interface PageNode extends GraphNode {
  readonly unit?: string;
  /** The id of the composite resource that composes it. */
  readonly composite?: string;
  /** Missing for an object that is not in the input, or that a plan removes. */
  readonly verdict?: PageVerdict;
  /** What a plan does to it, gravest first. It has several changes only if several clusters have it. */
  readonly changes?: readonly PageChange[];
}

export interface PageVerdict extends Verdict<string> {
  /** The Usages that name the object as their `of`. */
  readonly usages: readonly PageUsage[];
  /** In how many clusters or folders the object is declared. The verdict is the gravest of them. */
  readonly copies: number;
}

export interface PageUsage {
  readonly id: string;
  readonly reason?: string;
  /** The id of its `by`. */
  readonly user?: string;
}

/** A change in the words of the plan's text, so that it has no value which the text hides. */
export interface PageChange {
  readonly action: ChangeAction;
  readonly remarks: readonly string[];
  readonly fields: readonly string[];
  readonly bookkeeping?: true;
}

export interface PagePlanItem extends PageChange {
  readonly title: string;
  /** The objects that the item stands for. Those of a sample composite are not drawn, and have no node. */
  readonly ids: readonly string[];
}

export interface PagePlan {
  readonly title?: string;
  readonly totals: string;
  /** Whether the command exits with 1. */
  readonly fails: boolean;
  readonly items: readonly PagePlanItem[];
  readonly notes: readonly string[];
  /** The parts of the input that were passed over, grouped by their cause. */
  readonly notJudged: readonly (readonly NotJudged[])[];
}
