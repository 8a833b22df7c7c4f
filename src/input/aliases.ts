import { EVENT_ID, Event, YAMLException } from 'js-yaml';
import { MAX_ALIASED_VALUES, MAX_DEPTH } from './limits';

export const LIMIT_PASSED = 'over the limit';

interface Extent {
  values: number;
  depth: number;
  open: boolean;
}

/** Measures what the aliases of one file expand to, before anything is built from them. */
export class AliasBudget {
  private spent = 0;

  public charge(events: readonly Event[], source: string): void {
    const anchors = new Map<string, Extent>();
    const ancestors: Extent[] = [];
    for (const event of events) {
      const anchor =
        'anchorStart' in event && event.anchorStart >= 0 ? source.slice(event.anchorStart, event.anchorEnd) : undefined;
      let node: Extent | undefined;
      if (event.type === EVENT_ID.POP) {
        node = ancestors.pop()!;
        node.open = false;
      } else if (event.type === EVENT_ID.ALIAS) {
        node = anchors.get(anchor!);
        const fault = node && this.spend(node, ancestors.length);
        if (fault) {
          YAMLException.throwAt(source, event.anchorStart, fault);
        }
      } else {
        node = { values: 1, depth: 0, open: event.type !== EVENT_ID.SCALAR };
        if (anchor !== undefined) {
          anchors.set(anchor, node);
        }
      }
      const parent = ancestors.at(-1);
      if (node?.open) {
        ancestors.push(node);
      } else if (node && parent) {
        parent.values += node.values;
        parent.depth = Math.max(parent.depth, node.depth + 1);
      }
    }
  }

  private spend(target: Extent, depth: number): string | undefined {
    this.spent += target.values;
    if (target.open) {
      return 'an alias refers to the value that holds it';
    }
    if (depth + target.depth > MAX_DEPTH) {
      return `${LIMIT_PASSED}: aliases nest values more than ${MAX_DEPTH} deep`;
    }
    return this.spent > MAX_ALIASED_VALUES
      ? `${LIMIT_PASSED}: aliases expand to more than ${MAX_ALIASED_VALUES} values`
      : undefined;
  }
}
