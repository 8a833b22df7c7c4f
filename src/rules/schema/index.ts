import { deprecatedVersion } from './deprecated-version';
import { invalidValue } from './invalid-value';
import { missingField } from './missing-field';
import { misspelledKind } from './misspelled-kind';
import { unknownField } from './unknown-field';
import { unservedVersion } from './unserved-version';
import { Rule } from '../rule';

/** The rules that compare objects with the definitions of their kinds. */
export const SCHEMA_RULES: readonly Rule[] = [
  unknownField,
  invalidValue,
  missingField,
  unservedVersion,
  deprecatedVersion,
  misspelledKind,
];
