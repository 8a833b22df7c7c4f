import { accountOf, externalIdentityOf, isGlobal } from './external-identity';
import { providerOf, typeOf } from '../../catalog/groups';
import { groupBy, pushTo } from '../collections/multimap';
import { FieldPath, hasPlaceholder, scalarText } from '../manifest';
import { Model } from '../model';
import { comparedValues, placeOf } from './parameter-key';
import { MatchingRival, PointingRival, Rival } from '../../catalog/lore/cloud-lore';
import { CLOUD_PLACE_PARAMETERS } from '../../catalog/lore/conventions';
import { kindAt, loreOf } from '../../catalog/lore/kind-lore';
import { ProviderLore } from '../../catalog/lore/lore';
import { givenAt, isBlank, referencesAt, writtenAt } from '../parameters/parameter-paths';
import { parameterText, parameterTexts } from '../parameters/parameter-text';
import { isShadowed, resolvedTargets } from '../parameters/parameters';
import { Managed } from '../views/managed';

/** A conflict between kinds: a resource (the owner), and the resources of another kind that write to one of its settings. */
export interface Rivalry {
  readonly rival: Rival;
  readonly owner: Managed;
  readonly others: readonly Managed[];
  /** The owner's field that the others write to. It is missing if they compete for the whole resource. */
  readonly field?: { readonly name: string; readonly path: FieldPath };
  /** Whether the only evidence is that the others give an id that ends in the owner's name. */
  readonly guessed: boolean;
}

const rivalriesByModel = new WeakMap<Model, Rivalry[]>();

/** The rivalries among the resources that can write. They are worked out once, however many rules ask. */
export function rivalriesIn(model: Model): readonly Rivalry[] {
  let rivalries = rivalriesByModel.get(model);
  if (!rivalries) {
    rivalriesByModel.set(model, (rivalries = [...findRivalries(model)]));
  }
  return rivalries;
}

function* findRivalries(model: Model): Iterable<Rivalry> {
  const byType = new Map<string, Managed[]>();
  for (const resources of groupBy(model.resources, ({ object }) => object.facts).values()) {
    const type = typeOf(resources[0].object);
    byType.set(type, (byType.get(type) ?? []).concat(resources));
  }
  const active = (resources: readonly Managed[]): Managed[] =>
    resources.filter((resource) => resource.writes && !resource.paused && resource.config);

  for (const owners of byType.values()) {
    const { object } = owners[0];
    for (const rival of loreOf(object).rivals ?? []) {
      const others = byType.get(typeOf(kindAt(providerOf(object.group) as ProviderLore, rival.other)));
      if (others) {
        yield* 'on' in rival
          ? matching(model, rival, active(owners), active(others))
          : pointing(model, rival, active(owners), active(others));
      }
    }
  }
}

/** Finds the resources that refer to an owner, by a reference or by its name or id. */
function* pointing(model: Model, rival: PointingRival, owners: Managed[], others: Managed[]): Iterable<Rivalry> {
  const byTarget = new Map<unknown, Managed[]>();
  const byName = new Map<unknown, Managed[]>();
  const byIdEnding = new Map<unknown, Managed[]>();
  for (const other of others) {
    const references = referencesAt(other.references, rival.join).filter((reference) => !isShadowed(reference));
    for (const target of new Set(references.flatMap(resolvedTargets))) {
      pushTo(byTarget, target, other);
    }
    for (const id of givenAt(other.object, rival.join).flatMap(({ value }) => scalarText(value) ?? [])) {
      pushTo(byName, id, other);
      pushTo(byIdEnding, /[/:]([^/:]+)$/.exec(id)?.[1], other);
    }
  }

  for (const owner of owners) {
    const [field] = rival.fields.flatMap((name) =>
      writtenAt(owner.object, name)
        .filter(({ value }) => value !== false && !isBlank(value))
        .map(({ path }) => ({ name, path })),
    );
    if (!field) {
      continue;
    }
    const { name } = externalIdentityOf(model, owner);
    const near = (index: Map<unknown, Managed[]>): Managed[] =>
      name === undefined ? [] : (index.get(name) ?? []).filter((other) => isInSamePlace(model, owner, other));
    const certain = [...(byTarget.get(owner.object) ?? []), ...near(byName)];
    const found = certain.length
      ? certain
      : near(byIdEnding).filter((other) => !namesOtherParent(owner, other, rival.join));
    if (found.length) {
      yield { rival, owner, others: found, field, guessed: !certain.length };
    }
  }
}

/** Whether the id that `other` gives lacks the owner's parent, as `service/CLUSTER/web` does for another cluster. */
function namesOtherParent({ object }: Managed, other: Managed, join: string): boolean {
  const stepsIn = (value: unknown): string[] => String(value).toLowerCase().split(/[/:]/);
  const ids = givenAt(other.object, join).map(({ value }) => value);
  const parents = (loreOf(object).identity?.withName ?? [])
    .filter((field) => !CLOUD_PLACE_PARAMETERS.includes(field))
    .flatMap((field) => givenAt(object, field).map(({ value }) => value));
  const steps = ids.flatMap(stepsIn);
  return (
    ![...ids, ...parents].some(hasPlaceholder) &&
    parents.some((parent) => !steps.includes(stepsIn(parent).at(-1) ?? ''))
  );
}

function isInSamePlace(model: Model, owner: Managed, other: Managed): boolean {
  const agreesIn = (field: string): boolean => {
    const [left, right] = [owner, other].map((resource) => parameterText(model, resource, field, [])?.toLowerCase());
    return left === undefined || right === undefined || left === right;
  };
  const isSameAccount = accountOf(owner.config) === accountOf(other.config);
  return isGlobal(owner) || (isSameAccount && CLOUD_PLACE_PARAMETERS.every(agreesIn));
}

/** Finds the resources that have the same values as an owner in the fields that the two kinds share. */
function* matching(model: Model, rival: MatchingRival, owners: Managed[], others: Managed[]): Iterable<Rivalry> {
  const [ownFields, otherFields] = [0, 1].map((side) => rival.on.map((pair) => pair[side]));
  const byKey = new Map<string, Managed[]>();
  for (const other of others) {
    for (const key of keysOf(model, other, otherFields)) {
      pushTo(byKey, key, other);
    }
  }
  for (const owner of owners) {
    const found = keysOf(model, owner, ownFields).flatMap((key) => byKey.get(key) ?? []);
    if (found.length) {
      yield { rival, owner, others: [...new Set(found)], guessed: false };
    }
  }
}

/** The texts on which two resources are matched. If there is only one field and it is a list, each entry gives one. */
function keysOf(model: Model, resource: Managed, fields: readonly string[]): string[] {
  const values = comparedValues(model, resource, fields);
  const needs = loreOf(resource.object).identity?.needs ?? [];
  if (!values || fields.some((field, position) => values[position] === undefined && needs.includes(field))) {
    return [];
  }
  const entries = fields.length === 1 ? parameterTexts(model, resource, fields[0], fields) : [];
  const rows = entries.length > 1 ? entries.map((entry) => [entry]) : [values];
  return rows.map((row) => JSON.stringify([placeOf(resource, fields, row), row]));
}
