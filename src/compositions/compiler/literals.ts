const PLAIN = /^[A-Za-z][\w./-]*$/;
const YAML_WORDS = /^(y|n|yes|no|on|off|true|false|null)$/i;

/** A value in the syntax of Go's templates. For a text that is also YAML's, with only printable ASCII in it. */
export function goLiteral(value: string | number | boolean): string {
  return JSON.stringify(value).replace(/[^ -~]/gu, (character) => {
    const code = character.codePointAt(0)!.toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
  });
}

/** A fixed value as template text that gives this very value in YAML. */
export function yamlLiteral(value: string | number | boolean | null): string {
  if (typeof value !== 'string') {
    return JSON.stringify(value);
  }
  if (PLAIN.test(value) && !YAML_WORDS.test(value)) {
    return value;
  }
  return value.includes('{{') ? `{{ quote ${goLiteral(value)} }}` : goLiteral(value);
}

/** Reads a field at any depth. Each step is in brackets, so that a missing or null one gives nothing and no error. */
export function goPath(root: string, path: readonly (string | number)[]): string {
  return path.reduce<string>((holder, step) => {
    if (typeof step === 'number') {
      return `(${holder} | default list${' | rest'.repeat(step)} | first)`;
    }
    return /^[A-Za-z_]\w*$/.test(step)
      ? `(${holder}).${step}`
      : `(index (${holder} | default dict) ${goLiteral(step)})`;
  }, root);
}

/** Joins tests, of which an undefined one is always true. */
export function allOf(tests: readonly (string | undefined)[]): string | undefined {
  const distinct = [...new Set(tests)].filter((test) => test !== undefined);
  return distinct.length > 1 ? `(and ${distinct.join(' ')})` : distinct[0];
}

/** An expression without its outer brackets, for the places that need none. */
export function bare(expression: string): string {
  return /^\([a-z].*\)$/s.test(expression) ? expression.slice(1, -1) : expression;
}
