// Bundles the script of the HTML page for browsers. `--format html` copies the result into each page.
const { buildSync } = require('esbuild');

buildSync({
  entryPoints: ['src/report/graph/page/main.ts'],
  outfile: 'lib/report/graph/page.js',
  bundle: true,
  platform: 'browser',
  target: 'es2022',
  logLevel: 'warning',
});
