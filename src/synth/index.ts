export * from './checks';
export * from './custom-rule';
export * from './findings';
