import { PlanRule } from './plan-rule';
import { commits, going } from './wording';
import { loreOf } from '../../catalog/lore/kind-lore';
import { defaultGuardOf, deleteGuardsOf } from '../../model/deletion/delete-guards';
import { isReplica, isSnapshotChoice, settingsThat } from '../../model/deletion/delete-settings';
import { FieldPath, formatPath, listOf, textOf, valueAt } from '../../model/manifest';
import { Managed } from '../../model/views/managed';
import { Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';

/** A setting that makes the cloud refuse a delete, and how to lift it. */
export interface Obstacle {
  readonly field: FieldPath;
  readonly state: string;
  readonly cure: string;
}

export const deleteRefused: PlanRule = {
  id: 'delete-refused',
  severity: 'error',
  summary:
    'Deletion protection must be switched off before a resource is removed, since a deleted object is not updated.',
  *check(comparison) {
    for (const object of comparison.deletedWith('managed')) {
      const resource = comparison.before.managed(object);
      if (!resource || !comparison.destroyed.has(object)) {
        continue;
      }
      // The provider may have filled a guard in from the cloud, and the manifest then does not show it.
      const live = comparison.before.asInCluster(object);
      const written = obstaclesOf(resource);
      const obstacles = written.length || !live ? written : obstaclesOf(live);
      if (!obstacles.length) {
        yield* likelyObstacles(resource, live, going(comparison, object));
        continue;
      }
      yield {
        objects: [object],
        field: obstacles[0].field,
        outcome: 'stuck',
        message:
          `${going(comparison, object)} while ${obstacles.map(({ state }) => state).join(' and ')}: ` +
          'the delete is refused and updates have stopped, so it hangs',
        fix: commits('split the change', obstacles.map(({ cure }) => cure).join(', and '), 'remove the object'),
      };
    }
  },
};

/** The settings that are sure to make the cloud refuse to delete this resource. */
export function obstaclesOf(resource: Managed): Obstacle[] {
  const guards = deleteGuardsOf(resource).map((field) => {
    const name = formatPath(field.slice(2));
    // Most guards are flags. The others take one of a few fixed words, such as PREVENT.
    const word = textOf(valueAt(resource.object.manifest, ...field));
    return {
      field,
      state: `${name} is ${word ?? 'on'}${resource.object.origin.live ? ' in the cluster' : ''}`,
      cure: word ? `set ${name} to a value that allows deletion` : `switch ${name} off`,
    };
  });
  return [...guards, ...missingSnapshotChoice(resource)];
}

function* likelyObstacles(resource: Managed, live: Managed | undefined, subject: string): Iterable<Violation> {
  const { object } = resource;
  const base = { objects: [object], severity: 'warning', outcome: 'stuck' } as const;
  const guard = defaultGuardOf(resource) && defaultGuardOf(live ?? resource);
  if (guard) {
    const [state, lifted] = guard.setting.default === true ? ['on', 'false'] : [guard.setting.default, 'DELETE'];
    const message = `${subject} without ${guard.field}, which is ${state} by default for this kind: the delete is likely refused, so it hangs`;
    yield {
      ...base,
      field: ['spec', 'forProvider'],
      message,
      fix: commits('split the change', `set ${guard.field}: ${lifted}`, 'remove the object'),
    };
  }
  const skip = unskippedSnapshotOfReplica(resource);
  if (skip) {
    yield {
      ...base,
      field: ['spec', 'forProvider'],
      message: `${subject} and names a final snapshot, but the cloud takes none of a replica: the delete is likely refused, so it hangs`,
      fix: commits('split the change', `set ${skip}: true`, 'remove the object'),
    };
  }
  const foreign = listOf(object.metadata.finalizers).filter(
    (name) => typeof name === 'string' && !name.includes('crossplane.io'),
  );
  if (foreign.length) {
    const message = `${subject} while it has the finalizer ${listed(foreign)}: it hangs until something takes that off`;
    yield {
      ...base,
      field: ['metadata', 'finalizers'],
      message,
      fix: commits('unless a controller does', 'take the finalizer off', 'remove the object'),
    };
  }
}

function missingSnapshotChoice({ object }: Managed): Obstacle[] {
  const open = isReplica(object)
    ? []
    : settingsThat('blocks', object).filter(({ setting }) => isSnapshotChoice(setting));
  return open.map(({ field, setting }) => ({
    field: ['spec', 'forProvider'],
    state: 'it neither names nor skips a final snapshot',
    cure: `set ${setting.unless}, or ${field}: true`,
  }));
}

/** The parameter with which a replica would have to skip the final snapshot that it names. */
function unskippedSnapshotOfReplica({ object, forProvider }: Managed): string | undefined {
  const choices = isReplica(object) ? Object.entries(loreOf(object).deleteSettings ?? {}) : [];
  return choices.find(
    ([field, setting]) => isSnapshotChoice(setting) && forProvider[setting.unless ?? ''] && !forProvider[field],
  )?.[0];
}
