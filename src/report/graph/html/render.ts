import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PageGraph } from './page-graph';
import { PACKAGE_ROOT } from '../../../catalog/package-root';

/** One page that needs no other file. Its policy lets only our own script run, and lets nothing be fetched. */
export function renderHtml(graph: PageGraph): string {
  const style = packageFile('data/graph-page/style.css');
  // scripts/bundle-page.js makes this from ../page.
  const script = packageFile('lib/report/graph/page.js');
  const policy = `default-src 'none'; style-src '${hashOf(style)}'; script-src '${hashOf(script)}'`;
  const data = JSON.stringify(graph).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${graph.plan ? 'Plan' : 'Teardown graph'}</title>
<style>${style}</style>
</head>
<body>
${packageFile('data/graph-page/body.html')}<script type="application/json" id="graph">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** A browser hashes a text after it has made all line ends alike. */
function packageFile(path: string): string {
  return readFileSync(join(PACKAGE_ROOT, path), 'utf8').replaceAll('\r\n', '\n');
}

function hashOf(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
