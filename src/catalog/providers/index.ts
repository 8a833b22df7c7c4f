import { aws } from './aws';
import { azure } from './azure';
import { gcp } from './gcp';
import { helm } from './helm';
import { kubernetes } from './kubernetes';
import { sql } from './sql';
import { ProviderLore } from '../lore/lore';

/**
 * The providers whose facts and lore ship with the library. Add new ones at the end, because the order affects the CEL
 * that Guardrails synthesizes.
 */
export const BUILT_IN_PROVIDERS: readonly ProviderLore[] = [aws, gcp, azure, kubernetes, helm, sql];
