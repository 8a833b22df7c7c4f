import { PlanRule } from './plan-rule';
import { commits, going } from './wording';
import { typeOf } from '../../catalog/groups';
import { Managed } from '../../model/managed';
import { FieldPath, fieldsOf, formatPath, listOf } from '../../model/manifest';
import { Violation } from '../../rules/rule';
import { listed } from '../../rules/wording';

const GUARD_FIELD =
  /^(enable)?(deletion|delete|termination)Protection(Enabled|State)?$|^(disableApiTermination|enableDropProtection|deletionPolicy)$/i;
const GUARDING_VALUES: readonly unknown[] = [
  true,
  'ACTIVE',
  'ENABLED',
  'DELETE_PROTECTION_ENABLED',
  'PROTECTED',
  'PREVENT',
];
const NEEDS_FINAL_SNAPSHOT =
  /^(rds\.aws\.upbound\.io\/(Instance|Cluster)|(docdb|neptune|redshift)\.aws\.upbound\.io\/Cluster)$/;
const GUARDED_BY_DEFAULT =
  /^(sql\.gcp\.upbound\.io\/DatabaseInstance|container\.gcp\.upbound\.io\/Cluster|(bigquery|spanner)\.gcp\.upbound\.io\/(Table|Database))$/;
const NO_SNAPSHOT_CHOICE = {
  field: ['spec', 'forProvider'],
  state: 'it neither names nor skips a final snapshot',
  cure: 'set finalSnapshotIdentifier, or skipFinalSnapshot: true',
};

export const deleteRefused: PlanRule = {
  id: 'delete-refused',
  severity: 'error',
  summary:
    'A setting that makes the cloud refuse a delete has to be lifted first, since a deleted object is no longer updated.',
  *check(comparison) {
    for (const object of comparison.deletedWith('managed')) {
      const resource = comparison.before.managed(object);
      if (!resource || !comparison.destroyed.has(object)) {
        continue;
      }
      const guards = guardsOf(resource);
      const obstacles = [
        ...guards.map((field) => ({
          field,
          state: `${formatPath(field.slice(2))} is on`,
          cure: `switch ${formatPath(field.slice(2))} off`,
        })),
        ...(lacksSnapshotChoice(resource) ? [NO_SNAPSHOT_CHOICE] : []),
      ];
      if (!obstacles.length) {
        yield* likelyObstacles(resource, going(comparison, object));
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

function* likelyObstacles({ object, forProvider }: Managed, subject: string): Iterable<Violation> {
  const base = { objects: [object], severity: 'warning', outcome: 'stuck' } as const;
  const protection = forProvider.deletionProtection ?? fieldsOf(object.spec.initProvider).deletionProtection;
  if (GUARDED_BY_DEFAULT.test(typeOf(object)) && protection === undefined) {
    const message = `${subject} without deletionProtection, which is on by default for this kind: the delete is likely refused, so it hangs`;
    yield {
      ...base,
      field: ['spec', 'forProvider'],
      message,
      fix: commits('split the change', 'set deletionProtection: false', 'remove the object'),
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

/** The guards that are on, at the top of the parameters or in a `settings` block. */
function guardsOf({ object, forProvider }: Managed): FieldPath[] {
  // A template's setting is for what is launched from it, and an EC2 instance with forceDestroy lifts its own guard.
  if (
    object.kind.endsWith('Template') ||
    (typeOf(object) === 'ec2.aws.upbound.io/Instance' && forProvider.forceDestroy === true)
  ) {
    return [];
  }
  const blocks: [FieldPath, unknown][] = [
    [['forProvider'], { ...fieldsOf(object.spec.initProvider), ...forProvider }],
    [['forProvider', 'settings'], listOf(forProvider.settings)[0] ?? forProvider.settings],
  ];
  return blocks.flatMap(([path, block]) =>
    Object.entries(fieldsOf(block))
      .filter(([field, value]) => GUARD_FIELD.test(field) && GUARDING_VALUES.includes(value))
      .map(([field]) => ['spec', ...path, field]),
  );
}

function lacksSnapshotChoice({ object, forProvider }: Managed): boolean {
  const parameters = { ...fieldsOf(object.spec.initProvider), ...forProvider };
  const isReplica = Object.keys(parameters).some((field) => field.startsWith('replicateSourceDb'));
  return (
    NEEDS_FINAL_SNAPSHOT.test(typeOf(object)) &&
    !isReplica &&
    !parameters.skipFinalSnapshot &&
    !parameters.finalSnapshotIdentifier
  );
}
