import { Category, GroupKind, Naming, PlainFacts, ReferenceFacts, RequiredParameter } from './facts';

/**
 * A stored reference: its path, its target as `Kind` (in the same group) or `Kind.group`, and the names of its sibling
 * fields where they do not follow from its own.
 */
type StoredReference = [path: string, target: string | null, exceptions?: Partial<ReferenceFacts>];

/** A kind's facts in the compact form of the files in data/. What is left out is the usual value. */
export interface StoredFacts {
  readonly plural: string;
  readonly namespaced?: true;
  /** Usually `managed`. */
  readonly category?: Category;
  readonly naming?: Naming;
  readonly references?: StoredReference[];
  readonly parameters?: readonly string[];
  readonly identifiers?: readonly string[];
  /** By version. A trailing `!` marks a parameter that initProvider does not satisfy. */
  readonly required?: Record<string, string[]>;
}

/** Makes facts compact. */
export function storeFacts(facts: PlainFacts): StoredFacts {
  const required = [...facts.requiredByVersion].filter(([, parameters]) => parameters.length > 0);
  return {
    plural: facts.plural,
    ...(facts.namespaced && { namespaced: true }),
    ...(facts.category !== 'managed' && { category: facts.category }),
    ...(facts.naming !== 'unknown' && { naming: facts.naming }),
    ...(facts.references.length > 0 && {
      references: facts.references.map((reference) => storeReference(reference, facts.group)),
    }),
    ...(facts.parameters.length > 0 && { parameters: facts.parameters }),
    ...(facts.identifierFields && { identifiers: facts.identifierFields }),
    ...(required.length > 0 && {
      required: Object.fromEntries(required.map(([version, list]) => [version, list.map(storeRequired)])),
    }),
  };
}

/** Undoes `storeFacts`. */
export function restoreFacts({ group, kind }: GroupKind, stored: StoredFacts): PlainFacts {
  return {
    group,
    kind,
    plural: stored.plural,
    namespaced: stored.namespaced ?? false,
    category: stored.category ?? 'managed',
    naming: stored.naming ?? 'unknown',
    references: (stored.references ?? []).map((reference) => restoreReference(reference, group)),
    parameters: stored.parameters ?? [],
    ...(stored.identifiers && { identifierFields: stored.identifiers }),
    requiredByVersion: new Map(
      Object.entries(stored.required ?? {}).map(([version, list]) => [version, list.map(restoreRequired)]),
    ),
  };
}

function storeRequired({ field, initProvider }: RequiredParameter): string {
  return initProvider ? field : `${field}!`;
}

function restoreRequired(stored: string): RequiredParameter {
  return { field: stored.replace(/!$/, ''), initProvider: !stored.endsWith('!') };
}

function impliedBy(path: string): ReferenceFacts {
  const stem = path.slice(path.lastIndexOf('.') + 1).replace(/Refs?$/, '');
  return { path, valueField: stem, selectorField: `${stem}Selector`, many: path.endsWith('Refs') };
}

function storeReference({ target, ...reference }: ReferenceFacts, ownGroup: string): StoredReference {
  const implied = impliedBy(reference.path);
  const exceptions = Object.entries(reference).filter(([key, value]) => implied[key as keyof ReferenceFacts] !== value);
  const stored = target ? target.kind + (target.group === ownGroup ? '' : `.${target.group}`) : null;
  return exceptions.length > 0 ? [reference.path, stored, Object.fromEntries(exceptions)] : [reference.path, stored];
}

function restoreReference([path, target, exceptions]: StoredReference, ownGroup: string): ReferenceFacts {
  const reference = { ...impliedBy(path), ...exceptions };
  if (target === null) {
    return reference;
  }
  const [kind, ...labels] = target.split('.');
  return { ...reference, target: { group: labels.join('.') || ownGroup, kind } };
}
