import { UnitSource } from './unit-source';
import { splitApiVersion } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { SourceDocument, valueAt } from '../../model/manifest';
import { environmentIn } from '../../model/sources/folders';
import { DEFAULT_CLUSTER } from '../../model/sources/unit';
import { KustomizeRecipe } from '../recipes/kustomize';

/** The objects that one cluster is given, in each revision. */
export interface Cluster {
  readonly name: string;
  readonly revisions: readonly (readonly SourceDocument[])[];
}

/**
 * Guesses the clusters of the overlays and charts that nothing declares. One whose path names an environment goes to
 * that environment. Those that share a base are alternatives, so each gets a cluster of its own.
 *
 * @param revisions the units of each revision, so that all revisions get the same answer
 */
export function guessClusters(revisions: readonly (readonly UnitSource[])[]): void {
  const isOpen = ({ unit, recipe, isClusterNamed, children }: UnitSource): boolean =>
    !unit.owner && Boolean(recipe.runsProgram) && !isClusterNamed && !children.length;
  const guessFor = ({ unit }: UnitSource): string => environmentIn(unit.name) ?? DEFAULT_CLUSTER;
  const alternatives = new Set<string>();
  for (const units of revisions) {
    const uses = units.filter(isOpen).flatMap((source) => {
      const { bases = [] } = source.recipe as Partial<KustomizeRecipe>;
      return [...bases].map((base) => ({ name: source.unit.name, key: `${guessFor(source)}\n${base}` }));
    });
    for (const users of groupBy(uses, ({ key }) => key).values()) {
      users.forEach(({ name }) => users.length > 1 && alternatives.add(name));
    }
  }
  for (const source of revisions.flat().filter(isOpen)) {
    source.unit.cluster = alternatives.has(source.unit.name) ? source.unit.name : guessFor(source);
  }
}

/**
 * Groups the objects of some revisions by cluster. A cluster that is only a guess may well be the default one, so it
 * is also given the default cluster's objects, apart from those that it has a copy of.
 */
export function clustersOf(units: readonly UnitSource[], revisions: readonly (readonly SourceDocument[])[]): Cluster[] {
  const clusterOf = ({ origin }: SourceDocument): string => origin.unit?.cluster ?? DEFAULT_CLUSTER;
  if (units.every(({ unit }) => unit.cluster === units[0].unit.cluster)) {
    return [{ name: units[0]?.unit.cluster ?? DEFAULT_CLUSTER, revisions }];
  }
  const groups = revisions.map((documents) => groupBy(documents, clusterOf));
  const documentsOf = (name: string): SourceDocument[][] => groups.map((group) => group.get(name) ?? []);
  const names = [...new Set(groups.flatMap((group) => [...group.keys()]))].sort();
  const named = new Set(units.filter(({ isClusterNamed }) => isClusterNamed).map(({ unit }) => unit.cluster));
  const guessed = new Set(names.filter((name) => name !== DEFAULT_CLUSTER && !named.has(name)));

  const shared = documentsOf(DEFAULT_CLUSTER).map((documents) =>
    documents.map((each) => ({ each, key: rawKeyOf(each) })),
  );
  const keysOf = (name: string): Set<string>[] =>
    documentsOf(name).map((documents) => new Set(documents.map(rawKeyOf)));
  // An object that went from the default cluster to a guessed one has only been placed better.
  const staying = new Set(shared.at(-1)?.map(({ key }) => key));
  const placed = new Set(
    [...(shared[0].length && shared.length > 1 ? guessed : [])].flatMap((name) => {
      const [before, after] = keysOf(name);
      return [...after].filter((key) => !before.has(key) && !staying.has(key));
    }),
  );
  return names.map((name) => {
    const own = documentsOf(name);
    if (named.has(name) && name !== DEFAULT_CLUSTER) {
      return { name, revisions: own };
    }
    const isDefault = name === DEFAULT_CLUSTER;
    const keys = isDefault || !shared.flat().length ? own.map(() => new Set<string>()) : keysOf(name);
    const copied = new Set(
      shared.flatMap((each, index) => each.map(({ key }) => key).filter((key) => keys[index].has(key))),
    );
    const isLent = (key: string): boolean => !copied.has(key) && (!placed.has(key) || Boolean(keys.at(-1)?.has(key)));
    const lent = shared.map((documents) => documents.filter(({ key }) => isLent(key)).map(({ each }) => each));
    return { name, revisions: isDefault ? lent : own.map((documents, index) => [...documents, ...lent[index]]) };
  });
}

/** An object's identity as it is written, for use before there is a model. */
export function rawKeyOf({ manifest, origin }: SourceDocument): string {
  const namespace = valueAt(manifest, 'metadata', 'namespace') ?? origin.unit?.namespace ?? '';
  return `${splitApiVersion(manifest.apiVersion).group}/${manifest.kind}/${namespace}/${valueAt(manifest, 'metadata', 'name')}`;
}
