// Before it builds a git URL, npm installs the development dependencies. Under `npm install --global`, which is how
// pre-commit installs our hooks, it passes that flag on, and so leaves the clone without them.
const { execFileSync } = require('node:child_process');
const { existsSync } = require('node:fs');

if (!existsSync('node_modules/projen')) {
  const flags = ['--global=false', '--include=dev', '--ignore-scripts', '--no-audit'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: 'inherit' });
}
