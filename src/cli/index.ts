export * from './check-plugin';
