// Builds template-engine/ into data/template-engine/. With --check, fails if the committed files are not what it builds.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { PACKAGE_ROOT } from '../src/catalog/package-root';
import { ENGINE_FILE, MOST_MEMORY_MIB } from '../src/render/functions/go-templating/engine';

const SOURCE = join(PACKAGE_ROOT, 'template-engine');
const LICENCES_FILE = join(ENGINE_FILE, '..', 'LICENSES.txt');
const MEMORY_SECTION = 5;
const PAGES_PER_MIB = 16;

/** Runs the very release of Go that go.mod names, with none of the machine's settings that change what it builds. */
function go(...args: string[]): string {
  const [, release] = /^go (\S+)$/m.exec(readFileSync(join(SOURCE, 'go.mod'), 'utf8'))!;
  const settings = { GOTOOLCHAIN: `go${release}`, GOOS: 'wasip1', GOARCH: 'wasm', CGO_ENABLED: '0', GOWORK: 'off' };
  const env = { ...process.env, ...settings, GOFLAGS: '-mod=readonly', GOEXPERIMENT: '', GOWASM: '' };
  return execFileSync('go', args, { cwd: SOURCE, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function build(): Buffer {
  const scratch = mkdtempSync(join(tmpdir(), 'template-engine-'));
  try {
    const output = join(scratch, 'engine.wasm');
    go('build', '-buildmode=c-shared', '-trimpath', '-buildvcs=false', '-ldflags=-s -w -buildid=', '-o', output, '.');
    return withMemoryLimit(readFileSync(output));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Go's linker cannot give a module's memory a maximum, so this writes one into the memory section. */
function withMemoryLimit(module: Buffer): Buffer {
  let offset = 8;
  const readNumber = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = module[offset++];
      value += (byte % 0x80) * 2 ** shift;
      if (byte < 0x80) {
        return value;
      }
    }
  };
  const encode = (value: number): number[] =>
    value < 0x80 ? [value] : [(value % 0x80) + 0x80, ...encode(Math.floor(value / 0x80))];

  while (offset < module.length) {
    const start = offset;
    const [section, size] = [readNumber(), readNumber()];
    const end = offset + size;
    if (section === MEMORY_SECTION) {
      const [count, , initialPages] = [readNumber(), readNumber(), readNumber()];
      const hasMaximum = 1;
      const body = [count, hasMaximum, ...encode(initialPages), ...encode(MOST_MEMORY_MIB * PAGES_PER_MIB)];
      return Buffer.concat([
        module.subarray(0, start),
        Buffer.from([section, body.length, ...body]),
        module.subarray(end),
      ]);
    }
    offset = end;
  }
  throw new Error('the module has no memory section');
}

/** The licences and notices of Go and of every module that is linked in. */
function licences(): string {
  const listed = go(
    'list',
    '-deps',
    '-f',
    '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}',
    '.',
  );
  const modules = [...new Set(listed.split('\n').filter(Boolean))].sort().map((line) => line.split('\t'));
  const [release, root] = go('env', 'GOVERSION', 'GOROOT').trim().split('\n');
  const sections = [[`Go ${release}`, root], ...modules].map(([title, folder]) => {
    const files = readdirSync(folder).filter((name) => /^(LICEN[CS]E|NOTICE|COPYING|PATENTS)/i.test(name));
    if (!files.length) {
      throw new Error(`${title} has no licence file`);
    }
    const texts = files.sort().map((name) => readFileSync(join(folder, name), 'utf8').replaceAll('\r', '').trim());
    return [`===== ${title} =====`, ...texts].join('\n\n');
  });
  return `engine.wasm.br contains the following software.\n\n${sections.join('\n\n')}\n`;
}

const engine = build();
if (!process.argv.includes('--check')) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(ENGINE_FILE, brotliCompressSync(engine, { params }));
  writeFileSync(LICENCES_FILE, licences());
} else {
  go('vet', '.');
  const unformatted = execFileSync('gofmt', ['-l', SOURCE], { encoding: 'utf8' });
  if (unformatted) {
    console.error(`gofmt would change:\n${unformatted}`);
    process.exitCode = 1;
  }
  // Compared unpacked, since releases of Node pack differently.
  const isFresh = engine.equals(brotliDecompressSync(readFileSync(ENGINE_FILE)));
  if (!isFresh || licences() !== readFileSync(LICENCES_FILE, 'utf8')) {
    console.error(
      'data/template-engine is not what template-engine/ builds: run `npm run build:engine`, and commit it.',
    );
    process.exitCode = 1;
  }
}
