/* eslint-disable @typescript-eslint/no-require-imports -- each function is loaded on first use, to keep the start quick */
import { Fields, textOf, valueAt } from '../../model/manifest';
import { CompositionFunction } from '../function';

interface KnownFunction {
  /** The name of the function's package, without registry, owner or version. */
  readonly name: string;
  readonly inputGroup: string;
  readonly inputKind: string;
  load(): CompositionFunction;
}

const KNOWN_FUNCTIONS: readonly KnownFunction[] = [
  {
    name: 'function-patch-and-transform',
    inputGroup: 'pt.fn.crossplane.io',
    inputKind: 'Resources',
    load: () => require('./patch-and-transform').patchAndTransform,
  },
  {
    name: 'function-go-templating',
    inputGroup: 'gotemplating.fn.crossplane.io',
    inputKind: 'GoTemplate',
    load: () => require('./go-templating').goTemplating,
  },
  {
    name: 'function-environment-configs',
    inputGroup: 'environmentconfigs.fn.crossplane.io',
    inputKind: 'Input',
    load: () => require('./environment-configs').environmentConfigs,
  },
  {
    name: 'function-auto-ready',
    inputGroup: 'autoready.fn.crossplane.io',
    inputKind: 'Input',
    load: () => require('./auto-ready').autoReady,
  },
  {
    name: 'function-sequencer',
    inputGroup: 'sequencer.fn.crossplane.io',
    inputKind: 'Input',
    load: () => require('./sequencer').sequencer,
  },
];

/**
 * The function that runs a step of a pipeline, or undefined if it is not one that runs in this process.
 * @param installedFunctions The manifests of the Function objects in the input.
 */
export function functionFor(step: Fields, installedFunctions: readonly Fields[]): CompositionFunction | undefined {
  return knownFunctionFor(step, installedFunctions)?.load();
}

/** The package name of the function that `functionFor` picks, such as `function-auto-ready`. */
export function functionNameFor(step: Fields, installedFunctions: readonly Fields[]): string | undefined {
  return knownFunctionFor(step, installedFunctions)?.name;
}

function knownFunctionFor(step: Fields, installedFunctions: readonly Fields[]): KnownFunction | undefined {
  const inputGroup = textOf(valueAt(step, 'input', 'apiVersion'))?.split('/')[0];
  const inputKind = valueAt(step, 'input', 'kind');
  const byInput = KNOWN_FUNCTIONS.find((known) => known.inputGroup === inputGroup && known.inputKind === inputKind);
  if (byInput) {
    return byInput;
  }
  const referenced = textOf(valueAt(step, 'functionRef', 'name'));
  const installed = installedFunctions.find((candidate) => valueAt(candidate, 'metadata', 'name') === referenced);
  const image = textOf(valueAt(installed, 'spec', 'package'));
  // Crossplane names a Function that it installs as a dependency after the owner and the package.
  const name = image ? image.split('/').pop()!.split(/[:@]/)[0] : (referenced ?? '');
  return KNOWN_FUNCTIONS.find((known) => name === known.name || name.endsWith(`-${known.name}`));
}
