// Bundles cel-js, which is published only as an ES module, into the one CommonJS file of the library that loads it.
const { readFileSync } = require('node:fs');
const { buildSync } = require('esbuild');

const FILE = 'rules/schema/validation/cel-library';

buildSync({
  entryPoints: [`src/${FILE}.ts`],
  outfile: `lib/${FILE}.js`,
  bundle: true,
  platform: 'node',
  target: 'node20',
  legalComments: 'none',
  banner: { js: `/* @marcbachmann/cel-js\n${readFileSync('node_modules/@marcbachmann/cel-js/LICENSE', 'utf8')}*/` },
  logLevel: 'warning',
});
