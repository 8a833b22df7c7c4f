import { Rule } from './rule';

/** Every rule that judges one set of manifests, at synth and in `check`. */
import { SCHEMA_RULES } from './schema';
export const RULES: readonly Rule[] = [ ...SCHEMA_RULES,
];
