import { resolvesAlways } from '../children';
import { differingFields, leavesOf } from './field-changes';
import { providerOf } from '../../catalog/groups';
import { Refusal } from '../../catalog/lore/cloud-lore';
import { loreOf } from '../../catalog/lore/kind-lore';
import { Pair } from '../../model/collections/pair';
import { accountOf } from '../../model/identity/external-identity';
import { FieldPath, hasPlaceholder, isFields, scalarText } from '../../model/manifest';
import { givenAt, isBlank, referencesAt, stepsOf, Written, writtenAt } from '../../model/parameters/parameter-paths';
import { canonicalText, compareSpellings } from '../../model/parameters/spelling';
import { Managed } from '../../model/views/managed';

/**
 * Why a change is not applied, or may not be. `changed`: one stated value became another, which is always refused.
 * `added`: it is refused unless the external resource has the value already. `sometimes`: it depends on the values or
 * on the setup. `lowered`: the number can only grow. `ignored`: the provider drops the change without a word.
 */
export type Verdict = 'changed' | 'added' | 'sometimes' | 'lowered' | 'ignored';

export interface RefusedChange {
  /** Dotted, from below forProvider. */
  readonly field: string;
  readonly path: FieldPath;
  readonly verdict: Verdict;
  /** The parameter that would let the provider make the change. */
  readonly allowedBy?: string;
}

const REFUSED_SOMETIMES: readonly Refusal[] = ['conditional', 'configured', 'set', 'secret'];

/** The edits of a managed resource's parameters that its provider cannot make in place. */
export function refusedChanges(pair: Pair<Managed>): RefusedChange[] {
  const { object } = pair.after;
  const { replaceOnly = {}, rotation } = loreOf(object);
  const mayDiffer = mayDifferIn(pair);
  const refusedIn = (field: string, refusal: Refusal, allowedBy?: string): RefusedChange[] => {
    const verdict = verdictOn(pair, field, refusal);
    const [place] = [...writtenAt(object, field), ...referencesAt(pair.after.references, field)];
    return verdict ? [{ field, verdict, allowedBy, path: place?.path ?? ['spec', 'forProvider'] }] : [];
  };
  if (!rotation && !Object.keys(replaceOnly).some(mayDiffer)) {
    return [];
  }
  const unrotated = rotation && !writtenAt(object, rotation.parameter).length ? rotation.fields : [];
  return [
    ...Object.keys(replaceOnly)
      .filter(mayDiffer)
      .flatMap((field) => refusedIn(field, replaceOnly[field])),
    ...unrotated.filter(mayDiffer).flatMap((field) => refusedIn(field, 'conditional', rotation?.parameter)),
  ];
}

/** Rules out, cheaply, the fields that were not edited. An edited reference rules out none, as its name may differ. */
function mayDifferIn({ before, after }: Pair<Managed>): (field: string) => boolean {
  const changed = differingFields(before.forProvider, after.forProvider);
  const affectsAny =
    before.object.spec.initProvider ||
    after.object.spec.initProvider ||
    changed.some((field) => /(Refs?|Selector)$/.test(field));
  return affectsAny ? () => true : (field) => changed.includes(stepsOf(field)[0]);
}

function verdictOn(pair: Pair<Managed>, field: string, refusal: Refusal): Verdict | undefined {
  const was = givenAt(pair.before.object, field);
  if (refusal === 'count') {
    return entriesIn(was) === entriesIn(givenAt(pair.after.object, field)) ? undefined : 'sometimes';
  }
  // An edit of initProvider is never applied, and a field that is left out keeps the value that the provider saved.
  const is = writtenAt(pair.after.object, field).filter(({ value }) => !isBlank(value));
  const verdict = is.length ? verdictOnValues(was, is, refusal) : verdictOnReferences(pair, field, was.length > 0);
  // A value that replaces a reference is most likely the one that the reference resolved to.
  if (!verdict || (verdict === 'added' && !was.length && referencesAt(pair.before.references, field).length)) {
    return undefined;
  }
  if (verdict === 'added' && spellsOutAccount(pair.before, field, is)) {
    return undefined;
  }
  if (refusal === 'ignored') {
    return 'ignored';
  }
  if (refusal === 'shrink') {
    return Number(scalarText(is[0]?.value)) < Number(scalarText(was[0]?.value)) ? 'lowered' : undefined;
  }
  // The catalogue does not say which fields of such a block are the ones that cannot change.
  const isBlock = refusal !== 'always' && is.some(({ value }) => [value].flat().some(isFields));
  return isBlock || REFUSED_SOMETIMES.includes(refusal) ? 'sometimes' : verdict;
}

/** Whether the new value is the project that the resource had from its provider config all along. */
function spellsOutAccount({ object, config }: Managed, field: string, added: readonly Written[]): boolean {
  return field === providerOf(object.group)?.accountParameter && accountOf(config) === `account ${added[0]?.value}`;
}

function entriesIn(blocks: readonly Written[]): number {
  return blocks.flatMap(({ value }) => value).length;
}

function verdictOnValues(was: readonly Written[], is: readonly Written[], refusal: Refusal): Verdict | undefined {
  const stated = was.filter(({ value }) => !isBlank(value));
  const [old, current] = [textsOf(stated, refusal), textsOf(is, refusal)];
  const [gone, come] = [without(old, current), without(current, old)];
  if ([...gone, ...come].some(hasPlaceholder) || (!gone.length && !come.length)) {
    return undefined;
  }
  if (is.length !== stated.length && (!gone.length || !come.length)) {
    return come.length ? 'added' : undefined;
  }
  if (gone.length !== come.length) {
    return 'changed';
  }
  const likenesses = gone.map((text) => come.map((other) => compareSpellings(text, other, refusal)));
  if (likenesses.every((each) => each.includes('same'))) {
    return undefined;
  }
  return likenesses.some((each) => each.every((likeness) => likeness === 'different')) ? 'changed' : 'sometimes';
}

/** The scalars in some values. Order and repetition in a list do not count, since most lists are sets to the provider. */
function textsOf(written: readonly Written[], refusal: Refusal): string[] {
  return written
    .flatMap(({ value }) => (Array.isArray(value) ? [...new Set(value)] : value))
    .flatMap((value) => (typeof value === 'object' ? leavesOf(value) : String(value)))
    .map((text) => (hasPlaceholder(text) ? text : canonicalText(text, refusal)));
}

function without(texts: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of others) {
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return texts.filter((text) => {
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left <= 0;
  });
}

/** The provider resolves a reference only once, unless its policy is `resolve: Always`. */
function verdictOnReferences({ before, after }: Pair<Managed>, field: string, hadValue: boolean): Verdict | undefined {
  const was = referencesAt(before.references, field);
  const is = referencesAt(after.references, field).filter(({ path }) => path[1] === 'forProvider');
  if (!is.length || hadValue) {
    return undefined;
  }
  if (!was.length) {
    return 'added';
  }
  const [old, current] = [was, is].map((references) =>
    references.flatMap(({ body }) => leavesOf([body.name, body.matchLabels])).sort(),
  );
  return is.some(resolvesAlways) && String(old) !== String(current) ? 'sometimes' : undefined;
}
