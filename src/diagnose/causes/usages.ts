import { components, reach } from '../../model/collections/traversal';
import { Edge } from '../../model/edges';
import { COMPOSITE_LABEL, DELETION_ATTEMPT_ANNOTATION } from '../../model/keys';
import { textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { UsageLink } from '../../model/views/usages';
import { listed } from '../../rules/wording';
import { ALL_ALIKE, Cause, Step } from '../cause';
import { destructionWarning } from '../external-resources';
import { LiveCluster, ownerReferencesOf } from '../live-cluster';
import { isTerminating } from '../status';

const isUsageEdge = ({ kind }: Edge): boolean => kind === 'usage';

/** Kubernetes stops emptying a Namespace of a kind at the first refusal, and so may never get to the Usage's user. */
export const usageHangsNamespace: Cause = {
  id: 'usage-hangs-namespace',
  rootsOf(object, cluster) {
    const isHung =
      cluster.isRefused(object) && cluster.isLeaving(object) && lastingUsagesOf(object, cluster).length > 0;
    return isHung ? [cluster.closedNamespaceOf(object) as ModelObject] : [];
  },
  explain: (namespace, blocked, cluster) => ({
    message:
      `${namespace} cannot finish deleting: ${describeUsages(blocked, cluster)}. Kubernetes stopped at that refusal, ` +
      'and never went on to delete the user',
    steps: [deleteInOrderStep('Delete them by name, each user first.', blocked, cluster)],
  }),
};

export const usageRefuses: Cause = {
  id: 'usage-refuses',
  rootsOf(object, cluster) {
    if (!cluster.isRefused(object) || cluster.isLeaving(object) || !lastingUsagesOf(object, cluster).length) {
      return [];
    }
    // The objects of one chain of Usages share a finding.
    const refused = usersFirst([object], cluster).filter((each) => cluster.isRefused(each));
    return [refused[0]];
  },
  likenessOf(_, blocked, cluster) {
    const order = usersFirst(blocked, cluster);
    const isAsked = (object: ModelObject): boolean => isAskedToGo(object, cluster);
    return [blocked.some(isAsked), order.every(isAsked), remadeUsers(blocked, cluster).length > 0].join();
  },
  explain(_, blocked, cluster) {
    // Crossplane never removes its record of an attempt, which may be long past or have been only a dry run.
    const isAwaited = blocked.some((object) => isAskedToGo(object, cluster));
    const staying = usersFirst(blocked, cluster).filter((object) => !isAskedToGo(object, cluster));
    const withdraw = {
      description: `To keep ${listed(blocked)}, remove the record of the attempt, so that Crossplane never replays it.`,
      commands: cluster.commands.onEach('annotate', blocked, {}, [`${DELETION_ATTEMPT_ANNOTATION}-`]),
    };
    const intro = staying.length
      ? `Only if you decide that ${listed(staying)} should go, run these commands without their #.`
      : 'Remove the Usages and delete again.';
    return {
      severity: isAwaited ? 'error' : 'warning',
      message: `Crossplane has refused to delete ${listed(blocked)}: ${describeUsages(blocked, cluster)}`,
      steps: [
        ...(isAwaited ? [] : [withdraw]),
        { ...deleteInOrderStep(intro, blocked, cluster), needsDecision: staying.length > 0 },
      ],
    };
  },
};

/** A Usage with the label of a composed resource waits for its user when it is deleted. */
export const usageAwaitsUser: Cause = {
  id: 'usage-awaits-user',
  rootsOf(object, cluster) {
    const usage = isTerminating(object) ? cluster.usageLinkOf(object) : undefined;
    const [user, target] = [usage?.by?.target, usage?.of.target];
    if (!usage?.survivesPrune || !user?.declared || !target?.declared) {
      return [];
    }
    const isBusy = (end: ModelObject): boolean => cluster.isLeaving(end) || cluster.isRefused(end);
    return isBusy(user) || cluster.isRefused(target) ? [] : [object];
  },
  likenessOf: ALL_ALIKE,
  explain(_, blocked, cluster) {
    const usages = blocked.map((object) => cluster.usageLinkOf(object) as UsageLink);
    const users = listed([...new Set(usages.map(({ by }) => by?.target))]);
    const targets = listed([...new Set(usages.map(({ of }) => of.target))]);
    return {
      severity: 'warning',
      message: `the deletion of ${listed(blocked)} waits for that of ${users}, which nobody has deleted`,
      steps: [
        {
          description: `Remove the label that makes a Usage wait. That ends the protection of ${targets}.`,
          commands: unlabelCommands(usages, cluster),
        },
      ],
    };
  },
};

/** The Usages of an object that will not go by themselves. */
function lastingUsagesOf(object: ModelObject, cluster: LiveCluster): UsageLink[] {
  return cluster.model.usagesOf(object).filter(({ by, object: usage, survivesPrune }) => {
    const userIsGoing = by?.target !== undefined && (isTerminating(by.target) || cluster.isGone(by.target));
    return !userIsGoing && (survivesPrune || !isTerminating(usage));
  });
}

/** Whether a deletion that is under way includes this object. */
function isAskedToGo(object: ModelObject, cluster: LiveCluster): boolean {
  return isTerminating(object) || cluster.closedNamespaceOf(object) !== undefined || cluster.hasLostOwners(object);
}

function describeUsages(objects: readonly ModelObject[], cluster: LiveCluster): string {
  const describe = ({ object, of, by }: UsageLink): string =>
    by
      ? `${object} says that ${by.target ?? 'another object'} uses ${of.target}`
      : `${object} protects ${of.target} with the reason "${textOf(object.spec.reason)}"`;
  return listed(objects.flatMap((object) => lastingUsagesOf(object, cluster)).map(describe));
}

/** These objects and all that use them, each before what it uses. */
function usersFirst(objects: readonly ModelObject[], { model }: LiveCluster): ModelObject[] {
  const members = reach(model, objects, 'neededBy', isUsageEdge);
  const graph = { objects: [...members], needs: (object: ModelObject) => model.needs(object) };
  const byKey = (left: ModelObject, right: ModelObject): number => (left.key < right.key ? -1 : 1);
  const order = components(graph, (edge) => isUsageEdge(edge) && members.has(edge.to));
  return order.reverse().flatMap((cycle) => cycle.sort(byKey));
}

function deleteInOrderStep(intro: string, blocked: readonly ModelObject[], cluster: LiveCluster): Step {
  const { commands, model } = cluster;
  const order = usersFirst(blocked, cluster);
  const users = order.filter((object) => !blocked.includes(object));
  const remade = remadeUsers(blocked, cluster);
  if (remade.length) {
    return {
      description:
        `${listed(remade)} has to go first, but its owner would make it again. Delete that owner, or take it out of ` +
        `the owner's Composition, and then delete ${listed(blocked)} again.`,
    };
  }
  const remove = (objects: readonly ModelObject[], flags = {}): string[] =>
    commands.onEach('delete', objects, { 'ignore-not-found': true, ...flags });
  const deleted = new Set<ModelObject | undefined>();
  const sequence = order.flatMap((object) => {
    const usages = model.usagesOf(object);
    // In a cycle of Usages, one has to be lifted while its user still exists.
    const waiting = usages.filter(({ survivesPrune, by }) => survivesPrune && !deleted.has(by?.target));
    const isLast = !cluster.needed(object, 'usage').some((target) => order.includes(target));
    deleted.add(object);
    return [
      ...unlabelCommands(waiting, cluster),
      ...remove(usages.map((usage) => usage.object)),
      ...remove([object], isLast ? { wait: 'false' } : {}),
    ];
  });
  const alongside = users.length ? ` This also deletes ${listed(users, 10)}.` : '';
  const warning = destructionWarning(cluster.resourcesAmong(cluster.withDependents(order)));
  return { description: intro + alongside + warning, commands: sequence };
}

/** The users that their controller would make again if they were deleted. */
function remadeUsers(blocked: readonly ModelObject[], cluster: LiveCluster): ModelObject[] {
  return usersFirst(blocked, cluster)
    .filter((user) => !blocked.includes(user) && !isAskedToGo(user, cluster))
    .filter((user) => ownerReferencesOf(user).some(({ controller }) => controller === true));
}

function unlabelCommands(usages: readonly UsageLink[], { commands }: LiveCluster): string[] {
  return commands.onEach(
    'label',
    usages.map(({ object }) => object),
    {},
    [`${COMPOSITE_LABEL}-`],
  );
}
