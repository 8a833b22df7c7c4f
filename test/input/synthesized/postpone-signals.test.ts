import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { scratchFolder } from '../../scratch';

/** Runs a program that signals itself between the renames of two files, and then has more to do. */
function interrupt(signal: string, setUp = '') {
  const folder = scratchFolder();
  const outfile = join(folder, 'replace-files.js');
  const source = join(__dirname, '../../../src/input/synthesized/replace-files.ts');
  buildSync({ entryPoints: [source], bundle: true, platform: 'node', outfile });
  ['a', 'b'].forEach((name) => writeFileSync(join(folder, name), 'old'));
  const program = `
    ${setUp}
    const fs = require('node:fs'), rename = fs.renameSync;
    fs.renameSync = (from, to) => { rename(from, to); if (to === 'a') process.kill(process.pid, '${signal}'); };
    require('./replace-files.js').replaceFiles('.', new Map([['a', 'new'], ['b', 'new']]), []);
    setTimeout(() => console.log('went on'), 200);`;
  const result = spawnSync(process.execPath, ['-e', program], { cwd: folder, encoding: 'utf8' });
  return [result.signal, result.stdout, ...['a', 'b'].map((name) => readFileSync(join(folder, name), 'utf8'))];
}

test.each(['SIGINT', 'SIGTERM'])('%s ends the process, but only after the write', (signal) => {
  expect(interrupt(signal)).toEqual([signal, '', 'new', 'new']);
});

test("the program's own listener is called once, and decides", () => {
  const listener = "process.once('SIGINT', () => console.log('handled'));";
  expect(interrupt('SIGINT', listener)).toEqual([null, 'handled\nwent on\n', 'new', 'new']);
});
