import { Move } from './move';
import { ReferenceFacts } from '../catalog/facts';
import { splitApiVersion } from '../catalog/groups';
import { groupBy } from '../model/collections/multimap';
import { FieldPath, Fields, fieldsOf, formatPath, listOf, textOf, valueAt } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { isShadowed, Reference, resolvedTargets } from '../model/parameters/parameters';
import { resolvedInCluster } from '../model/parameters/resolved';
import { Managed } from '../model/views/managed';
import { containsUnknown } from '../render/unknown';

type Block = Record<string, unknown>;

/**
 * Edits a copy of a resource's spec so that each reference gives the value that it gives today. A namespaced resource
 * can only refer to another namespaced one, so a reference to anything that does not move is replaced by its value.
 */
export function carryReferences(move: Move, resource: Managed, spec: Block): void {
  const blockPathOf = ({ path }: Reference): FieldPath => path.slice(1, typeof path.at(-1) === 'number' ? -2 : -1);
  const byValue = groupBy(resource.references, (reference) =>
    reference.facts ? formatPath([...blockPathOf(reference), reference.facts.valueField]) : undefined,
  );
  for (const [field, references] of byValue) {
    const block = valueAt(spec, ...blockPathOf(references[0])) as Block;
    carryField(move, resource, field, references, block);
  }
  carryObjectReferences(move, resource.object, spec);
}

function carryField(
  move: Move,
  resource: Managed,
  field: string,
  references: readonly Reference[],
  block: Block,
): void {
  const named = references.filter(({ form }) => form === 'name');
  const [first] = named.length ? named : references;
  const facts = first.facts as ReferenceFacts;
  const referenceField = facts.path.slice(facts.path.lastIndexOf('.') + 1);
  const replaceBy = (value: unknown): void => {
    block[facts.valueField] = value;
    delete block[referenceField];
    delete block[facts.selectorField];
  };
  const resolved = resolvedInCluster(resource, first);
  // A snapshot hides a value that it takes for a secret.
  const saved = containsUnknown(resolved?.value) ? undefined : resolved;
  const picked = named.length || !first.kind ? [] : (saved?.names ?? []);
  const targets = picked.length
    ? picked.map((name) => move.model.index.node({ group: '', kind: '', ...first.kind, name }))
    : (named.length ? named : references).flatMap(resolvedTargets);
  const allMove = targets.length > 0 && targets.every((target) => move.twinOf(target));

  if (isShadowed(first)) {
    if (!allMove) {
      replaceBy(block[facts.valueField]);
    }
  } else if (saved && !(allMove && stillGive(move, targets, saved.value))) {
    replaceBy(saved.value);
    const why = allMove
      ? 'no longer leads to the value that it was resolved to'
      : 'leads to something that does not move';
    move.toDo.add(`${resource.object} gets the cluster's value for ${field}, because its reference ${why}`);
  } else if (!allMove) {
    const what = first.targets.length > 1 && !named.length ? 'one of several objects' : 'something that does not move';
    move.toDo.add(
      `${resource.object} takes ${field} from ${what}, so its twin may not find the same value: ` +
        'write the value in its place, or pass --live to have that done',
    );
  } else if (!named.length && mayPickOthers(move, first, targets)) {
    // The provider saves a selector's matches in just this way.
    const names = targets.map(({ name }) => ({ name }));
    block[referenceField] = facts.many ? names : names[0];
  }
}

/** The twins are applied together, so a selector for a list could be resolved while only some of them exist. */
function mayPickOthers(
  move: Move,
  { facts, body, targets: matches }: Reference,
  targets: readonly ModelObject[],
): boolean {
  const twin = move.twinOf(targets[0]);
  const rivals = twin ? move.model.index.select(twin, move.namespace, fieldsOf(body.matchLabels)) : [];
  const isSureToMatch = matches.length === 1 && matches[0] === targets[0] && body.matchControllerRef !== true;
  return Boolean(facts?.many) || !isSureToMatch || rivals.length > 0;
}

/** A reference is resolved only once, so one that was edited later names an object that the value is not from. */
function stillGive(move: Move, targets: readonly ModelObject[], value: unknown): boolean {
  const copies = targets.map((target) => move.model.live?.copyOf(target)?.manifest);
  const text = JSON.stringify(copies);
  return copies.includes(undefined) || [value].flat().every((each) => text.includes(JSON.stringify(each)));
}

/** The `spec.references` of a resource that wraps an object name their targets in full, and default to their own kind. */
function carryObjectReferences(move: Move, object: ModelObject, spec: Block): void {
  const ends = listOf(spec.references).flatMap((entry) => [valueAt(entry, 'dependsOn'), valueAt(entry, 'patchesFrom')]);
  for (const end of ends.map(fieldsOf).filter(({ name }) => textOf(name))) {
    const type = { apiVersion: textOf(end.apiVersion) ?? object.apiVersion, kind: textOf(end.kind) ?? object.kind };
    const { group } = splitApiVersion(type.apiVersion);
    const identity = { group, kind: type.kind, namespace: textOf(end.namespace), name: String(end.name) };
    const twin = move.twinOf(move.model.index.node(identity));
    const { apiVersion, kind, name, namespace } = twin ?? { ...identity, ...type };
    Object.assign(end, { apiVersion, kind, name, ...(namespace && { namespace }) } satisfies Fields);
  }
}
