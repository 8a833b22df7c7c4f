// Gives each command one minified file, and makes lib/cli/bin.js choose among them. Node spends most of a small check
// on loading code, so a command should read neither hundreds of files nor the code of the other commands.
const { existsSync, readdirSync, writeFileSync } = require('node:fs');
const { build } = require('esbuild');

const COMMANDS = readdirSync('src/cli').filter((name) => existsSync(`src/cli/${name}/command.ts`));
/** The packages that every run loads. They also ship in node_modules, with their licences. */
const BUNDLED_PACKAGES = ['commander', 'fastest-levenshtein', 'js-yaml', 'picocolors'];

function leaveOutAllBut(command) {
  return {
    name: 'leave-out',
    setup({ onResolve }) {
      onResolve({ filter: /^\.\/[a-z]+\/command$/ }, ({ path }) =>
        path === `./${command}/command` ? undefined : { path: `../cli/${path.slice(2)}`, external: true },
      );
      // It is large, and has a bundle of its own: see bundle-cel.js.
      onResolve({ filter: /\/cel-library$/ }, () => ({
        path: '../rules/schema/validation/cel-library',
        external: true,
      }));
      // Its ES module parses far more slowly on Node 20, where objects that are made by spreading all differ in shape.
      onResolve({ filter: /^js-yaml$/ }, () => ({ path: require.resolve('js-yaml') }));
      onResolve({ filter: /^[^.]/ }, ({ path }) => (BUNDLED_PACKAGES.includes(path) ? undefined : { external: true }));
    },
  };
}

const LAUNCHER = `#!/usr/bin/env node
const commands = ${JSON.stringify(COMMANDS)};
require(\`../bundles/\${process.argv.slice(2).find((arg) => commands.includes(arg)) ?? 'explain'}.js\`);
`;

void Promise.all(
  COMMANDS.map((command) =>
    build({
      entryPoints: ['./src/cli/bin.ts'],
      outfile: `lib/bundles/${command}.js`,
      bundle: true,
      minify: true,
      platform: 'node',
      target: 'node20',
      plugins: [leaveOutAllBut(command)],
      logLevel: 'warning',
    }),
  ),
).then(() => writeFileSync('lib/cli/bin.js', LAUNCHER, { mode: 0o755 }));
