import type { PageIndex } from './context';
import { compareNames } from './groups';
import { markOf } from './marks';
import type { GraphFinding } from '../graph';
import type { PageNode } from '../html/page-graph';
import { qualifiedName } from '../wording';

export interface Matches {
  /** The objects that have each word of the query as a whole word, best first. If there are none, the partial matches. */
  readonly best: readonly PageNode[];
  /** The others, in which a word is only a part of a longer one, as `team-1` is of `team-10`. */
  readonly partial: readonly PageNode[];
  readonly findings: readonly GraphFinding[];
}

/** How well one word fits an object. Lower is better. */
enum Fit {
  NAME,
  WORD_OF_NAME,
  OTHER_WORD,
  START_OF_NAME,
  PART_OF_NAME,
  OTHER_PART,
  NONE,
}

/** `is:WORD` asks for a mark, a role or a severity, and `file:TEXT` for a path. Neither ever matches a name. */
export function search(index: PageIndex, query: string, nodes: readonly PageNode[] = index.graph.nodes): Matches {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = nodes
    .map((node) => {
      const fits = words.map((word) => fitOf(word, node, index));
      return { node, worst: Math.max(...fits), sum: fits.reduce((sum, fit) => sum + fit, 0) };
    })
    .filter(({ worst }) => worst < Fit.NONE)
    .sort((left, right) => left.sum - right.sum || compareNames(left.node, right.node));
  const whole = ranked.filter(({ worst }) => worst <= Fit.OTHER_WORD).map(({ node }) => node);
  const partial = ranked.filter(({ worst }) => worst > Fit.OTHER_WORD).map(({ node }) => node);
  return {
    best: whole.length ? whole : partial,
    partial: whole.length ? partial : [],
    findings: index.graph.findings.filter(({ severity, rule }) =>
      words.every((word) => word === `is:${severity}` || word === rule),
    ),
  };
}

function fitOf(word: string, node: PageNode, index: PageIndex): Fit {
  const findings = index.findingsOf(node.id);
  if (word.startsWith('is:')) {
    const states = [markOf(node, index).key, node.role, ...findings.map(({ severity }) => severity)];
    return states.includes(word.slice('is:'.length)) ? Fit.NAME : Fit.NONE;
  }
  if (word.startsWith('file:')) {
    return node.file?.toLowerCase().includes(word.slice('file:'.length)) ? Fit.NAME : Fit.NONE;
  }
  const lower = (texts: readonly (string | undefined)[]): string[] =>
    texts.flatMap((text) => text?.toLowerCase() ?? []);
  const paths = [qualifiedName(node), `${node.kind}/${node.name}`, `${node.kind}/${qualifiedName(node)}`, node.id];
  const names = lower(word.includes('/') ? paths : [node.name]);
  const others = lower([node.kind, node.namespace, node.group]);
  const tests: [Fit, boolean][] = [
    [Fit.NAME, names.includes(word)],
    [Fit.WORD_OF_NAME, names.some((name) => hasWord(name, word))],
    [Fit.OTHER_WORD, others.some((text) => hasWord(text, word)) || findings.some(({ rule }) => rule === word)],
    [Fit.START_OF_NAME, names.some((name) => name.startsWith(word))],
    [Fit.PART_OF_NAME, names.some((name) => name.includes(word))],
    [Fit.OTHER_PART, others.some((text) => text.includes(word))],
  ];
  return tests.find(([, holds]) => holds)?.[0] ?? Fit.NONE;
}

/** Whether the text has the word with no letter or digit beside it. */
function hasWord(text: string, word: string): boolean {
  const isBreak = (character = ''): boolean => !/[\p{L}\p{N}]/u.test(character);
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (isBreak(text[at - 1]) && isBreak(text[at + word.length])) {
      return true;
    }
  }
  return false;
}
