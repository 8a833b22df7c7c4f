import { ACCEPTED_POLICIES_ANNOTATION, PAUSED_ANNOTATION } from '../keys';
import { hasPlaceholder, textOf } from '../manifest';
import { ModelObject } from '../model-object';
import { Action, ALL_ACTIONS, isAcceptedSet, sameActions } from './policies';
import { loreOf } from '../../catalog/lore/kind-lore';

const DEFAULT_ACTIONS: readonly string[] = [ALL_ACTIONS];

const OLD_POLICIES: ReadonlyMap<unknown, readonly Action[]> = new Map<unknown, readonly Action[]>([
  ['ObserveCreateUpdate', ['Observe', 'Create', 'Update']],
  ['ObserveDelete', ['Observe', 'Delete']],
  ['Observe', ['Observe']],
]);

/** Whether this is an early version of a kind, which has one `managementPolicy` in place of a list. */
export function hasOldPolicy(object: ModelObject): boolean {
  return loreOf(object).singlePolicy?.apiVersion === object.apiVersion;
}

/** What a managed resource's manifest lets its provider do. It depends on no other object. */
export class Management {
  /** `spec.managementPolicies` or its default. Undefined if it is not a list of plain strings. */
  public readonly actions?: readonly string[];

  constructor(public readonly object: ModelObject) {
    const written =
      (hasOldPolicy(object) ? OLD_POLICIES.get(object.spec.managementPolicy) : object.spec.managementPolicies) ??
      DEFAULT_ACTIONS;
    this.actions =
      written === DEFAULT_ACTIONS ||
      (Array.isArray(written) && written.every((action) => typeof action === 'string' && !hasPlaceholder(action)))
        ? (written as readonly string[])
        : undefined;
  }

  /**
   * Whether the provider accepts the policies: by the runtime's table, or because the user vouches for this very list.
   */
  public get policiesAccepted(): boolean {
    if (!this.actions || this.actions === DEFAULT_ACTIONS || isAcceptedSet(this.actions)) {
      return true;
    }
    const vouchedFor = this.object.annotation(ACCEPTED_POLICIES_ANNOTATION)?.split(',') ?? [];
    return sameActions(
      vouchedFor.map((action) => action.trim()),
      this.actions,
    );
  }

  public get paused(): boolean {
    return this.actions?.length === 0 || this.object.annotation(PAUSED_ANNOTATION) === 'true';
  }

  /** Namespaced kinds have no `deletionPolicy`, whatever the manifest says. */
  public get deletionPolicy(): string | undefined {
    return this.object.namespaced ? undefined : textOf(this.object.spec.deletionPolicy);
  }
}
