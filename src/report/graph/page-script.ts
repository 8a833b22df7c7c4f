import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

const ENTRY = 'report/graph/page/main';
const DAGRE = '@dagrejs/dagre';

/** The compiled modules of ./page, what they import, and dagre's browser build, as one script. */
export function pageScript(lib: string): string {
  const ids = new Set([ENTRY]);
  const modules = [define(DAGRE, readFileSync(require.resolve(`${DAGRE}/dist/dagre.min.js`), 'utf8'))];
  for (const id of ids) {
    const source = readFileSync(join(lib, `${id}.js`), 'utf8').replace(/^\/\/# sourceMappingURL=.*/m, '');
    modules.push(
      define(
        id,
        source.replace(/\brequire\("(\.[^"]*)"\)/g, (_call, path: string) => {
          const imported = posix.join(posix.dirname(id), path);
          ids.add(imported);
          return `require("${imported}")`;
        }),
      ),
    );
  }
  return `
/* ${DAGRE}\n${readFileSync(require.resolve(`${DAGRE}/LICENSE`), 'utf8')}*/
const modules = {\n${modules.join(',\n')}\n};
const loaded = {};
function load(id) {
  if (!loaded[id]) modules[id](loaded[id] = { exports: {} }, loaded[id].exports, load);
  return loaded[id].exports;
}
load("${ENTRY}");
`;
}

function define(id: string, source: string): string {
  return `"${id}"(module, exports, require) {\n${source}\n}`;
}
