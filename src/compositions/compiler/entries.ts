import { ApiObject, Names } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { entryNameOf } from './entry-names';
import { usageEntries } from './usages';
import { type Fields, fieldsOf, isFields, type Manifest } from '../../model/manifest';
import { scopeOf } from '../../model/scope';
import type { ManagedResource } from '../../resources/managed/managed-resource';
import { isOwnUsage } from '../../resources/settings';
import { apiObjectOf } from '../../resources/usages/usage-ends';
import { listItemsOf } from '../../synth/list-items';
import { Mistake, pathOf } from '../../synth/mistake';
import { Synthesis } from '../../synth/synthesis';
import type { FieldNode } from '../api/field-node';
import type { Blueprint, Guard } from '../blueprint';
import type { Test } from '../condition';
import { renderUnder } from '../conditional-policy';
import { newToken } from '../tokens';

/** The label by which cdk8s-plus selects the pods of a workload. Its value is a hash of the construct's path. */
const ADDRESS_LABEL = 'cdk8s.io/metadata.addr';

/** One resource of a Composition. */
export interface Entry {
  readonly construct: ApiObject;
  /** In a loop, the items follow it. */
  readonly name: string;
  readonly manifest: Manifest;
  readonly guards: readonly Guard[];
  readonly tests: readonly Test[];
  readonly loops: readonly FieldNode[];
  /** For a Usage without a user, the entry that it protects. */
  readonly protects?: Entry;
  /** For a Usage whose user is composed here, the entry of that user. */
  readonly user?: Entry;
}

export function newEntry(construct: ApiObject, name: string, manifest: Manifest, around: readonly Guard[]): Entry {
  const guards = around.filter(
    (guard, index) => around.findIndex(({ list, test }) => list === guard.list && test === guard.test) === index,
  );
  const [tests, loops] = [guards.flatMap(({ test }) => test ?? []), guards.flatMap(({ list }) => list ?? [])];
  return { construct, name, manifest, guards, tests, loops };
}

/** The entries of a Composition, with their manifests as the constructs render them, tokens included. */
export class Entries {
  public readonly all: readonly Entry[];
  public readonly byObject = new Map<ApiObject, Entry>();
  private readonly waits = new Map<IConstruct, Set<IConstruct>>();

  public constructor(public readonly blueprint: Blueprint) {
    const { objects } = blueprint;
    for (const object of objects.filter((each) => !isOwnUsage(each))) {
      const entry = newEntry(
        object,
        entryNameOf(object, blueprint),
        this.manifestOf(object),
        blueprint.guardsOf(object),
      );
      this.byObject.set(object, entry);
    }
    const usages = objects.filter(isOwnUsage).flatMap((usage) => usageEntries(usage, this.manifestOf(usage), this));
    this.all = [...this.byObject.values(), ...usages];

    const byName = new Map<string, Entry>();
    for (const entry of this.all) {
      const namesake = byName.get(entry.name);
      if (namesake) {
        throw new Mistake(
          entry.construct,
          `its entry name "${entry.name}" is also that of ${namesake.construct.node.path}, so only one would be made`,
          'give one of them another id, or call nameEntry on the Composition',
        );
      }
      byName.set(entry.name, entry);
    }
  }

  /** Records that one object reads what another reports, and refuses a circle, in which neither would be created. */
  public noteWait(reader: IConstruct, { construct: source }: Entry): void {
    this.waits.set(reader, (this.waits.get(reader) ?? new Set<IConstruct>()).add(source));
    const reached = new Set<IConstruct>([source]);
    for (const each of reached) {
      this.waits.get(each)?.forEach((next) => reached.add(next));
    }
    if (reached.has(reader)) {
      throw new Mistake(
        reader,
        `it waits for the status of ${source.node.path}, which in turn waits for it, so neither would be created`,
        'use a field that ends in Ref for one of the two values',
      );
    }
  }

  /** Has synth print a warning about one construct. */
  public warn(construct: IConstruct, text: string): void {
    Synthesis.of(this.blueprint.api).warn(`${pathOf(construct)}: ${text}`);
  }

  private manifestOf(object: ApiObject): Manifest {
    const rendered = renderUnder((object as ManagedResource).managementPolicy, () => object.toJson()) as Manifest;
    if (listItemsOf(rendered)) {
      throw new Mistake(object, 'Crossplane cannot compose a List', 'create each of its items as an object');
    }
    const { namespace, ...metadata } = fieldsOf(rendered.metadata);
    const { api, compositeNamespace } = this.blueprint;
    if (api.namespaced && (namespace ?? compositeNamespace) !== compositeNamespace) {
      throw new Mistake(
        object,
        `it would not be in the namespace that it names, because Crossplane puts it beside the composite`,
        'drop metadata.namespace, or give the API namespaced: false',
      );
    }
    const isInPlainChart = object.chart !== this.blueprint.scope && !this.blueprint.guards.has(object.chart);
    if (isInPlainChart && metadata.name === object.chart.generateObjectName(object)) {
      throw new Mistake(
        object,
        `the Chart ${object.chart.node.path} gives it one name for all composites, which would then share the object`,
        'use a Construct in the place of that Chart, or build metadata.name from compositeName',
      );
    }
    const isNamespaced = (object as ManagedResource).namespaced ?? scopeOf(rendered, 'known');
    if (!api.namespaced && isNamespaced && namespace === undefined) {
      throw new Mistake(object, 'it needs a namespace, and the composite has none', 'set metadata.namespace');
    }
    const manifest = { ...rendered, ...this.blueprint.publishedTo(object), ...(api.namespaced && { metadata }) };
    return this.withOwnAddresses(manifest) as Manifest;
  }

  /** With the usual value, the workloads of two composites in one namespace would select each other's pods. */
  private withOwnAddresses(value: unknown): unknown {
    if (!isFields(value)) {
      return Array.isArray(value) ? value.map((item) => this.withOwnAddresses(item)) : value;
    }
    const members = Object.entries(value as Fields).map(([key, member]) => [
      key,
      key === ADDRESS_LABEL ? this.addressFor(member) : this.withOwnAddresses(member),
    ]);
    return Object.fromEntries(members);
  }

  private addressFor(usual: unknown): unknown {
    const workload = this.blueprint.scope.node.findAll().find((each) => Names.toLabelValue(each) === usual);
    const node = workload && apiObjectOf(workload)?.node;
    return node
      ? newToken('text', 'the label of a workload', { from: 'name', scope: node.scope!, id: node.id }).text
      : usual;
  }
}
