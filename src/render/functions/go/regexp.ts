import type { RE2JS } from 're2js';
import { FatalResult } from '../results';

const compiled = new Map<string, RE2JS>();

/** Compiles a regular expression in Go's dialect. One that Go would refuse is fatal. */
export function goRegexp(pattern: string): RE2JS {
  let regexp = compiled.get(pattern);
  if (!regexp) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- most Compositions have no regular expression
    const re2: typeof import('re2js') = require('re2js');
    try {
      regexp = re2.RE2JS.compile(pattern);
    } catch (error) {
      throw new FatalResult(`"${pattern}" is not a regular expression that Go accepts (${(error as Error).message})`);
    }
    compiled.set(pattern, regexp);
  }
  return regexp;
}

/** Whether a regular expression in Go's dialect matches somewhere in the text. */
export function matchesGoRegexp(pattern: string, text: string): boolean {
  return goRegexp(pattern).matcher(text).find();
}
