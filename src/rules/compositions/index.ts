import { composedClusterScoped } from './composed-cluster-scoped';
import { composedNameShared } from './composed-name-shared';
import { composedNamespaceIgnored } from './composed-namespace-ignored';
import { compositionAmbiguous } from './composition-ambiguous';
import { compositionFails } from './composition-fails';
import { compositionNotFound } from './composition-not-found';
import { compositionWrongVersion } from './composition-wrong-version';
import { entryNamedTwice } from './entry-named-twice';
import { entryNeverReady } from './entry-never-ready';
import { functionNotInstalled } from './function-not-installed';
import { patchFieldUnknown } from './patch-field-unknown';
import { Rule } from '../rule';

/** The rules that are specific to Compositions. All the other rules check composed resources too. */
export const COMPOSITION_RULES: readonly Rule[] = [
  composedClusterScoped,
  composedNameShared,
  composedNamespaceIgnored,
  compositionAmbiguous,
  compositionFails,
  compositionNotFound,
  compositionWrongVersion,
  entryNamedTwice,
  entryNeverReady,
  functionNotInstalled,
  patchFieldUnknown,
];
