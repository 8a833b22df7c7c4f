export * from './check/plugin';
