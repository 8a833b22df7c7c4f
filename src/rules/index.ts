import { COMPOSITION_RULES } from './compositions';
import { configNotFound } from './configs/config-not-found';
import { incompleteCredentials } from './configs/incomplete-credentials';
import { invalidConfigReference } from './configs/invalid-config-reference';
import { invalidSecretReference } from './configs/invalid-secret-reference';
import { secretMismatch } from './configs/secret-mismatch';
import { secretNamespaceIgnored } from './configs/secret-namespace-ignored';
import { wrongCredentialsSource } from './configs/wrong-credentials-source';
import { DELIVERY_RULES } from './delivery';
import { connectionSecretConflict } from './identity/connection-secret-conflict';
import { externalNameEmpty } from './identity/external-name-empty';
import { externalNameInvented } from './identity/external-name-invented';
import { externalNameMisplaced } from './identity/external-name-misplaced';
import { externalNameMissing } from './identity/external-name-missing';
import { lateInitializeLosesId } from './identity/late-initialize-loses-id';
import { sizeAutoscaled } from './identity/size-autoscaled';
import { twoOwners } from './identity/two-owners';
import { twoWriters } from './identity/two-writers';
import { duplicateObject } from './objects/duplicate-object';
import { kindNotServed } from './objects/kind-not-served';
import { nonTextMetadata } from './objects/non-text-metadata';
import { pauseIgnored } from './objects/pause-ignored';
import { providerConflict } from './objects/provider-conflict';
import { unqualifiedPackage } from './objects/unqualified-package';
import { emptyPolicies } from './policies/empty-policies';
import { initProviderOverridden } from './policies/init-provider-overridden';
import { invalidDeletionPolicy } from './policies/invalid-deletion-policy';
import { mustCreateIneffective } from './policies/must-create-ineffective';
import { mustCreateUnenforced } from './policies/must-create-unenforced';
import { orphanOverridden } from './policies/orphan-overridden';
import { rejectedPolicySet } from './policies/rejected-policy-set';
import { requiredParameter } from './policies/required-parameter';
import { unknownManagementAction } from './policies/unknown-management-action';
import { unsupportedField } from './policies/unsupported-field';
import { invalidReference } from './references/invalid-reference';
import { objectNameAsValue } from './references/object-name-as-value';
import { referenceIgnored } from './references/reference-ignored';
import { referenceNotFound } from './references/reference-not-found';
import { selectorAmbiguous } from './references/selector-ambiguous';
import { selectorMatchesNothing } from './references/selector-matches-nothing';
import { Rule } from './rule';
import { SCHEMA_RULES } from './schema';
import { connectionChainUnprotected } from './teardown/connection-chain-unprotected';
import { credentialsUnprotected } from './teardown/credentials-unprotected';
import { keptWithoutData } from './teardown/kept-without-data';
import { namespaceDeadlock } from './teardown/namespace-deadlock';
import { providerUnprotected } from './teardown/provider-unprotected';
import { deletionCycle } from './usages/deletion-cycle';
import { invalidUsage } from './usages/invalid-usage';
import { protectionLostWithNamespace } from './usages/protection-lost-with-namespace';
import { usageHangsNamespace } from './usages/usage-hangs-namespace';
import { usageProtectsNothing } from './usages/usage-protects-nothing';
import { usageReleasedEarly } from './usages/usage-released-early';
import { usageReplaysDeletion } from './usages/usage-replays-deletion';

/** Every rule that judges one set of manifests, at synth and in `check`. */
export const RULES: readonly Rule[] = [
  initProviderOverridden,
  emptyPolicies,
  invalidDeletionPolicy,
  mustCreateIneffective,
  mustCreateUnenforced,
  orphanOverridden,
  rejectedPolicySet,
  requiredParameter,
  unknownManagementAction,
  unsupportedField,
  connectionSecretConflict,
  externalNameEmpty,
  externalNameInvented,
  externalNameMisplaced,
  externalNameMissing,
  lateInitializeLosesId,
  twoOwners,
  twoWriters,
  sizeAutoscaled,
  configNotFound,
  incompleteCredentials,
  invalidConfigReference,
  invalidSecretReference,
  secretMismatch,
  secretNamespaceIgnored,
  wrongCredentialsSource,
  invalidReference,
  objectNameAsValue,
  referenceIgnored,
  referenceNotFound,
  selectorAmbiguous,
  selectorMatchesNothing,
  deletionCycle,
  invalidUsage,
  usageProtectsNothing,
  usageReleasedEarly,
  usageReplaysDeletion,
  protectionLostWithNamespace,
  usageHangsNamespace,
  connectionChainUnprotected,
  credentialsUnprotected,
  keptWithoutData,
  namespaceDeadlock,
  providerUnprotected,
  duplicateObject,
  kindNotServed,
  nonTextMetadata,
  pauseIgnored,
  providerConflict,
  unqualifiedPackage,
  ...COMPOSITION_RULES,
  ...DELIVERY_RULES,
  ...SCHEMA_RULES,
];
