import type { ApiObject } from 'cdk8s';
import { usesConfig } from './links';
import type { ProviderConfig } from './provider-config';
import { endOf, keyOf } from './usage-ends';
import { COMPOSITE_LABEL } from '../model/keys';
import { fieldsOf, textOf } from '../model/manifest';

const USAGE_GROUPS = ['protection.crossplane.io', 'apiextensions.crossplane.io'];

/** Which object blocks the deletion of which: through a Usage, or as a resource blocks its config. Objects are keys. */
export class HoldGraph {
  private readonly held = new Map<string, Set<string>>();
  /** Pairs that have a Usage which goes on blocking when it is pruned with its ends. */
  private readonly covered = new Set<string>();
  private readonly reach = new Map<string, Set<string>>();
  private readonly objectsByName = new Map<string, ApiObject[]>();

  public constructor(objects: readonly ApiObject[], private readonly configs: readonly ProviderConfig[]) {
    for (const object of objects) {
      const namesakes = this.objectsByName.get(object.name);
      if (namesakes) namesakes.push(object);
      else this.objectsByName.set(object.name, [object]);
    }
    for (const object of objects) {
      if (USAGE_GROUPS.includes(object.apiGroup) && object.kind.endsWith('Usage')) this.addUsage(object);
    }
  }

  /** Records a hold. False if a Usage already provides it. Call it before any `holds`. */
  public add(by: string, of: string): boolean {
    this.link(by, of);
    const pair = `${by} ${of}`;
    return !this.covered.has(pair) && Boolean(this.covered.add(pair));
  }

  /** Whether `by` blocks `of`, directly or through others. */
  public holds(by: string, of: string): boolean {
    let reached = this.reach.get(by);
    if (!reached) {
      this.reach.set(by, reached = new Set([by]));
      for (const key of reached) {
        for (const next of [...this.held.get(key) ?? [], ...this.configsOf(key)]) reached.add(next);
      }
    }
    return reached.has(of);
  }

  private configsOf(key: string): string[] {
    const name = key.slice(key.lastIndexOf('/') + 1);
    const object = this.objectsByName.get(name)?.find((each) => keyOf(endOf(each)!) === key);
    return object ? this.configs.filter((config) => usesConfig(object, config)).map(keyOf) : [];
  }

  private addUsage(usage: ApiObject): void {
    const { metadata, spec } = usage.toJson();
    const namespace = usage.kind === 'Usage' && usage.apiGroup === USAGE_GROUPS[0] ? metadata.namespace : undefined;
    const [by, of] = [spec?.by, spec?.of].map((end) => this.keyOfEnd(end, namespace));
    if (!by || !of) return;
    this.link(by, of);
    if (metadata.labels?.[COMPOSITE_LABEL]) this.covered.add(`${by} ${of}`);
  }

  /** A namespaced Usage does not say whether an end is cluster-scoped, so the object in the app has to. */
  private keyOfEnd(end: unknown, usageNamespace: string | undefined): string | undefined {
    const { apiVersion, kind, resourceRef } = fieldsOf(end);
    const name = textOf(fieldsOf(resourceRef).name);
    if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !name) return undefined;
    const clusterKey = keyOf({ apiVersion, kind, name });
    const isClusterScoped = this.objectsByName.get(name)?.some((each) => each.kind === kind && keyOf(endOf(each)!) === clusterKey);
    return isClusterScoped ? clusterKey : keyOf({ apiVersion, kind, name, namespace: textOf(fieldsOf(resourceRef).namespace) ?? usageNamespace });
  }

  private link(by: string, of: string): void {
    this.held.set(by, (this.held.get(by) ?? new Set<string>()).add(of));
  }
}
