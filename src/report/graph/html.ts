import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Graph } from './graph';
import { pageScript } from './page-script';
import { PACKAGE_ROOT } from '../../catalog/package-root';

/** One page that needs no other file. Its policy lets only our own script run, and lets nothing be fetched. */
export function renderHtml(graph: Graph): string {
  // A browser hashes the text after it has made all line ends alike.
  const asset = (name: string): string =>
    readFileSync(join(PACKAGE_ROOT, 'data', 'graph-page', name), 'utf8').replaceAll('\r\n', '\n');
  const style = asset('style.css');
  const script = pageScript(join(PACKAGE_ROOT, 'lib')).replaceAll('\r\n', '\n');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${hashOf(style)}'; script-src '${hashOf(script)}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Teardown graph</title>
<style>${style}</style>
</head>
<body>
${asset('body.html')}<script type="application/json" id="graph">${JSON.stringify(graph).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function hashOf(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
