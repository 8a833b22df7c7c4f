import { components, reach } from '../../model/collections/traversal';
import { Edge } from '../../model/edges';
import { COMPOSITE_LABEL, DELETION_ATTEMPT_ANNOTATION } from '../../model/keys';
import { textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { UsageLink } from '../../model/views/usages';
import { listed } from '../../rules/wording';
import { Cause, Step } from '../cause';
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
  explain(_, blocked, cluster) {
    const isAwaited = blocked.some(
      (object) =>
        cluster.closedNamespaceOf(object) ?? ownerReferencesOf(object).some(({ uid }) => isGoing(uid, cluster)),
    );
    const keep =
      `Decide first. If ${listed(blocked)} should stay, run none of these commands, and remove the annotation ` +
      `${DELETION_ATTEMPT_ANNOTATION}, which is all that is left of the attempt. Otherwise, remove`;
    const intro = `${isAwaited ? 'Remove' : keep} the Usages and delete again.`;
    return {
      // Crossplane never removes the record, so the attempt may be long past or only a dry run.
      severity: isAwaited ? 'error' : 'warning',
      message: `Crossplane has refused to delete ${listed(blocked)}: ${describeUsages(blocked, cluster)}`,
      steps: [deleteInOrderStep(intro, blocked, cluster)],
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
  explain(object, _, cluster) {
    const usage = cluster.usageLinkOf(object) as UsageLink;
    return {
      severity: 'warning',
      message: `${object} was deleted, but waits until ${usage.by?.target} is gone, which nobody has deleted`,
      steps: [
        {
          description: `Remove the label that makes it wait. It then no longer protects ${usage.of.target}.`,
          commands: unlabelCommands([usage], cluster),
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

function isGoing(uid: unknown, cluster: LiveCluster): boolean {
  const owner = cluster.withUid(uid);
  return owner !== undefined && isTerminating(owner);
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
  const remade = users.filter((user) => !cluster.isLeaving(user) && hasStayingController(user, cluster));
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
  return { description: intro + alongside + destructionWarning(cluster.resourcesAmong(order)), commands: sequence };
}

function hasStayingController(object: ModelObject, cluster: LiveCluster): boolean {
  return ownerReferencesOf(object).some(({ uid, controller }) => controller === true && !isGoing(uid, cluster));
}

function unlabelCommands(usages: readonly UsageLink[], { commands }: LiveCluster): string[] {
  return commands.onEach(
    'label',
    usages.map(({ object }) => object),
    {},
    [`${COMPOSITE_LABEL}-`],
  );
}
