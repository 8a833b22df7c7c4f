import { clusterRemoved } from './cluster-removed';
import { COMPOSITION_CHANGE_RULES } from './compositions';
import { configRemoved } from './config-removed';
import { connectionSecretMoved } from './connection-secret-moved';
import { definitionRemoved } from './definition-removed';
import { deleteRefused } from './delete-refused';
import { deletionReplayed } from './deletion-replayed';
import { effectUnknown } from './effect-unknown';
import { emptyRevision } from './empty-revision';
import { handOverConflict } from './hand-over-conflict';
import { immutableField } from './immutable-field';
import { leftInCluster } from './left-in-cluster';
import { movedBetweenUnits } from './moved-between-units';
import { namespaceRemoved } from './namespace-removed';
import { orphanRecreated } from './orphan-recreated';
import { parentRemoved } from './parent-removed';
import { PlanRule } from './plan-rule';
import { protectionRemoved } from './protection-removed';
import { providerRemoved } from './provider-removed';
import { referenceRepointed } from './reference-repointed';
import { removedWhilePaused } from './removed-while-paused';
import { secretRemoved } from './secret-removed';
import { staleApproval } from './stale-approval';
import { targetChanged } from './target-changed';
import { unapprovedDestruction } from './unapproved-destruction';
import { updateIgnored } from './update-ignored';
import { updateRejected } from './update-rejected';
import { usageLeftBehind } from './usage-left-behind';
import { usagePruned } from './usage-pruned';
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
