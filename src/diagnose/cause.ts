import { LiveCluster } from './live-cluster';
import { ModelObject } from '../model/model-object';
import { Managed } from '../model/views/managed';
import { SeverityName } from '../rules/rule';

/** One thing for the user to do. */
export interface Step {
  /** Full sentences. */
  readonly description: string;
  /** For a POSIX shell. Each may run only if those before it have succeeded. */
  readonly commands?: readonly string[];
  /** Set if the commands may destroy what nobody is known to want deleted. They are then printed as comments. */
  readonly needsDecision?: boolean;
  /** The files that the user must provide before running the commands. */
  readonly files?: readonly string[];
}

export interface Explanation {
  /** Default: `error`. */
  readonly severity?: SeverityName;
  readonly message: string;
  readonly steps: readonly Step[];
  /** The resources whose external resources still exist after the steps. */
  readonly leftBehind?: readonly Managed[];
}

/** One reason why deletions do not finish. */
export interface Cause {
  /** Scripts match on it, so it never changes. */
  readonly id: string;
  /** Set if the way out needs something that may be lost for good, so that removing finalizers is all that is left. */
  readonly mayBeHopeless?: boolean;
  /** What this cause blames for blocking the object, if anything. All objects with one root share one finding. */
  rootsOf(object: ModelObject, cluster: LiveCluster): readonly ModelObject[];
  /** Roots for which this gives one text share a finding too. `explain` then gets the first of them. */
  likenessOf?(root: ModelObject, blocked: readonly ModelObject[], cluster: LiveCluster): string;
  explain(root: ModelObject, blocked: readonly ModelObject[], cluster: LiveCluster): Explanation;
}

/** For a cause that is the same story whichever object it blames. */
export const ALL_ALIKE = (): string => '';
