export * from './synth';
export * from './resources';
export * from './compositions';
export * from './providers';
export * from './cli';
export * from './guardrails';
export { ImportedKind } from './resources/managed/imported-kind';
export * from './delivery';
