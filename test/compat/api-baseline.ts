import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const BASELINE_FILE = join(__dirname, 'api-baseline.jsonl');

/** The jsii assembly of the compiled library. */
export function currentAssembly(): any {
  return JSON.parse(readFileSync(join(__dirname, '../../.jsii'), 'utf8'));
}

/** One type a line, without the comments and positions that change while the API does not. */
export function formatBaseline(assembly: any): string {
  const bare = (key: string, value: unknown) =>
    ['docs', 'locationInModule', 'symbolId'].includes(key) ? undefined : value;
  return Object.values(assembly.types)
    .map((type) => `${JSON.stringify(type, bare)}\n`)
    .join('');
}

export function parseBaseline(text: string): Record<string, any> {
  return Object.fromEntries(
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map((type) => [type.fqn, type]),
  );
}
