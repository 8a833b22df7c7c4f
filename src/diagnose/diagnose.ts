import { Cause, Step } from './cause';
import { configInUse, leftoverConfigUsage, miscountedConfigUsages } from './causes/config-usages';
import { missingConfig, missingSecret } from './causes/missing-credentials';
import { isTrapped, namespaceDeadlock } from './causes/namespace-deadlock';
import { cloudRefuses, providerFails } from './causes/provider-errors';
import { providerMissing, providerSilent, providerUnhealthy } from './causes/provider-missing';
import { providerRemoved } from './causes/provider-removed';
import { creationUnconfirmed, paused, unusablePolicies } from './causes/resource-settings';
import { namesakesOf, takenOver } from './causes/taken-over';
import { unfinished } from './causes/unfinished';
import { usageAwaitsUser, usageHangsNamespace, usageRefuses } from './causes/usages';
import { Commands } from './commands';
import {
  ExternalResource,
  externalResourceOf,
  hasExternalResource,
  releaseStep,
  willDestroy,
} from './external-resources';
import { CONFIG_USAGE, LiveCluster } from './live-cluster';
import { Waits } from './waits';
import { groupBy } from '../model/collections/multimap';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { Coverage } from '../model/sources/coverage';
import { SeverityName } from '../rules/rule';
import { listed } from '../rules/wording';

export interface DiagnoseOptions {
  readonly coverage: Coverage;
  /** The kubectl context that the commands name. */
  readonly context?: string;
  /** When the snapshot was taken. */
  readonly now: Date;
  /** Whether to give up on the external resources where the way out needs something that may be lost. */
  readonly lastResort?: boolean;
}

/** One root cause, with all that it blocks and the way out. */
export interface Diagnosis {
  readonly cause: string;
  readonly severity: SeverityName;
  readonly message: string;
  /** What the cause blocks directly. */
  readonly blocked: readonly ModelObject[];
  /** What waits for those in turn. */
  readonly waiting: readonly ModelObject[];
  readonly steps: readonly Step[];
  /** What still exists in the cloud after the steps. */
  readonly leftBehind: readonly ExternalResource[];
  /** What would if the steps are impossible and the finalizers are removed instead. */
  readonly leftByLastResort: readonly ExternalResource[];
}

/** In the order in which their steps have to be taken. Those that wait for a deletion come after all that unblock one. */
const CAUSES: readonly Cause[] = [
  takenOver,
  providerRemoved,
  unusablePolicies,
  paused,
  creationUnconfirmed,
  providerMissing,
  providerUnhealthy,
  missingConfig,
  missingSecret,
  leftoverConfigUsage,
  miscountedConfigUsages,
  usageAwaitsUser,
  configInUse,
  namespaceDeadlock,
  usageHangsNamespace,
  usageRefuses,
  cloudRefuses,
  providerFails,
  providerSilent,
  unfinished,
];
/** Nearly every cause shows as an error or as silence, so these count only where no other does. */
const SYMPTOMS = [cloudRefuses, providerFails, providerSilent];
/** The copy that replaces a resource of a terminating Namespace has none of these faults. */
const FIXED_BY_A_COPY = [unusablePolicies, paused, creationUnconfirmed];
const ROOT_CAUSES = CAUSES.filter((cause) => ![takenOver, unfinished, ...SYMPTOMS].includes(cause));

interface Blocker {
  readonly object: ModelObject;
  readonly cause: Cause;
  readonly root: ModelObject;
}

/** What one finding is about. */
interface Case {
  readonly cause: Cause;
  readonly root: ModelObject;
  readonly blocked: readonly ModelObject[];
}

/** Finds every deletion that is stuck or was refused, and traces each to its root cause. */
export function diagnose(model: Model, { coverage, context, now, lastResort = false }: DiagnoseOptions): Diagnosis[] {
  const cluster = new LiveCluster(model, coverage, new Commands(context), now);
  const subjects = model.index.declared.filter((object) => cluster.isLeaving(object) || cluster.isRefused(object));
  const waits = new Waits(subjects, cluster);
  const blockers = subjects.flatMap((object) => blockersOf(object, cluster));
  const unexplained = waits.notBehind(blockers.map(({ object }) => object));
  const byCause = groupBy(
    [...blockers, ...unexplained.map((object) => ({ object, cause: unfinished, root: object }))],
    ({ cause }) => cause,
  );
  const released = new Set<ModelObject>();
  return CAUSES.flatMap((cause) => casesOf(cause, byCause.get(cause) ?? [], cluster)).map(
    ({ cause, root, blocked }): Diagnosis => {
      const waiting = waits.behind(blocked).filter(({ kind }) => kind !== CONFIG_USAGE);
      const { severity = 'error', message, steps, leftBehind = [] } = cause.explain(root, blocked, cluster);
      const found = { cause: cause.id, severity, message, blocked, waiting };
      const resources = cause.mayBeHopeless ? cluster.resourcesAmong(blocked) : [];
      const abandoned = resources.filter(hasExternalResource).map(externalResourceOf);
      if (lastResort && resources.length) {
        // A resource may have two causes, and its finalizer can be removed only once.
        const unreleased = resources.filter(({ object }) => !released.has(object));
        unreleased.forEach(({ object }) => released.add(object));
        const why = 'The provider then never deletes their cloud resources.';
        const giveUp = unreleased.length ? [releaseStep(unreleased, cluster, why)] : [];
        return { ...found, steps: giveUp, leftBehind: abandoned, leftByLastResort: [] };
      }
      const lastResortLeavesMore = abandoned.length > leftBehind.length && resources.some(willDestroy);
      return {
        ...found,
        steps: [...([takenOver, unfinished].includes(cause) ? [] : cautionSteps(blocked, cluster)), ...steps],
        leftBehind: leftBehind.map(externalResourceOf),
        leftByLastResort: lastResortLeavesMore ? abandoned : [],
      };
    },
  );
}

function casesOf(cause: Cause, blockers: readonly Blocker[], cluster: LiveCluster): Case[] {
  const caseOf = (members: readonly Blocker[]): Case => ({
    cause,
    root: members[0].root,
    blocked: [...new Set(members.map(({ object }) => object))],
  });
  const alike = groupBy([...groupBy(blockers, ({ root }) => root).values()], (members) => {
    const { root, blocked } = caseOf(members);
    return cause.likenessOf?.(root, blocked, cluster) ?? root;
  });
  return [...alike.values()].map((groups) => caseOf(groups.flat()));
}

function blockersOf(object: ModelObject, cluster: LiveCluster): Blocker[] {
  const among = (causes: readonly Cause[]): Blocker[] =>
    causes.flatMap((cause) => cause.rootsOf(object, cluster).map((root) => ({ object, cause, root })));
  const resource = cluster.leavingResource(object);
  let found = among(ROOT_CAUSES);
  if (found.some(({ cause }) => cause === providerRemoved)) {
    // Its steps end with the objects made anew, so only what they will lack then matters too.
    return found.filter(({ cause }) => [providerRemoved, missingConfig, missingSecret].includes(cause));
  }
  if (resource && isTrapped(resource, cluster)) {
    found = found.filter(({ cause }) => !FIXED_BY_A_COPY.includes(cause));
  }
  found = found.length ? found : among(SYMPTOMS);
  const heirs = found.length ? among([takenOver]) : [];
  return heirs.length ? heirs : found;
}

/** Two configs may lead to one account, so a namesake may or may not be the same external resource. */
function cautionSteps(blocked: readonly ModelObject[], cluster: LiveCluster): Step[] {
  const pairs = cluster
    .resourcesAmong(blocked)
    .filter((resource) => cluster.isLeaving(resource.object) && willDestroy(resource))
    .flatMap((resource) => {
      const namesakes = namesakesOf(resource, cluster).map(({ object }) => object);
      return namesakes.length ? [`${listed(namesakes)} has the same external name as ${resource.object}`] : [];
    });
  const description =
    `Check first: ${pairs.join('; ')}. If the object that stays is in the same account and still needs the cloud ` +
    'resource, remove the finalizer of the other one, and diagnose again before you take the next steps.';
  return pairs.length ? [{ description }] : [];
}
