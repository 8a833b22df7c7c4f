import { deliveredTooEarly } from './delivered-too-early';
import { forcedRecreation } from './forced-recreation';
import { keepAnnotationIgnored } from './keep-annotation-ignored';
import { keptWithoutNeeds } from './kept-without-needs';
import { orderContradictsGraph } from './order-contradicts-graph';
import { unsafeSyncSettings } from './unsafe-sync-settings';
import { Rule } from '../rule';

export const DELIVERY_RULES: readonly Rule[] = [
  deliveredTooEarly,
  forcedRecreation,
  keepAnnotationIgnored,
  keptWithoutNeeds,
  orderContradictsGraph,
  unsafeSyncSettings,
];
