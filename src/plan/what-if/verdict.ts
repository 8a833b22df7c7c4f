/** What deleting an object comes to, gravest first. */
export const OUTCOMES = [
  'destroyed',
  'cascades',
  'unknown',
  'needed',
  'stuck',
  'in-use',
  'protects',
  'kept',
  'removed',
  'protected',
  'stays',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Each thing that can happen, and its outcome. */
export const OUTCOME_OF = {
  'destroys': 'destroyed',
  'destroys-in-cluster': 'destroyed',
  'destroys-others': 'cascades',
  'unreadable': 'unknown',
  'takes-unseen': 'unknown',
  'depends-on-destroyed': 'unknown',
  'strands-others': 'needed',
  'strands-unseen': 'needed',
  'lifts-protection': 'protects',
  'paused': 'stuck',
  'cloud-refuses': 'stuck',
  'config-in-use': 'in-use',
  'keeps': 'kept',
  'removes': 'removed',
  'usage-refuses': 'protected',
  'guardrails-refuse': 'protected',
  'annotated': 'stays',
  'not-pruned': 'stays',
  'outsider': 'stays',
  'owned': 'stays',
} as const satisfies Record<string, Outcome>;
export type EffectType = keyof typeof OUTCOME_OF;

/** What happens to one object on one occasion. `T` is how other objects are named. */
export interface Effect<T> {
  readonly type: EffectType;
  /** The objects that cause this, or that suffer from it. */
  readonly objects?: readonly T[];
  /** The setting that causes it, or what may be deleted that the input does not show. */
  readonly detail?: string;
  /** The object whose deletion takes this one along. */
  readonly takenBy?: T;
  /** For a delete that is held up: what happens once it no longer is. */
  readonly afterwards?: Effect<T>;
}

/** The cloud's own deletion protection: the parameter, and whether it makes the cloud refuse. */
export interface CloudProtection {
  readonly field: string;
  readonly state: 'on' | 'on by default' | 'off';
}

/** The answer to "what happens if I delete this?". */
export interface Verdict<T> {
  /** When the object alone is deleted from the cluster. */
  readonly deleted: Effect<T>;
  /** When its manifest alone leaves the repository. A composed object has none. */
  readonly removed?: Effect<T>;
  /** When the delivery engines delete all that they deliver. */
  readonly tornDown: Effect<T>;
  readonly cloudProtection?: CloudProtection;
}

export function outcomeOf({ type }: Effect<unknown>): Outcome {
  return OUTCOME_OF[type];
}
