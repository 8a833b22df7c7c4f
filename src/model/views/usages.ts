import { splitApiVersion } from '../../catalog/groups';
import { COMPOSITE_LABEL } from '../keys';
import { Fields, fieldsOf, isFields, textOf, valueAt } from '../manifest';
import { ModelObject } from '../model-object';
import { ObjectIndex } from '../object-index';

export const USAGE_GROUP = 'protection.crossplane.io';

/** The `of` or `by` of a Usage. */
export interface UsageEnd {
  readonly body: Fields;
  readonly form: 'name' | 'selector' | 'incomplete';
  /** The namespace written in the reference or selector. */
  readonly writtenNamespace?: string;
  /** For a name: its node, declared or not. For a selector: every declared match. */
  readonly candidates: readonly ModelObject[];
  /** The one object that this end means, if that is certain. */
  readonly target?: ModelObject;
  /** Whether the end's kind is namespaced. Undefined if we do not know the kind. */
  readonly namespaced?: boolean;
}

/** A Usage, ClusterUsage or legacy Usage as Crossplane reads it. */
export class UsageLink {
  public readonly of: UsageEnd;
  public readonly by?: UsageEnd;

  constructor(
    public readonly object: ModelObject,
    index: ObjectIndex,
  ) {
    this.of = readEnd(object, fieldsOf(object.spec.of), index);
    this.by = isFields(object.spec.by) ? readEnd(object, object.spec.by, index) : undefined;
  }

  /** Whether the scopes fit. The webhook never finds a Usage whose scope differs from its target's. */
  public get scopesFit(): boolean {
    const namespaced = this.object.namespaced;
    return (this.of.namespaced ?? namespaced) === namespaced && (namespaced || this.by?.namespaced !== true);
  }

  /** Whether it really blocks the deletion of `of.target`. */
  public get blocks(): boolean {
    if (!this.of.target || !this.scopesFit) {
      return false;
    }
    if (this.by) {
      return this.by.form !== 'incomplete' && this.by.writtenNamespace === undefined;
    }
    return textOf(this.object.spec.reason) !== undefined && this.of.writtenNamespace === undefined;
  }

  /**
   * Whether it keeps blocking after it is deleted itself, until its user is gone. Without the label, it stops blocking
   * at once.
   */
  public get survivesPrune(): boolean {
    return this.by !== undefined && Boolean(this.object.label(COMPOSITE_LABEL));
  }

  /**
   * Whether the namespace guard of `Guardrails` refuses to delete this Usage's Namespace. A config's Usage of its
   * Secret is left out, because it neither protects anything for good nor can make the Namespace hang.
   */
  public get needsNamespaceGuard(): boolean {
    const isOfCredentials = this.by?.body.kind === 'ProviderConfig' && this.of.body.kind === 'Secret';
    return this.object.namespaced === true && (!this.by || (this.survivesPrune && !isOfCredentials));
  }

  /** Whether Crossplane repeats a refused delete of `of`, however old, when this Usage goes. */
  public get replaysDeletion(): boolean {
    return this.object.spec.replayDeletion === true;
  }
}

function readEnd(usage: ModelObject, body: Fields, index: ObjectIndex): UsageEnd {
  const apiVersion = textOf(body.apiVersion);
  const kind = textOf(body.kind);
  const name = textOf(valueAt(body, 'resourceRef', 'name'));
  const selector = body.resourceSelector;
  if (!apiVersion || !kind || (!name && !isFields(selector))) {
    return { body, form: 'incomplete', candidates: [] };
  }

  const { group, version } = splitApiVersion(apiVersion);
  const writtenNamespace = textOf(valueAt(name ? body.resourceRef : selector, 'namespace'));
  const namespace = usage.namespaced ? (writtenNamespace ?? usage.namespace) : undefined;
  if (name) {
    const target = index.node({ group, kind, namespace, name }, version);
    return { body, form: 'name', writtenNamespace, candidates: [target], target, namespaced: target.namespaced };
  }
  const candidates = index.selectFor(usage, { group, kind }, namespace, fieldsOf(selector));
  const lacksController = valueAt(selector, 'matchControllerRef') === true && !usage.composed;
  const target = candidates.length === 1 && !lacksController ? candidates[0] : undefined;
  return { body, form: 'selector', writtenNamespace, candidates, target, namespaced: index.scopeOf(apiVersion, kind) };
}
