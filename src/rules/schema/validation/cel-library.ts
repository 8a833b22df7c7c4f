// cel-js is published only as an ES module, which the oldest Node that we support cannot require. Compiling therefore
// bundles it into this file's output: see scripts/bundle-cel.js.

/** The part of cel-js that we use. */
export interface CelLibrary {
  readonly Environment: new (options: object) => CelEnvironment;
  readonly Optional: { of(value: unknown): unknown };
}

export interface CelEnvironment {
  registerFunction(signature: string, handler: (text: string, pattern: string) => boolean): CelEnvironment;
  parse(expression: string): (variables: object) => unknown;
}

/** Loads the library. Few schemas have rules for it, so most runs never do. */
export function loadCelLibrary(): CelLibrary {
  // eslint-disable-next-line @typescript-eslint/no-require-imports, import/no-extraneous-dependencies
  return require('@marcbachmann/cel-js');
}
