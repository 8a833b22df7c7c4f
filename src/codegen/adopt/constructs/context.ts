import { isMapping } from '../../../catalog/schema';
import { FieldPath, Fields, formatPath } from '../../../model/manifest';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { Code, Members } from '../code';
import { ImportedKinds } from '../imported-kinds';

/** The base class of a construct, which decides where a variable that holds it can be used. */
export type Family = 'managed' | 'config' | 'runtime-config' | 'crossplane' | 'plain';

/** How one object is defined in code. */
export interface Construct {
  readonly family: Family;
  /** The class. */
  readonly type: Code;
  /** Whether the class is the one that was generated for its kind. */
  readonly isGenerated?: boolean;
  /** The `new` expression, or a method call that stands for one. */
  readonly code: Code;
  /** Calls of its methods that follow, such as `.addJsonPatch(...)`. */
  readonly calls?: readonly Code[];
  readonly comment?: string;
}

/** An object that has been written, so that later code can use its variable. */
export interface Defined extends Construct {
  readonly object: ModelObject;
}

/** Settings of an app that change what its constructs write. */
export interface AppSettings {
  readonly providerConfigLabel: boolean;
  readonly verbatim: boolean;
  readonly legacyUsages: boolean;
}

/** What the writer of one object can see and use. */
export interface Context extends AppSettings {
  readonly object: ModelObject;
  readonly model: Model;
  readonly kinds: ImportedKinds;
  /** The construct id. */
  readonly id: string;
  readonly chartNamespace?: string;
  /** The object's construct, if that comes before this one. */
  defined(object: ModelObject | undefined): Defined | undefined;
  /** An id for a further construct in this chart. */
  claimId(wanted: string): string;
}

/**
 * Says that a construct would not write exactly the manifest, so that a more general one has to be tried. Every writer
 * keeps to this: it gives the very same object, or nothing.
 */
export class Misfit {
  /** @param path the field that the construct cannot write, if one is to blame */
  public constructor(public readonly path?: FieldPath) {}

  public get field(): string | undefined {
    return this.path && formatPath(this.path);
  }
}

export function expectFit(condition: unknown, path?: FieldPath): asserts condition {
  if (!condition) {
    throw new Misfit(path);
  }
}

/** The result, or what `otherwise` gives if there is a misfit. */
export function orElse<T, Other = undefined>(write: () => T, otherwise?: (misfit: Misfit) => Other): T | Other {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof Misfit)) {
      throw error;
    }
    return otherwise?.(error) as Other;
  }
}

/** The members that are not null. The API server drops the others from the fields of a known kind. */
export function presentIn(value: unknown, path?: FieldPath): Fields {
  expectFit(isMapping(value), path);
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null && each !== undefined));
}

/** A mapping that has no other members than these. */
export function only(value: unknown, names: readonly string[], path?: FieldPath): Fields {
  const fields = presentIn(value, path);
  const other = Object.keys(fields).find((name) => !names.includes(name));
  expectFit(other === undefined, path && [...path, other!]);
  return fields;
}

/** A text with something in it. */
export function someText(value: unknown, path?: FieldPath): string {
  expectFit(typeof value === 'string' && value !== '', path);
  return value;
}

export function isTextMap(value: unknown): value is Record<string, string> {
  return isMapping(value) && Object.values(value).every((each) => typeof each === 'string');
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === 'string');
}

/** A class and its own props. The props that every object or every managed resource has are added by the caller. */
export interface ClassUse {
  readonly type: Code;
  readonly props: Members;
}
