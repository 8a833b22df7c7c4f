import { Environment } from '@marcbachmann/cel-js';

const INPUTS = ['object', 'oldObject', 'request', 'params', 'variables'];
const environment = INPUTS.reduce(
  (declared, name) => declared.registerVariable(name, 'dyn'),
  new Environment({ enableOptionalTypes: true }),
);
const programs = new Map<string, (inputs) => unknown>();

function compile(expression: string) {
  if (!programs.has(expression)) {
    programs.set(expression, environment.parse(expression));
  }
  return programs.get(expression)!;
}

/** A JSON value as the API server hands it to CEL, where a whole number is an int. */
function toCel(value: unknown) {
  return JSON.parse(JSON.stringify(value ?? null), (_, item) => (Number.isInteger(item) ? BigInt(item) : item));
}

/**
 * A function that evaluates the expressions of one policy. As in the API server, a variable sees only the variables
 * before it, and is evaluated only when an expression reads it.
 */
export function celEvaluator(inputs: object, variables: { name: string; expression: string }[] = []) {
  const converted = toCel(inputs);
  const evaluate = (expression: string, visible = variables): unknown => {
    const lazy = {};
    visible.forEach((variable, position) => {
      const get = () => evaluate(variable.expression, visible.slice(0, position));
      Object.defineProperty(lazy, variable.name, { get });
    });
    return compile(expression)({ ...converted, variables: lazy });
  };
  variables.forEach(({ expression }) => compile(expression));
  return (expression: string) => evaluate(expression);
}
