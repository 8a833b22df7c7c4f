const { spawnSync } = require('node:child_process');

/** @param {...string} args @returns {string | undefined} what git printed, unless it failed */
function git(...args) {
  const { status, stdout } = spawnSync('git', args, { encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/**
 * The commit that the change starts from. It is fetched if the checkout is shallow.
 *
 * @param {string} eventName @param {any} event @returns {string}
 */
function baseCommit(eventName, event) {
  const commit = {
    pull_request: () => targetOf(event.pull_request),
    merge_group: () => event.merge_group.base_sha,
    push: () => event.before,
  }[eventName]?.();
  // A push that makes a branch has only zeros here.
  if (!/^(?!0+$)[0-9a-f]{40,64}$/.test(commit ?? '')) {
    throw new Error(`this ${eventName} event does not say which commit to compare with: set the input base`);
  }
  const isPresent = () => git('cat-file', '-e', `${commit}^{commit}`) !== undefined;
  if (!isPresent()) {
    git('fetch', '--quiet', '--no-tags', '--depth=1', 'origin', commit);
  }
  if (!isPresent()) {
    throw new Error(`the commit ${commit} could not be fetched: run actions/checkout first, with fetch-depth: 0`);
  }
  return commit;
}

/**
 * GitHub's trial merge has the tip of the target branch as its first parent, which can be newer than the event's base.
 *
 * @param {{ base: { sha: string }, head: { sha: string } }} pullRequest @returns {string}
 */
function targetOf({ base, head }) {
  const [header] = (git('cat-file', 'commit', 'HEAD') ?? '').split('\n\n');
  const [first, second] = Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent]) => parent);
  return second === head.sha ? first : base.sha;
}

module.exports = { baseCommit };
