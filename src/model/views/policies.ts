/** The named management actions, in the order we write them. */
export const ACTIONS = ['Observe', 'Create', 'Update', 'Delete', 'LateInitialize'] as const;
export type Action = (typeof ACTIONS)[number];
export const ALL_ACTIONS = '*';

const ACCEPTED_INITIALS = ['O', 'OC', 'OU', 'OD', 'OL', 'OCU', 'OCD', 'OCL', 'OUL', 'OCUD', 'OCUL', 'OCDL', 'OCUDL'];

/** The 15 sets that crossplane-runtime accepts from v1.20 on. The empty one means paused. */
export const ACCEPTED_SETS: readonly (readonly string[])[] = [
  [ALL_ACTIONS],
  [],
  ...ACCEPTED_INITIALS.map((initials) => ACTIONS.filter((action) => initials.includes(action[0]))),
];

/** Whether a released CRD's enum has this entry. */
export function isReleasedAction(action: unknown): boolean {
  return action === ALL_ACTIONS || ACTIONS.includes(action as Action);
}

/** Whether two lists hold the same actions. Order and repeats mean nothing to the runtime. */
export function sameActions(left: readonly string[], right: readonly string[]): boolean {
  return left.every((action) => right.includes(action)) && right.every((action) => left.includes(action));
}

/** Whether the runtime reconciles a resource with this list. */
export function isAcceptedSet(actions: readonly string[]): boolean {
  return ACCEPTED_SETS.some((set) => sameActions(set, actions));
}

/** Whether the list grants the action, by name or through `*`. */
export function allows(actions: readonly string[], action: Action): boolean {
  return actions.includes(action) || actions.includes(ALL_ACTIONS);
}

/** What it costs to grant an action that was not asked for, and to drop one that was. Advice must never add Delete. */
const CHANGE_COST: Record<Action, { add: number; drop: number }> = {
  Observe: { add: 1, drop: 100 },
  Create: { add: 10, drop: 13 },
  Update: { add: 11, drop: 12 },
  Delete: { add: 100, drop: 11 },
  LateInitialize: { add: 9, drop: 9 },
};

/** The accepted set closest to a rejected list. */
export function nearestAcceptedSet(actions: readonly string[]): readonly string[] {
  if (actions.includes(ALL_ACTIONS)) {
    return [ALL_ACTIONS];
  }
  const distance = (set: readonly string[]): number =>
    ACTIONS.reduce((sum, action) => {
      if (set.includes(action) === actions.includes(action)) {
        return sum;
      }
      return sum + CHANGE_COST[action][set.includes(action) ? 'add' : 'drop'];
    }, 0);
  return ACCEPTED_SETS.filter((set) => set.includes('Observe')).reduce((best, set) =>
    distance(set) < distance(best) ? set : best,
  );
}

/** Whether deleting the object deletes the external resource. A named Delete outranks `deletionPolicy: Orphan`. */
export function deletesExternalResource(actions: readonly string[], deletionPolicy?: string): boolean {
  return actions.includes('Delete') || (actions.includes(ALL_ACTIONS) && deletionPolicy !== 'Orphan');
}

/** A list as it is written in YAML. */
export function formatActions(actions: readonly unknown[]): string {
  return `[${actions.map((action) => (action === ALL_ACTIONS ? '"*"' : String(action))).join(', ')}]`;
}
