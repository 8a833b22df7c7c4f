export * from './synth';
export * from './resources';
export * from './providers';
export * from './cli';
export * from './guardrails';
