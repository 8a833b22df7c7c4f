const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

/**
 * Writes the report into our comment with this marker, or into a new one if there is none.
 *
 * @param {{ api: string, repository: string, number: number, token: string }} pullRequest
 * @param {string} marker @param {string} body @returns {Promise<void>}
 */
async function updateComment({ api, repository, number, token }, marker, body) {
  /** @param {string} method @param {string} path @param {object} [content] @returns {Promise<any>} */
  const request = async (method, path, content) => {
    const response = await fetch(api + path, {
      method,
      headers: { accept: 'application/vnd.github+json', authorization: `Bearer ${token}` },
      body: content && JSON.stringify(content),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) {
      throw new Error(`GitHub answered ${response.status} to ${method} ${path}`);
    }
    return response.json();
  };

  // Anybody can type the marker, and could then edit the verdict. The token of a workflow or an app has no user.
  const self = await request('GET', '/user').catch(() => undefined);
  const isOurs = ({ user, body: text }) =>
    (self ? user?.login === self.login : user?.type === 'Bot') && text?.startsWith(marker);

  const issues = `/repos/${repository}/issues`;
  for (let page = 1; ; page++) {
    const comments = await request('GET', `${issues}/${number}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    const ours = comments.find(isOurs);
    if (ours) {
      return request('PATCH', `${issues}/comments/${ours.id}`, { body });
    }
    if (comments.length < PAGE_SIZE) {
      return request('POST', `${issues}/${number}/comments`, { body });
    }
  }
}

module.exports = { updateComment };
