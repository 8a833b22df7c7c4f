import { distance } from 'fastest-levenshtein';
import { CommandError } from '../../input/command-error';
import { Graph, GraphNode } from '../../report/graph/graph';
import { qualifiedName } from '../../report/graph/wording';

const MOST_SUGGESTIONS = 3;

/**
 * The objects that `KIND[.GROUP]/[NAMESPACE/]NAME` names. A space may follow the kind, as it does in our own output.
 */
export function findTargets({ nodes }: Graph, written: string): GraphNode[] {
  const [, kind, name] = /^([^/ ]+)[/ ](.+)$/s.exec(written.trim()) ?? [];
  if (!name) {
    const namesakes = nodes.filter(
      (node) => node.name === written || node.kind.toLowerCase() === written.toLowerCase(),
    );
    throw new CommandError(
      `--users-of ${JSON.stringify(written)} does not name an object; ` +
        `write KIND/NAME or KIND/NAMESPACE/NAME${suggest(namesakes)}`,
    );
  }
  const kindDistance = (node: GraphNode): number =>
    nearest(
      kind.toLowerCase(),
      [node.kind, `${node.kind}.${node.group}`].map((text) => text.toLowerCase()),
    );
  const nameDistance = (node: GraphNode): number => nearest(name, [node.name, qualifiedName(node)]);
  const ranked = nodes
    .map((node) => ({ node, ofKind: kindDistance(node), ofName: nameDistance(node) }))
    .sort((left, right) => left.ofKind + left.ofName - right.ofKind - right.ofName);
  const those = (test: (entry: (typeof ranked)[number]) => boolean): GraphNode[] =>
    ranked.filter(test).map(({ node }) => node);

  const matches = those(({ ofKind, ofName }) => ofKind + ofName === 0);
  if (matches.length) {
    return matches;
  }
  const likely = [
    those(({ ofKind, ofName }) => ofKind <= 2 && ofName <= 2),
    those(({ node }) => node.name === name.split('/').at(-1)),
    those(({ ofKind }) => ofKind <= 2),
  ].find(({ length }) => length);
  const advice = likely ? suggest(likely) : '; run without --users-of to list the objects';
  throw new CommandError(`no object ${JSON.stringify(written)} is in the input or named by it${advice}`);
}

function nearest(text: string, spellings: readonly string[]): number {
  return Math.min(...spellings.map((spelling) => distance(text, spelling)));
}

function suggest(nodes: readonly GraphNode[]): string {
  return nodes.length
    ? `; did you mean ${nodes
        .slice(0, MOST_SUGGESTIONS)
        .map(({ id }) => id)
        .join(' or ')}?`
    : '';
}
