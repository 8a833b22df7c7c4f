// The GitHub Action of action.yml. The runner starts it as it is, so it uses nothing but Node's own modules.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, existsSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { baseCommit } = require('./base-commit');
const { updateComment } = require('./comment');
const { name, bin } = require('../../package.json');

const { env } = process;
const ACTION_ROOT = join(__dirname, '../..');
/** The token is an input, and the command may load the pull request's own rules. */
const WITHOUT_INPUTS = Object.fromEntries(Object.entries(env).filter(([key]) => !key.startsWith('INPUT_')));

/** @param {string} key @returns {string} */
function input(key) {
  return (env[`INPUT_${key.toUpperCase()}`] ?? '').trim();
}

/** @param {string} key @returns {string[]} */
function linesOf(key) {
  return input(key)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** @param {string} key @returns {boolean} */
function isOn(key) {
  if (!/^(true|false)$/i.test(input(key))) {
    throw new Error(`the input ${key} must be true or false, not ${JSON.stringify(input(key))}`);
  }
  return input(key).toLowerCase() === 'true';
}

/** @param {'error' | 'warning'} level @param {string} message @returns {void} */
function annotate(level, message) {
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** @param {string} variable names a file that the runner reads @param {string} text @returns {void} */
function tellRunner(variable, text) {
  if (env[variable]) {
    appendFileSync(env[variable], text);
  }
}

/** @param {any} event @returns {string[]} */
function argumentsFor(event) {
  const command = input('command');
  if (!['plan', 'check'].includes(command)) {
    throw new Error(`the input command must be plan or check, not ${JSON.stringify(command)}`);
  }
  if (input('base') && input('before')) {
    throw new Error('give the input base or the input before, not both');
  }
  const before = command === 'plan' ? linesOf('before') : [];
  const usesGit = command === 'plan' && !before.length;
  return [
    command,
    ...(usesGit ? [`--git=${input('base') || baseCommit(env.GITHUB_EVENT_NAME, event)}`] : []),
    ...(isOn('strict') ? ['--strict'] : []),
    ...linesOf('args'),
    '--format=markdown',
    `--title=${input('title')}`,
    '--',
    ...before,
    ...linesOf('path'),
  ];
}

/** @returns {string} the copy of the command that the project has installed, or else this action's own */
function findCommand() {
  const own = join(ACTION_ROOT, bin[name]);
  const found = [resolve('node_modules', name, bin[name]), own].find((file) => existsSync(file));
  if (found) {
    return found;
  }
  const build = spawnSync('npm', ['ci', '--include=dev'], { cwd: ACTION_ROOT, env: WITHOUT_INPUTS, stdio: 'inherit' });
  if (build.status !== 0) {
    throw new Error(`npm could not build ${name}: set up Node first, or install ${name} in the project`);
  }
  return own;
}

/** @param {any} event @returns {{ status: number, report: string }} */
function judge(event) {
  process.chdir(input('working-directory') || '.');
  const args = argumentsFor(event);
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [findCommand(), ...args], {
    encoding: 'utf8',
    env: WITHOUT_INPUTS,
    maxBuffer: Infinity,
  });
  if (error) {
    throw error;
  }
  // Names from the manifests must not be taken for workflow commands.
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}\n${stdout}${stderr}\n::${resume}::`);
  // Node exits with 1 when a program crashes, so the code alone does not show that there is a verdict.
  const start = stdout.indexOf(marker());
  if (start < 0 || (status !== 0 && status !== 1)) {
    throw new Error(`${name} could not run: ${stderr.trim()}`);
  }
  return { status, report: stdout.slice(start) };
}

/** @returns {string} the first line of the command's Markdown, which a run that gives none needs too */
function marker() {
  const words = [name, input('command'), input('title')].filter(Boolean).map(encodeURIComponent);
  return `<!-- ${words.join(' ')} -->`;
}

/** @returns {Promise<number>} the exit code */
async function main() {
  const event = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  const comments = isOn('comment') && event.pull_request;
  let result;
  try {
    result = judge(event);
  } catch (error) {
    annotate('error', error.message);
    // The verdict on an earlier commit must not be left standing.
    const report = `${marker()}\n## ${name}\n\n**The latest commit was not judged.** The log of the job says why.\n`;
    result = { status: 2, report };
  }
  tellRunner('GITHUB_STEP_SUMMARY', result.report);
  tellRunner('GITHUB_OUTPUT', `exit-code=${result.status}\n`);
  if (comments) {
    const place = { api: env.GITHUB_API_URL, repository: env.GITHUB_REPOSITORY, number: event.pull_request.number };
    // A pull request from a fork gets a token that cannot write. The verdict stands all the same.
    await updateComment({ ...place, token: input('token') }, marker(), result.report).catch((error) =>
      annotate('warning', `the comment was not written, so see the summary of the job: ${error.message}`),
    );
  }
  return result.status;
}

main().then(
  (status) => (process.exitCode = status),
  (error) => {
    annotate('error', error.message);
    process.exitCode = 2;
  },
);
