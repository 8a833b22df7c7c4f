// Bundles the script of the graph's HTML page for browsers. `graph --format html` copies the result into each page.
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { buildSync } = require('esbuild');

const BUNDLED_PACKAGES = ['@dagrejs/dagre', '@dagrejs/graphlib'];

function licenceOf(name) {
  const file = join(dirname(require.resolve(`${name}/package.json`)), 'LICENSE');
  return `/* ${name}\n${readFileSync(file, 'utf8')}*/`;
}

buildSync({
  entryPoints: ['src/report/graph/page/main.ts'],
  outfile: 'lib/report/graph/page.js',
  bundle: true,
  platform: 'browser',
  target: 'es2022',
  legalComments: 'none',
  banner: { js: BUNDLED_PACKAGES.map(licenceOf).join('\n') },
  logLevel: 'warning',
});
