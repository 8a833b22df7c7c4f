import { EVENT_ID, Event, getScalarValue } from 'js-yaml';
import { FieldPath } from '../model/manifest';

/** Finds lines in a parsed document. A node is named by the index of its first event. */
export class Positions {
  public static readonly ROOT = 1;

  private readonly lineStarts = [0];

  constructor(
    private readonly source: string,
    private readonly events: readonly Event[],
    private readonly firstLine: number,
  ) {
    for (let end = source.indexOf('\n'); end >= 0; end = source.indexOf('\n', end + 1)) {
      this.lineStarts.push(end + 1);
    }
  }

  /** The line of a field under a node, or of the field's nearest ancestor that is written there. */
  public lineOf(node: number, path: FieldPath): number {
    let offset = this.offsetOf(node);
    for (const step of path) {
      const found = this.child(node, step);
      if (!found) {
        break;
      }
      offset = Math.max(offset, this.offsetOf(found.label));
      node = found.node;
    }
    return this.lineAt(offset);
  }

  /** The value at a key or index, and the node that shows where it is: its key, or itself. */
  public child(node: number, step: string | number): { label: number; node: number } | undefined {
    const children = this.children(node);
    if (this.events[node].type === EVENT_ID.SEQUENCE) {
      const item = children[Number(step)];
      return item === undefined ? undefined : { label: item, node: item };
    }
    for (let index = 0; index < children.length; index += 2) {
      const key = this.events[children[index]];
      if (key.type === EVENT_ID.SCALAR && getScalarValue(this.source, key) === String(step)) {
        return { label: children[index], node: children[index + 1] };
      }
    }
    return undefined;
  }

  /** The items of a sequence, or the keys and values of a mapping in turn. */
  public children(node: number): number[] {
    const children: number[] = [];
    for (let index = node + 1, depth = this.opens(node) ? 1 : 0; depth > 0; index++) {
      if (this.events[index].type === EVENT_ID.POP) {
        depth--;
        continue;
      }
      if (depth === 1) {
        children.push(index);
      }
      if (this.opens(index)) {
        depth++;
      }
    }
    return children;
  }

  private opens(node: number): boolean {
    return this.events[node].type === EVENT_ID.MAPPING || this.events[node].type === EVENT_ID.SEQUENCE;
  }

  private offsetOf(node: number): number {
    const event = this.events[node];
    if (event.type === EVENT_ID.SCALAR) {
      return event.valueStart;
    }
    if (event.type === EVENT_ID.ALIAS) {
      return event.anchorStart;
    }
    return 'start' in event ? event.start : 0;
  }

  private lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lineStarts[middle] <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return this.firstLine + low;
  }
}
