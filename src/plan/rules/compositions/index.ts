import { compositionEditIgnored } from './composition-edit-ignored';
import { compositionRemoved } from './composition-removed';
import { entriesUnnamed } from './entries-unnamed';
import { entryLeftBehind } from './entry-left-behind';
import { PlanRule } from '../plan-rule';

export const COMPOSITION_CHANGE_RULES: readonly PlanRule[] = [
  compositionEditIgnored,
  compositionRemoved,
  entriesUnnamed,
  entryLeftBehind,
];
