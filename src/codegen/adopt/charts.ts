import { basename, dirname } from 'node:path';
import { writerOf } from './constructs/references';
import { groupBy } from '../../model/collections/multimap';
import { components } from '../../model/collections/traversal';
import { Edge, EdgeKind } from '../../model/edges';
import { textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { scopeOf } from '../../model/scope';
import { NameSpace, wordsOf } from '../names';

/** The objects of one chart, each after those that it names unless they name each other. */
export interface ChartPlan {
  readonly id: string;
  readonly namespace?: string;
  readonly objects: readonly ModelObject[];
}

const CLUSTER_CHART = 'cluster';
const MAX_ID_LENGTH = 63;
/** The edges for which code names the other object. */
const NAMING_EDGES: readonly EdgeKind[] = ['config', 'credentials', 'secret', 'runtime-config'];

/**
 * A chart for each namespace, and for the objects without one, a chart for each file. Each comes after the charts that
 * it needs, unless they need each other.
 *
 * @param isFromCluster whether an object's file says nothing about it
 */
export function planCharts(model: Model, isFromCluster: (object: ModelObject) => boolean): ChartPlan[] {
  const all = model.objects.flatMap((object) => [object, ...(model.index.repeats.get(object) ?? [])]);
  const needs = namedObjects(model);
  const ordered = inOrder(all, needs);

  const fileOf = (object: ModelObject): string => (isFromCluster(object) ? '' : (object.origin.file ?? ''));
  const byFile = groupBy(all, (object) => (namespaceOf(object) === undefined ? fileOf(object) : undefined));
  const keyOf = (object: ModelObject): string => {
    const namespace = namespaceOf(object);
    if (namespace !== undefined) {
      return `namespace/${namespace}`;
    }
    // Where each object has a file of its own, the folder is what groups them.
    const file = fileOf(object);
    const isAlone = byFile.size > 1 && byFile.get(file)!.length === 1;
    return `place/${isAlone ? dirname(file) : file}`;
  };
  const groups = groupBy(ordered, keyOf);
  const firstOf = (object: ModelObject): ModelObject => groups.get(keyOf(object))![0];
  const firsts = [...groups.values()].map(([first]) => first);

  const ids = new NameSpace();
  const idOf = new Map<ModelObject, string>();
  for (const first of [...firsts].sort((a, b) => Number(!namespaceOf(a)) - Number(!namespaceOf(b)))) {
    const name =
      namespaceOf(first) ?? basename(keyOf(first).slice('place/'.length)).replace(/(\.k8s)?\.(ya?ml|json)$/i, '');
    const slug = slugOf(name.replace(/^<.*>$/, '')) || CLUSTER_CHART;
    const isNameOfNamespace = !namespaceOf(first) && groups.has(`namespace/${slug}`);
    idOf.set(first, ids.claim(isNameOfNamespace ? `${slug}-${CLUSTER_CHART}` : slug, '-'));
  }
  return inOrder(firsts, (first) => groups.get(keyOf(first))!.flatMap(needs).map(firstOf)).map((first) => ({
    id: idOf.get(first)!,
    namespace: namespaceOf(first),
    objects: groups.get(keyOf(first))!,
  }));
}

/** A text in lowercase words and hyphens, fit for an id or the name of a file. */
export function slugOf(text: string): string {
  return wordsOf(text.replace(/\$\{[^}]*\}/g, ' '))
    .join('-')
    .slice(0, MAX_ID_LENGTH)
    .replace(/-$/, '');
}

/** A written namespace is dropped only if the kind is known to be cluster-scoped, and not when that is a guess. */
function namespaceOf(object: ModelObject): string | undefined {
  const { apiVersion, kind, facts, metadata } = object;
  const isCertain = facts !== undefined || scopeOf({ apiVersion, kind }, 'known') !== undefined;
  return object.namespace ?? (isCertain ? undefined : textOf(metadata.namespace));
}

/** For each object, the declared objects whose variables its code can use. */
function namedObjects(model: Model): (object: ModelObject) => ModelObject[] {
  const usageEnds = new Map(model.usages.map(({ object, of, by }) => [object, [of.target, by?.target]]));
  const named = new Map<ModelObject, ModelObject[]>();
  for (const object of model.objects) {
    const edges = model.needs(object).filter(({ kind }) => NAMING_EDGES.includes(kind));
    const references = model.managed(object)?.references.filter(({ form }) => form === 'name') ?? [];
    const targets = [
      ...edges.map(({ to }) => (to.role === 'secret' ? writerOf({ model }, to) : to)),
      ...references.flatMap((reference) => reference.targets),
      ...(usageEnds.get(object) ?? []),
    ];
    named.set(
      object,
      targets.filter((target): target is ModelObject => target?.declared === true),
    );
  }
  return (object) => named.get(object) ?? [];
}

function inOrder(
  objects: readonly ModelObject[],
  needs: (object: ModelObject) => readonly ModelObject[],
): ModelObject[] {
  const edgesOf = (from: ModelObject): Edge[] =>
    [...new Set(needs(from))].map((to) => ({ from, to, kind: 'reference', strength: 'retries' }));
  const edges = new Map(objects.map((object) => [object, edgesOf(object)]));
  // Within a cycle, the object that was reached last needs the fewest of the others.
  return components({ objects, needs: (object) => edges.get(object) ?? [] }).flatMap((cycle) => cycle.reverse());
}
