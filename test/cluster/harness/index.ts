export * from './api';
export * from './cloud';
export * from './cluster';
export * from './crossplane';
export * from './fake-crds';
export * from './real-crds';
export * from './tools';
export * from './wait';
