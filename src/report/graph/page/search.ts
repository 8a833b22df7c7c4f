import type { GraphFinding, GraphNode } from '../graph';
import type { GraphIndex } from '../graph-index';
import { traitsOf } from '../wording';

/**
 * The objects that hold every word of the query. `is:WORD` asks for a fate, a role or a severity, and never matches a
 * name.
 */
export function search(index: GraphIndex, query: string): GraphNode[] {
  const words = wordsOf(query);
  return index.graph.nodes.filter((node) => {
    const findings = index.findingsOf(node.id);
    const text = [node.id, node.label, node.file, ...traitsOf(node), ...findings.map(({ rule }) => rule)]
      .join(' ')
      .toLowerCase();
    const states = [
      node.role,
      node.fate,
      node.protected && 'protected',
      !node.declared && 'undeclared',
      ...findings.map(({ severity }) => severity),
    ];
    return words.every((word) =>
      word.startsWith('is:') ? states.some((state) => state === word.slice(3)) : text.includes(word),
    );
  });
}

/** The findings whose severity or rule the query names. */
export function searchFindings(index: GraphIndex, query: string): GraphFinding[] {
  const words = wordsOf(query);
  return index.graph.findings.filter(({ severity, rule }) =>
    words.every((word) => word === `is:${severity}` || word === rule),
  );
}

function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}
