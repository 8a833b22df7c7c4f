import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:https';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { managed, NET, STORE } from '../../codegen/crds';
import { selfSignedCertificate } from '../../self-signed';
import { folderWith } from '../run-cli';

const BIN = join(__dirname, '../../../lib/cli/bin.js');
const VPC = JSON.stringify(managed(NET, 'VPC'));

function node(cwd: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<{ status: unknown; stderr: string }>((resolve) => {
    execFile(process.execPath, args, { cwd, env: { ...process.env, ...env } }, (error, _, stderr) => {
      resolve({ status: error?.signal ?? error?.code ?? 0, stderr });
    });
  });
}

describe('https sources', () => {
  const identity = selfSignedCertificate();
  const trusting = { NODE_EXTRA_CA_CERTS: join(folderWith({ 'ca.pem': identity.cert }), 'ca.pem') };
  let host: string;
  const server = createServer(identity, (request, response) => {
    const location = { '/moved': '/vpc.json', '/downgrade': `http://${host}/vpc.json`, '/loop': '/loop' }[request.url!];
    const body = { '/vpc.json': VPC, '/page': '<!DOCTYPE html><html></html>' }[request.url!];
    if (request.url === '/cut') {
      response.writeHead(200, { 'content-length': VPC.length + 100 }).write(VPC, () => response.destroy());
    } else if (location) {
      response.writeHead(302, { location }).end();
    } else {
      response.writeHead(body ? 200 : 404).end(body);
    }
  });
  beforeAll(async () => {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  afterAll(() => new Promise((resolve) => server.close(resolve)));

  test('are read through redirects', async () => {
    const cwd = folderWith({});
    expect(await node(cwd, [BIN, 'import', `https://${host}/moved`], trusting)).toEqual({ status: 0, stderr: '' });
    expect(readdirSync(join(cwd, 'imports', NET))).toEqual(['index.ts', 'vpc.ts']);
  });

  test.each([
    ['https://HOST/missing?token=hunter2', trusting, 'the server answered 404'],
    ['https://me:hunter2@HOST/vpc.json', trusting, 'may not hold a user or password'],
    ['https://HOST/page', trusting, 'it is a web page'],
    ['https://HOST/cut', trusting, 'cannot read https://'],
    ['https://HOST/loop', trusting, 'redirects in a circle'],
    ['https://HOST/downgrade', trusting, 'redirects away from https'],
    ['http://HOST/vpc.json', trusting, 'only https is supported'],
    ['https://HOST/vpc.json', {}, 'certificate'],
  ])('%s is refused (%#)', async (url, env, message) => {
    const cwd = folderWith({});
    const { status, stderr } = await node(cwd, [BIN, 'import', url.replace('HOST', host)], env);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain('hunter2');
    expect(existsSync(join(cwd, 'imports'))).toBe(false);
  });
});

describe('a signal', () => {
  /** Imports a Bucket over a VPC. The process signals itself at its third call of a file operation. */
  async function interrupt(signal: string, operation: string) {
    const cwd = folderWith({
      'vpc.json': VPC,
      'bucket.json': JSON.stringify(managed(STORE, 'Bucket')),
      'signal.js': `const fs = require('fs'), real = fs.${operation}; let calls = 0;
        fs.${operation} = (...args) => { if (++calls === 3) process.kill(process.pid, '${signal}'); return real(...args); };`,
    });
    await node(cwd, [BIN, 'import', 'vpc.json']);
    const { status } = await node(cwd, ['--require', './signal.js', BIN, 'import', 'bucket.json']);
    return { cwd, status };
  }

  test('while files are moved into place waits until all are', async () => {
    const { cwd } = await interrupt('SIGINT', 'renameSync');
    expect((await node(cwd, [BIN, 'import', 'bucket.json', '--check'])).status).toBe(0);
  });

  test('that cannot be caught leaves the old output whole while files are written, and the next run tidies up', async () => {
    const { cwd, status } = await interrupt('SIGKILL', 'writeFileSync');
    expect(status).toBe('SIGKILL');
    expect((await node(cwd, [BIN, 'import', 'vpc.json', '--check'])).status).toBe(0);
    await node(cwd, [BIN, 'import', 'vpc.json']);
    expect(readdirSync(join(cwd, 'imports'))).toEqual(['index.ts', 'interfaces', NET]);
  });
});
