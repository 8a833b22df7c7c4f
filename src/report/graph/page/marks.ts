import type { PageIndex } from './context';
import { groupBy } from '../../../model/collections/multimap';
import type { ChangeAction } from '../../../plan/changes/changes';
import { Outcome, outcomeOf } from '../../../plan/what-if/verdict';
import { ACTION_WORDS } from '../../plan-words';
import type { PageNode } from '../html/page-graph';
import { NOT_IN_INPUT } from '../wording';

/** The one thing that a box says about its object: the verdict or, in a plan, the change. */
export interface Mark {
  /** What `is:` finds it by. */
  readonly key: string;
  /** Empty if there is nothing to say. */
  readonly words: string;
  /** The class that colours it. */
  readonly tone: string;
}

const mark = (key: string, words: string, tone: string): Mark => ({ key, words, tone });

export const OUTCOME_MARKS: Readonly<Record<Outcome, Mark>> = {
  'destroyed': mark('destroyed', 'destroyed', 'red'),
  'cascades': mark('cascades', 'destroys others', 'red'),
  'unknown': mark('unknown', 'unknown', 'violet'),
  'needed': mark('needed', 'needed', 'amber'),
  'stuck': mark('stuck', 'stuck', 'amber'),
  'protected': mark('protected', 'protected', 'blue'),
  'in-use': mark('in-use', 'in use', 'blue'),
  'kept': mark('kept', 'kept', 'green'),
  'protects': mark('protects', 'protects', 'plain'),
  'stays': mark('stays', 'stays', 'blue'),
  'removed': mark('removed', '', 'plain'),
};

const actionMark = (action: ChangeAction, tone: string): Mark =>
  mark(action, `${ACTION_WORDS[action].sign} ${ACTION_WORDS[action].verb}`, tone);

export const ACTION_MARKS: Readonly<Record<ChangeAction, Mark>> = {
  'destroy': actionMark('destroy', 'red'),
  'orphan': actionMark('orphan', 'violet'),
  'hand-over': actionMark('hand-over', 'blue'),
  'leave': actionMark('leave', 'violet'),
  'remove': actionMark('remove', 'pink'),
  'adopt': actionMark('adopt', 'blue'),
  'update': actionMark('update', 'amber'),
  'create': actionMark('create', 'green'),
};

const PLURALS: Readonly<Record<string, string>> = { cascades: 'destroy others', protects: 'protect' };
const UNDECLARED = mark('undeclared', NOT_IN_INPUT, 'undeclared');
const UNCHANGED = mark('unchanged', '', 'plain');
const GRAVEST_FIRST = [...Object.values(ACTION_MARKS), ...Object.values(OUTCOME_MARKS), UNDECLARED, UNCHANGED];

export function markOf({ declared, verdict, changes }: PageNode, { graph }: PageIndex): Mark {
  if (changes) {
    return ACTION_MARKS[changes[0].action];
  }
  if (!declared) {
    return UNDECLARED;
  }
  return graph.plan ? UNCHANGED : OUTCOME_MARKS[verdict ? outcomeOf(verdict.deleted) : 'unknown'];
}

/** How many of the objects have each mark that says something, gravest first. */
export function markCounts(nodes: readonly PageNode[], index: PageIndex): [Mark, number][] {
  const marked = groupBy(nodes, (node) => markOf(node, index));
  return GRAVEST_FIRST.filter((each) => each.words && marked.has(each)).map((each) => [
    each,
    marked.get(each)?.length ?? 0,
  ]);
}

/** `3 destroyed`, or `3 to destroy`. */
export function countedMark({ key, words }: Mark, count: number): string {
  if (key in ACTION_WORDS) {
    return `${count} to ${ACTION_WORDS[key as ChangeAction].verb}`;
  }
  return `${count} ${(count > 1 && PLURALS[key]) || words}`;
}

/** The worst of the errors and warnings that involve these objects. */
export function worstSeverity(nodes: readonly PageNode[], index: PageIndex): string | undefined {
  return ['error', 'warning'].find((severity) =>
    nodes.some(({ id }) => index.findingsOf(id)[0]?.severity === severity),
  );
}
