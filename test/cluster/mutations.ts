// Small mistakes, and harmless edits, made to a manifest's spec.

/** Gives a whole number below the limit. The same seed gives the same numbers. */
export function seeded(seed: number) {
  let state = seed;
  return (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

type Place = { parent: any; key: string; path: string };

function placesIn(parent, path: string): Place[] {
  return Object.entries(parent ?? {}).flatMap(([key, value]) => [
    { parent, key, path: `${path}.${key}` },
    ...(typeof value === 'object' ? placesIn(value, `${path}.${key}`) : []),
  ]);
}

const remove = ({ parent, key }: Place) => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]);
const replace =
  (change: (value: any) => unknown) =>
  ({ parent, key }: Place) =>
    (parent[key] = change(parent[key]));

const MUTATIONS: Record<string, (place: Place) => unknown> = {
  'remove': remove,
  'misspell': (place) => {
    if (!Array.isArray(place.parent)) {
      place.parent[`${place.key}x`] = place.parent[place.key];
    }
    remove(place);
  },
  'empty': replace(() => null),
  'change the text of': replace((value) => (typeof value === 'object' ? 'text' : `${value}x`)),
  'make a number of': replace(() => 7),
  'make a boolean of': replace(() => true),
  'wrap or unwrap': replace((value) => (Array.isArray(value) ? (value[0] ?? {}) : [value])),
  'repeat': replace((value) => (Array.isArray(value) ? [...value, ...value] : { name: value })),
};

export function mutate(manifest, random: (limit: number) => number) {
  const mutant = structuredClone(manifest);
  const places = placesIn(mutant.spec, 'spec');
  const place = places[random(places.length)];
  const [name, mutation] = Object.entries(MUTATIONS)[random(Object.keys(MUTATIONS).length)];
  mutation(place);
  return { manifest: mutant, edit: `${name} ${place.path}` };
}
