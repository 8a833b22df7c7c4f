import type { ApiObject } from 'cdk8s';
import { configKeyOf } from './links';
import { isOwnUsage } from '../settings';
import { endOf, keyOf } from './usage-ends';
import { COMPOSITE_LABEL } from '../../model/keys';
import { fieldsOf, textOf } from '../../model/manifest';
import { groupBy, pushTo } from '../../model/multimap';

const PROTECTION_GROUP = 'protection.crossplane.io';
const LEGACY_GROUP = 'apiextensions.crossplane.io';

/** Which object blocks the deletion of which: through a Usage, or as a resource blocks its config. Objects are keys. */
export class HoldGraph {
  private readonly held = new Map<string, string[]>();
  /** Pairs that have a Usage which goes on blocking when it is pruned with its ends, or which was told not to. */
  private readonly covered = new Set<string>();
  private readonly reach = new Map<string, Set<string>>();
  /** Objects get a key only when their kind is asked for, because most never are. */
  private readonly unkeyedByKind: Map<string, ApiObject[]>;
  private readonly byKey = new Map<string, ApiObject>();

  public constructor(
    objects: readonly ApiObject[],
    private readonly configGroups: readonly string[],
  ) {
    this.unkeyedByKind = groupBy(objects, ({ kind }) => kind);
    for (const object of objects) {
      if (object.kind.endsWith('Usage') && [PROTECTION_GROUP, LEGACY_GROUP].includes(object.apiGroup)) {
        this.addUsage(object);
      }
    }
  }

  /** Records a hold. False if a Usage already provides it. Call it before any `holds`. */
  public add(by: string, of: string): boolean {
    const pair = `${by} ${of}`;
    if (this.covered.has(pair)) {
      return false;
    }
    this.covered.add(pair);
    pushTo(this.held, by, of);
    return true;
  }

  /** Whether `by` blocks `of`, directly or through others. */
  public holds(by: string, of: string): boolean {
    let reached = this.reach.get(by);
    if (!reached) {
      this.reach.set(by, (reached = new Set([by])));
      for (const key of reached) {
        for (const next of this.held.get(key) ?? []) {
          reached.add(next);
        }
        const object = this.objectAt(key);
        const config = object && configKeyOf(object, this.configGroups);
        if (config) {
          reached.add(config);
        }
      }
    }
    return reached.has(of);
  }

  private objectAt(key: string): ApiObject | undefined {
    const [, kind] = key.split('/');
    for (const object of this.unkeyedByKind.get(kind) ?? []) {
      this.byKey.set(keyOf(endOf(object)!), object);
    }
    this.unkeyedByKind.delete(kind);
    return this.byKey.get(key);
  }

  private addUsage(usage: ApiObject): void {
    const { metadata, spec } = usage.toJson();
    const namespace = usage.kind === 'Usage' && usage.apiGroup === PROTECTION_GROUP ? metadata.namespace : undefined;
    const [by, of] = [spec?.by, spec?.of].map((end) => this.keyOfEnd(end, namespace));
    if (!by || !of) {
      return;
    }
    pushTo(this.held, by, of);
    if (metadata.labels?.[COMPOSITE_LABEL] || isOwnUsage(usage)) {
      this.covered.add(`${by} ${of}`);
    }
  }

  /** A namespaced Usage does not say whether an end is cluster-scoped, so the object in the app has to. */
  private keyOfEnd(end: unknown, usageNamespace: string | undefined): string | undefined {
    const { apiVersion, kind, resourceRef } = fieldsOf(end);
    const name = textOf(fieldsOf(resourceRef).name);
    if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !name) {
      return undefined;
    }
    const clusterKey = keyOf({ apiVersion, kind, name });
    if (this.objectAt(clusterKey)) {
      return clusterKey;
    }
    return keyOf({ apiVersion, kind, name, namespace: textOf(fieldsOf(resourceRef).namespace) ?? usageNamespace });
  }
}
