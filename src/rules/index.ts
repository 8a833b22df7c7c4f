import { Rule } from './rule';

/** Every rule that judges one set of manifests, at synth and in `check`. */
export const RULES: readonly Rule[] = [
];
