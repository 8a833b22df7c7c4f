import {
  ACTIONS,
  ALL_ACTIONS,
  allows,
  formatActions,
  isAcceptedSet,
  isReleasedAction,
  nearestAcceptedSet,
  sameActions,
} from '../../model/views/policies';
import { oneLineError } from '../../synth/mistake';
import { checkOptionNames } from '../misuse';

/** An entry of `spec.managementPolicies`: something the provider may do to the external resource. */
export enum ManagementAction {
  /** Read the external resource. */
  OBSERVE = 'Observe',
  /** Create it if it does not exist. */
  CREATE = 'Create',
  /** Change it to match the spec. */
  UPDATE = 'Update',
  /** Delete it when the managed resource is deleted. */
  DELETE = 'Delete',
  /** Copy observed values, and an id that the cloud assigned, into the managed resource. */
  LATE_INITIALIZE = 'LateInitialize',
  /** All of the actions. It cannot be listed together with another action. */
  ALL = '*',
}

/** Whether the provider may, or must, create the external resource. */
export enum CreatePermission {
  /** Create it, or adopt it if it exists. */
  ALLOWED = 'Allowed',
  /** Never create it. */
  FORBIDDEN = 'Forbidden',
  /** Create it, and never adopt one that exists. The same as `mustCreate`. */
  REQUIRED = 'Required',
}

/** The field `spec.deletionPolicy`, which only a legacy resource has. */
export enum DeletionPolicy {
  /** Delete the external resource with the managed resource. */
  DELETE = 'Delete',
  /** Keep the external resource. */
  ORPHAN = 'Orphan',
}

/** Modifiers of a management policy. They change the actions, and are never written as actions themselves. */
export interface ManagementPolicyOptions {
  /**
   * Refuse to adopt an external resource that already exists. `Guardrails` enforce this, and synth fails without them.
   * @default false
   */
  readonly mustCreate?: boolean;

  /**
   * Keep the external resource when the managed resource is deleted.
   * @default false
   */
  readonly orphan?: boolean;

  /**
   * Add or drop LateInitialize. Without it, an id that the cloud assigns is never saved.
   * @default - as the actions say
   */
  readonly lateInitialize?: boolean;

  /**
   * Allow a list of actions that crossplane-runtime rejects by default. Set this only if your provider accepts it.
   *
   * @default false
   */
  readonly acceptedByProvider?: boolean;
}

/** A management policy, given as one permission for each action. Observing is always allowed. */
export interface ManagementPermissions {
  /**
   * Whether the provider may, or must, create the external resource.
   * @default CreatePermission.FORBIDDEN
   */
  readonly create?: CreatePermission;

  /**
   * Whether it may change the external resource.
   * @default false
   */
  readonly update?: boolean;

  /**
   * Whether it may delete the external resource.
   * @default false
   */
  readonly delete?: boolean;

  /**
   * Whether it may copy observed values into the managed resource.
   * @default - true if it may create, because an id that the cloud assigns is saved this way
   */
  readonly lateInitialize?: boolean;
}

/** What `fromDeletionPolicy` was given. */
interface LegacyFields {
  readonly deletionPolicy: DeletionPolicy;
  readonly hasActions: boolean;
}

const OPTION_NAMES = ['mustCreate', 'orphan', 'lateInitialize', 'acceptedByProvider'];
const PERMISSION_NAMES = ['create', 'update', 'delete', 'lateInitialize'];

/**
 * What a provider may do to an external resource.
 *
 * The methods throw if the result is a list of actions that providers do not accept.
 *
 * @example
 * // Create a new external resource, and keep it when the managed resource is deleted.
 * ManagementPolicy.full({ mustCreate: true, orphan: true });
 *
 * // Only read an external resource that something else manages.
 * ManagementPolicy.observeOnly();
 */
export class ManagementPolicy {
  /** Allows every action, except those that the options remove. */
  public static full(options: ManagementPolicyOptions = {}): ManagementPolicy {
    return new ManagementPolicy([ManagementAction.ALL], options);
  }

  /** Read an existing external resource, and never change or delete it. */
  public static observeOnly(): ManagementPolicy {
    return new ManagementPolicy([ManagementAction.OBSERVE], {});
  }

  /** Do nothing. A paused resource cannot finish deleting. */
  public static paused(): ManagementPolicy {
    return new ManagementPolicy([], {});
  }

  /** Allows the listed actions, as changed by the options. */
  public static fromActions(actions: ManagementAction[], options: ManagementPolicyOptions = {}): ManagementPolicy {
    return new ManagementPolicy(actions, options);
  }

  /**
   * For a legacy resource, writes `spec.deletionPolicy` as it is given, beside the actions if there are any.
   *
   * Use it to keep a manifest as it is. In new code, `full({ orphan: true })` works in both API generations.
   */
  public static fromDeletionPolicy(deletionPolicy: DeletionPolicy, actions?: ManagementAction[]): ManagementPolicy {
    if (!Object.values(DeletionPolicy).includes(deletionPolicy)) {
      throw invalid(`deletionPolicy is ${JSON.stringify(deletionPolicy)}: use DeletionPolicy.DELETE or ORPHAN`);
    }
    return new ManagementPolicy(
      actions ?? [ManagementAction.ALL],
      {},
      { deletionPolicy, hasActions: Boolean(actions) },
    );
  }

  /** Allows the actions that `permissions` switches on, as changed by the options. */
  public static fromPermissions(
    permissions: ManagementPermissions,
    options: ManagementPolicyOptions = {},
  ): ManagementPolicy {
    checkOptionNames('ManagementPermissions', permissions, PERMISSION_NAMES);
    checkBooleans(permissions, PERMISSION_NAMES.slice(1));
    const create = permissions.create ?? CreatePermission.FORBIDDEN;
    if (!Object.values(CreatePermission).includes(create)) {
      throw invalid(`create is ${JSON.stringify(create)}: use CreatePermission.ALLOWED, FORBIDDEN or REQUIRED`);
    }
    const required = create === CreatePermission.REQUIRED;
    if (required && options.mustCreate === false) {
      throw invalid('create is required but mustCreate is false: drop one of them');
    }
    if (permissions.lateInitialize === false && options.lateInitialize) {
      throw invalid('lateInitialize is both false and true: drop one of them');
    }

    const creates = create !== CreatePermission.FORBIDDEN;
    const actions = [ManagementAction.OBSERVE];
    if (creates) {
      actions.push(ManagementAction.CREATE);
    }
    if (permissions.update) {
      actions.push(ManagementAction.UPDATE);
    }
    if (permissions.delete) {
      actions.push(ManagementAction.DELETE);
    }
    if (permissions.lateInitialize ?? options.lateInitialize ?? creates) {
      actions.push(ManagementAction.LATE_INITIALIZE);
    }
    return new ManagementPolicy(actions, { ...options, mustCreate: required || options.mustCreate });
  }

  /** Whether adopting an existing external resource is refused. */
  public readonly mustCreate: boolean;

  /** Whether `orphan` was asked for. Any policy without Delete keeps the external resource. */
  public readonly orphan: boolean;

  /** @internal */
  public readonly _actions: readonly string[];

  /**
   * Whether these actions need `acceptedByProvider`, because crossplane-runtime rejects them by default.
   *
   * @internal
   */
  public readonly _needsOverride: boolean;

  /**
   * The actions in the order in which they were given, if no option has changed them.
   * @internal
   */
  public readonly _actionsAsGiven?: readonly string[];

  /** @internal */
  public readonly _legacy?: LegacyFields;

  private constructor(actions: readonly string[], options: ManagementPolicyOptions, legacy?: LegacyFields) {
    checkOptionNames('ManagementPolicy', options, OPTION_NAMES);
    checkBooleans(options, OPTION_NAMES);
    checkActions(actions);
    checkContradictions(actions, options);
    this._actions = applyOptions(actions, options);
    this._needsOverride = !isAcceptedSet(this._actions);
    if (this._needsOverride && !options.acceptedByProvider) {
      throw invalid(
        `providers reject ${formatActions(this._actions)}, so the resource would never sync or finish deleting: ` +
          `the nearest valid set is ${formatActions(nearestAcceptedSet(this._actions))}; ` +
          'if your provider does accept this one, set acceptedByProvider',
      );
    }
    this.mustCreate = options.mustCreate ?? false;
    const isOrphanedByField = legacy?.deletionPolicy === DeletionPolicy.ORPHAN && !actions.includes('Delete');
    this.orphan = options.orphan ?? isOrphanedByField;
    this._actionsAsGiven = sameActions(actions, this._actions) ? [...actions] : undefined;
    this._legacy = legacy;
  }

  /** The list that is written to `spec.managementPolicies`. */
  public get actions(): ManagementAction[] {
    return [...this._actions] as ManagementAction[];
  }
}

function invalid(problem: string): Error {
  return oneLineError(`invalid management policy: ${problem}`);
}

/** The string `'false'`, as read from the environment, must not grant Delete. */
function checkBooleans(options: object, names: readonly string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (names.includes(name) && value !== undefined && typeof value !== 'boolean') {
      throw invalid(`${name} is ${JSON.stringify(value)}: use true or false`);
    }
  }
}

function checkActions(actions: readonly string[]): void {
  if (!Array.isArray(actions)) {
    throw invalid(`the actions are ${JSON.stringify(actions)}: pass a list of ManagementAction`);
  }
  for (const action of actions) {
    if (isReleasedAction(action)) {
      continue;
    }
    throw invalid(
      `no released provider has the action ${JSON.stringify(action)}, so the API server would refuse it: ` +
        'use ManagementAction, and pass mustCreate and orphan as options',
    );
  }
}

function checkContradictions(actions: readonly string[], options: ManagementPolicyOptions): void {
  const contradiction = (option: string, fix: string): Error =>
    invalid(`${option} contradicts ${formatActions(actions)}: ${fix}`);
  if (options.mustCreate && !allows(actions, 'Create')) {
    throw contradiction('mustCreate', 'allow Create, or drop mustCreate');
  }
  if (options.orphan && actions.includes('Delete')) {
    throw contradiction(
      'orphan',
      'the listed Delete would destroy the external resource, so drop Delete, or drop orphan',
    );
  }
  if (options.lateInitialize === false && actions.includes('LateInitialize')) {
    throw contradiction('lateInitialize: false', 'drop LateInitialize, or drop the option');
  }
  if (options.lateInitialize && actions.length === 0) {
    throw contradiction('lateInitialize', 'an empty list pauses the resource, so drop the option');
  }
}

/** The actions after the options, without repeats and in a fixed order. */
function applyOptions(actions: readonly string[], options: ManagementPolicyOptions): string[] {
  const dropped = [options.orphan && 'Delete', options.lateInitialize === false && 'LateInitialize'].filter(Boolean);
  const named = ACTIONS.filter((action) => actions.includes(action));
  if (!actions.includes(ALL_ACTIONS)) {
    return ACTIONS.filter(
      (action) => named.includes(action) || (action === 'LateInitialize' && options.lateInitialize),
    );
  }
  if (dropped.length === 0) {
    return [ALL_ACTIONS, ...named];
  }
  const remaining = ACTIONS.filter((action) => !dropped.includes(action));
  if (named.length === 0) {
    return remaining;
  }
  throw invalid(
    `"*" must stand alone, but the list is ${formatActions(actions)}: ` +
      `the nearest valid set is ${formatActions(remaining)}`,
  );
}
