import { COMPOSITION_CHANGE_RULES } from './compositions';
import { deleteRefused } from './delete-refused';
import { effectUnknown } from './effect-unknown';
import { emptyRevision } from './empty-revision';
import { handOverConflict } from './hand-over-conflict';
import { leftInCluster } from './left-in-cluster';
import { movedBetweenUnits } from './moved-between-units';
import { orphanRecreated } from './orphan-recreated';
import { PlanRule } from './plan-rule';
import { clusterRemoved } from './removals/cluster-removed';
import { configRemoved } from './removals/config-removed';
import { definitionRemoved } from './removals/definition-removed';
import { namespaceRemoved } from './removals/namespace-removed';
import { parentRemoved } from './removals/parent-removed';
import { protectionRemoved } from './removals/protection-removed';
import { providerRemoved } from './removals/provider-removed';
import { removedWhilePaused } from './removals/removed-while-paused';
import { secretRemoved } from './removals/secret-removed';
import { staleApproval } from './stale-approval';
import { unapprovedDestruction } from './unapproved-destruction';
import { connectionSecretMoved } from './updates/connection-secret-moved';
import { immutableField } from './updates/immutable-field';
import { referenceRepointed } from './updates/reference-repointed';
import { targetChanged } from './updates/target-changed';
import { updateIgnored } from './updates/update-ignored';
import { updateRejected } from './updates/update-rejected';
import { deletionReplayed } from './usages/deletion-replayed';
import { usageLeftBehind } from './usages/usage-left-behind';
import { usagePruned } from './usages/usage-pruned';
import { RuleInfo } from '../../rules/rule';

/** The rules that need nothing but the comparison. */
export const CHANGE_RULES: readonly PlanRule[] = [
  clusterRemoved,
  ...COMPOSITION_CHANGE_RULES,
  configRemoved,
  connectionSecretMoved,
  definitionRemoved,
  deleteRefused,
  deletionReplayed,
  effectUnknown,
  handOverConflict,
  immutableField,
  leftInCluster,
  movedBetweenUnits,
  namespaceRemoved,
  orphanRecreated,
  parentRemoved,
  protectionRemoved,
  providerRemoved,
  referenceRepointed,
  removedWhilePaused,
  secretRemoved,
  targetChanged,
  updateIgnored,
  updateRejected,
  usageLeftBehind,
  usagePruned,
];

/** Every rule that only `plan` runs. */
export const PLAN_RULES: readonly RuleInfo[] = [unapprovedDestruction, staleApproval, emptyRevision, ...CHANGE_RULES];
