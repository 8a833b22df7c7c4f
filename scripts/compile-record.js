// Records what a compilation read and wrote, so that other tasks can skip the next one while neither has changed.
//   begin      removes lib, and notes the inputs
//   end        notes the outputs
//   is-stale   exits with 1 only if both are as noted
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { join } = require('node:path');

const INPUTS = ['src', 'scripts', 'README.md', 'package.json', 'package-lock.json', 'tsconfig.json', '.projen'];
const OUTPUTS = ['lib', '.jsii'];
const RECORD = join('lib', '.compiled');

function filesAt(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    return fs.readdirSync(path).flatMap((name) => filesAt(join(path, name)));
  }
  return stats && path !== RECORD ? [path] : [];
}

/** By content, because a checkout or a copy can give a changed file an older time. */
function digestOf(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesAt).sort()) {
    const content = fs.readFileSync(file);
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return `${hash.digest('hex')}\n`;
}

function isFresh() {
  try {
    return fs.readFileSync(RECORD, 'utf8') === digestOf(INPUTS) + digestOf(OUTPUTS);
  } catch {
    // A crash would exit with 1 too, and skip the compilation.
    return false;
  }
}

const COMMANDS = {
  'begin'() {
    // The compiler leaves the output of deleted sources behind, and it would be packed.
    fs.rmSync('lib', { recursive: true, force: true });
    fs.mkdirSync('lib');
    // Noted first, so that an edit during the compilation counts as a change.
    fs.writeFileSync(RECORD, digestOf(INPUTS));
  },
  'end'() {
    fs.appendFileSync(RECORD, digestOf(OUTPUTS));
  },
  'is-stale'() {
    process.exitCode = isFresh() ? 1 : 0;
  },
};

COMMANDS[process.argv[2]]();
