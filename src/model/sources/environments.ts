import { relative } from 'node:path';
import { isKept } from '../engines';
import { folderOf, isInPlainFile, mayNeverMeet } from './folders';
import { groupBy, pushTo } from '../collections/multimap';
import { compareTexts, Pair } from '../collections/pair';
import { Origin } from '../manifest';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { Managed } from '../views/managed';

/**
 * Two models to compare. In every environment but the first, only findings about its `copies` count. Its other objects
 * are there as context.
 */
export interface Environment extends Pair<Model> {
  readonly copies?: ReadonlySet<Origin>;
}

type Side = keyof Pair;
const SIDES: readonly Side[] = ['before', 'after'];

/** One object in one environment, and the folder that stands for that environment. */
interface Match extends Partial<Pair> {
  readonly folder: string;
}

/**
 * Separates objects that are declared more than once into environments. A model keeps one object for each identity, but
 * several folders or units may declare it. Checking only the first copy would miss a fault in another, or miss that one
 * environment has lost its copy. So each copy gets a model with the other objects of its folder, and is paired with its
 * counterpart in the other revision.
 *
 * @param roots the folders that the two revisions were read from
 */
export function environmentsOf(models: Pair<Model>, roots: Pair<string> = { before: '', after: '' }): Environment[] {
  const repeated = new Set(SIDES.flatMap((side) => [...models[side].index.repeats.keys()].map(({ key }) => key)));
  if (!repeated.size) {
    return [models];
  }
  const placeOf = (object: ModelObject, side: Side): string =>
    isInPlainFile(object) ? relative(roots[side], folderOf(object)).replaceAll('\\', '/') : folderOf(object);

  const main: Match[] = [];
  const others = new Map<string, Match[]>();
  for (const key of [...repeated].sort()) {
    const [was, is] = SIDES.map((side) => copiesByFolder(models[side], key, (object) => placeOf(object, side)));
    const [first, ...rest] = withoutCommonTail(matchCopies(was, is));
    main.push(first);
    for (const match of rest) {
      pushTo(others, match.folder, match);
    }
  }

  const singles = (side: Side): ModelObject[] => models[side].objects.filter(({ key }) => !repeated.has(key));
  const modelOf = (side: Side, objects: readonly (ModelObject | undefined)[]): Model =>
    new Model([...new Set(objects.filter((object) => object !== undefined))], {
      ...models[side].options,
      catalog: models[side].catalog,
    });
  const environmentOf = (matches: readonly Match[]): Pair<Model> => ({
    before: modelOf(
      'before',
      matches.map(({ before }) => before),
    ),
    after: modelOf(
      'after',
      matches.map(({ after }) => after),
    ),
  });

  const byKey = new Map<string, Match>();
  for (const side of SIDES) {
    for (const object of singles(side)) {
      byKey.set(object.key, { folder: placeOf(object, side), ...byKey.get(object.key), [side]: object });
    }
  }
  const everything = [...byKey.values(), ...main];
  const below = new Map<string, Match[]>();
  for (const match of everything) {
    for (const folder of selfAndAncestors(match.folder)) {
      if (others.has(folder)) {
        pushTo(below, folder, match);
      }
    }
  }
  const guards = everything.filter(({ before }) => before?.group === 'admissionregistration.k8s.io');

  return [
    environmentOf(everything),
    ...[...others].map(([folder, matches]) => {
      const own = new Set(matches.map(keyOfMatch));
      const neighbours = [...(below.get(folder) ?? []), ...guards].filter((match) => !own.has(keyOfMatch(match)));
      const copies = new Set(matches.flatMap((match) => SIDES.flatMap((side) => match[side]?.origin ?? [])));
      return { ...environmentOf([...matches, ...neighbours]), copies };
    }),
  ];
}

function keyOfMatch({ before, after }: Match): string | undefined {
  return (before ?? after)?.key;
}

function selfAndAncestors(folder: string): string[] {
  const steps = folder.split('/');
  return steps.map((_, depth) => steps.slice(0, depth + 1).join('/'));
}

/**
 * One copy for each folder, in folder order. If a folder has several, the cluster may have any of them, so this picks
 * the one whose removal does the most harm.
 */
function copiesByFolder(model: Model, key: string, placeOf: (object: ModelObject) => string): Map<string, ModelObject> {
  const first = model.index.get(key);
  const copies = first?.declared ? [first, ...(model.index.repeats.get(first) ?? [])] : [];
  const safetyOf = (object: ModelObject): number =>
    Number(object.role === 'managed' && !new Managed(object, model.index).deletion.destroys) * 2 +
    Number(isKept(object, 'prune'));
  const riskiest = (rivals: ModelObject[]): ModelObject =>
    rivals.length === 1
      ? rivals[0]
      : rivals
          .map((object) => ({ object, safety: safetyOf(object), text: JSON.stringify(object.manifest) }))
          .sort(
            (left, right) =>
              left.safety - right.safety || left.text.length - right.text.length || compareTexts(left.text, right.text),
          )[0].object;
  return new Map(
    [...groupBy(copies, placeOf)]
      .sort(([left], [right]) => compareTexts(left, right))
      .map(([folder, rivals]) => [folder, riskiest(rivals)]),
  );
}

/** Pairs copies by folder, and those left over as moved. The copies that both revisions have come first. */
function matchCopies(was: ReadonlyMap<string, ModelObject>, is: ReadonlyMap<string, ModelObject>): Match[] {
  const stayed = [...was]
    .filter(([folder]) => is.has(folder))
    .map(([folder, before]) => ({ folder, before, after: is.get(folder) }));
  const arrived = [...is].filter(([folder]) => !was.has(folder));
  const left = [...was]
    .filter(([folder]) => !is.has(folder))
    .flatMap(([folder, before]): Match[] => {
      const after = arrived.shift()?.[1];
      // Several teams' folders may each repeat one Namespace or config. It stays for as long as one of them does.
      const isShared =
        !after &&
        before.role !== 'managed' &&
        before.role !== 'composite' &&
        stayed.some((other) => !mayNeverMeet(before, other.before));
      return isShared ? [] : [{ folder, before, after }];
    });
  return [...stayed, ...left, ...arrived.map(([folder, after]) => ({ folder, after }))];
}

/** Copies in `dev/network` and `prod/network` belong to the environments `dev` and `prod`. */
function withoutCommonTail(matches: readonly Match[]): Match[] {
  const paths = matches.map(({ folder }) => folder.split('/'));
  while (paths.length > 1 && paths.every((steps) => steps.length > 1 && steps.at(-1) === paths[0].at(-1))) {
    paths.forEach((steps) => steps.pop());
  }
  return matches.map((match, position) => ({ ...match, folder: paths[position].join('/') }));
}
