#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { run } from './program';
import { processTerminal } from './terminal';

void run(process.argv.slice(2), processTerminal()).then((exitCode) => {
  // A failed write may have set it already.
  process.exitCode ??= exitCode;
});

// Node 20 spends a quarter of a large check optimizing code that is about to finish, in the template engine too. Later
// releases lack the first flag. They are set once the command has loaded, because a changed flag voids Node's cache of
// its own modules.
if (process.versions.node.startsWith('20.')) {
  setFlagsFromString('--interrupt-budget=1000000');
  setFlagsFromString('--wasm-tiering-budget=200000000');
}
