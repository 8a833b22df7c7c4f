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
import { isTerminating } from './status';
import { groupBy, pushTo } from '../model/collections/multimap';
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
/** A resource that is replaced by a copy takes none of these faults along. */
const SHED_BY_A_COPY = [unusablePolicies, paused, creationUnconfirmed];
const ROOT_CAUSES = CAUSES.filter((cause) => ![takenOver, unfinished, ...SYMPTOMS].includes(cause));

interface Blocker {
  readonly object: ModelObject;
  readonly cause: Cause;
  readonly root: ModelObject;
}

/** Finds every deletion that is stuck or was refused, and traces each to its root cause. */
export function diagnose(model: Model, { coverage, context, now, lastResort = false }: DiagnoseOptions): Diagnosis[] {
  const cluster = new LiveCluster(model, coverage, new Commands(context), now);
  const subjects = model.index.declared.filter((object) => cluster.isLeaving(object) || cluster.isRefused(object));
  const blockers = subjects.flatMap((object) => blockersOf(object, cluster));

  const waiters = new Map<ModelObject, ModelObject[]>();
  const awaited = new Map(subjects.map((object) => [object, cluster.awaitedBy(object)]));
  awaited.forEach((others, object) => others.forEach((other) => pushTo(waiters, other, object)));
  const withWaiters = (objects: readonly ModelObject[], reached = new Set<ModelObject>()): Set<ModelObject> => {
    const fresh = new Set(objects);
    for (const object of fresh) {
      reached.add(object);
      waiters.get(object)?.forEach((waiter) => reached.has(waiter) || fresh.add(waiter));
    }
    return reached;
  };

  // Whatever is left is named once too: first the objects that wait for no other, then one of each cycle.
  const explained = withWaiters(blockers.map(({ object }) => object));
  const isPending = (object: ModelObject): boolean => isTerminating(object) || cluster.isRefused(object);
  const pending = subjects.filter(isPending);
  for (const object of [...pending.filter((each) => !awaited.get(each)?.some(isPending)), ...pending]) {
    if (!explained.has(object)) {
      blockers.push({ object, cause: unfinished, root: object });
      withWaiters([object], explained);
    }
  }

  const byCause = groupBy(blockers, ({ cause }) => cause);
  const released = new Set<ModelObject>();
  return CAUSES.flatMap((cause) =>
    [...groupBy(byCause.get(cause) ?? [], ({ root }) => root)].map(([root, members]): Diagnosis => {
      const blocked = [...new Set(members.map(({ object }) => object))];
      const waiting = [...withWaiters(blocked)].slice(blocked.length).filter(({ kind }) => kind !== CONFIG_USAGE);
      const { severity = 'error', message, steps, leftBehind = [] } = cause.explain(root, blocked, cluster);
      const found = { cause: cause.id, severity, message, blocked, waiting };
      const resources = cause.mayBeHopeless ? cluster.resourcesAmong(blocked) : [];
      const abandoned = resources.filter(hasExternalResource).map(externalResourceOf);
      if (lastResort && resources.length) {
        // A resource may have two causes, and its finalizer can be removed only once.
        const unreleased = resources.filter(({ object }) => !released.has(object) && released.add(object));
        const why = 'The provider then never deletes what they stand for.';
        const giveUp = unreleased.length ? [releaseStep(unreleased, cluster, why)] : [];
        return { ...found, steps: giveUp, leftBehind: abandoned, leftByLastResort: [] };
      }
      const isWorse = abandoned.length > leftBehind.length && resources.some(willDestroy);
      return {
        ...found,
        steps: [...([takenOver, unfinished].includes(cause) ? [] : cautionSteps(blocked, cluster)), ...steps],
        leftBehind: leftBehind.map(externalResourceOf),
        leftByLastResort: isWorse ? abandoned : [],
      };
    }),
  );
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
    found = found.filter(({ cause }) => !SHED_BY_A_COPY.includes(cause));
  }
  found = found.length ? found : among(SYMPTOMS);
  const heirs = found.length ? among([takenOver]) : [];
  return heirs.length ? heirs : found;
}

/** Two configs may lead to one account, so a namesake may or may not be the same external resource. */
function cautionSteps(blocked: readonly ModelObject[], cluster: LiveCluster): Step[] {
  return cluster
    .resourcesAmong(blocked)
    .filter((resource) => cluster.isLeaving(resource.object) && willDestroy(resource))
    .flatMap((resource) => {
      const namesakes = namesakesOf(resource, cluster).map(({ object }) => object);
      const description =
        `Check ${listed(namesakes)} first, which has the same external name as ${resource.object}. If it is in the same ` +
        `account and still needs the cloud resource, skip the next steps and only remove the finalizer of ${resource.object}.`;
      return namesakes.length ? [{ description }] : [];
    });
}
