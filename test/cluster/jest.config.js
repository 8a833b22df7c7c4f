const { jest } = require('../../package.json');

module.exports = {
  rootDir: '../..',
  roots: ['<rootDir>/test/cluster'],
  testMatch: ['**/*.test.ts'],
  transform: jest.transform,
  transformIgnorePatterns: jest.transformIgnorePatterns,
  moduleNameMapper: jest.moduleNameMapper,
  // Most of a scenario is waiting, so files and `test.concurrent` cases overlap even on two cores.
  maxWorkers: 3,
  maxConcurrency: 12,
  // Longer than any wait in the harness, whose errors say more than jest's.
  testTimeout: 600_000,
  verbose: true,
};
