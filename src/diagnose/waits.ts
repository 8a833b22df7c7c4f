import { LiveCluster } from './live-cluster';
import { pushTo } from '../model/collections/multimap';
import { ModelObject } from '../model/model-object';

/** Which deletions wait for which. */
export class Waits {
  private readonly waiters = new Map<ModelObject, ModelObject[]>();
  /** First the objects that wait for no other deletion. */
  private readonly pending: readonly ModelObject[];

  constructor(subjects: readonly ModelObject[], cluster: LiveCluster) {
    const awaited = new Map(subjects.map((object) => [object, cluster.awaitedBy(object)]));
    awaited.forEach((others, object) => others.forEach((other) => pushTo(this.waiters, other, object)));
    const pending = subjects.filter((object) => cluster.isPending(object));
    const first = pending.filter((object) => !awaited.get(object)?.some((other) => cluster.isPending(other)));
    this.pending = [...new Set([...first, ...pending])];
  }

  /** All that waits for these objects, directly or not. */
  public behind(objects: readonly ModelObject[]): ModelObject[] {
    return [...this.addWithWaiters(objects, new Set())].slice(new Set(objects).size);
  }

  /** The deletions that these objects do not explain: the head of each queue, and one object of each cycle. */
  public notBehind(objects: readonly ModelObject[]): ModelObject[] {
    const explained = this.addWithWaiters(objects, new Set());
    const heads: ModelObject[] = [];
    for (const object of this.pending) {
      if (!explained.has(object)) {
        heads.push(object);
        this.addWithWaiters([object], explained);
      }
    }
    return heads;
  }

  private addWithWaiters(objects: readonly ModelObject[], reached: Set<ModelObject>): Set<ModelObject> {
    const queue = new Set(objects);
    for (const object of queue) {
      reached.add(object);
      this.waiters.get(object)?.forEach((waiter) => reached.has(waiter) || queue.add(waiter));
    }
    return reached;
  }
}
