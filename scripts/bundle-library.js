// Joins the compiled library into one file, which loads in half the time of its hundreds of modules.
const { writeFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { build } = require('esbuild');

/** Few apps load these, and they share no state with the rest. */
const LOADED_APART = {
  './plugin-validation': '../cli/check/plugin-validation',
  './cel-library': '../rules/schema/validation/cel-library',
};

const loadApart = {
  name: 'load-apart',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\// }, ({ path }) => LOADED_APART[path] && { path: LOADED_APART[path], external: true });
  },
};

// It is not minified, because Node prints the line that an error was thrown on.
void build({
  entryPoints: ['lib/index.js'],
  outfile: 'lib/bundles/library.js',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  plugins: [loadApart],
  logLevel: 'warning',
}).then(() => {
  // An ES module can import only the names that are spelled out.
  const names = Object.keys(require(resolve('lib/bundles/library.js')));
  const lines = [
    '"use strict";',
    'Object.defineProperty(exports, "__esModule", { value: true });',
    'const library = require("./bundles/library");',
    ...names.map((name) => `exports.${name} = library.${name};`),
    // The bundler renames some classes. Its own option to keep names would slow down every closure.
    'for (const [value, each] of Object.entries(library)) {',
    '  if (typeof each === "function") Object.defineProperty(each, "name", { value });',
    '}',
  ];
  writeFileSync('lib/index.js', `${lines.join('\n')}\n`);
});
