import * as fs from 'fs';
import * as net from 'net';
import * as os from 'os';
import * as path from 'path';
import { setTimeout as sleep } from 'timers/promises';
import { loadAll } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { Api, KubeObject } from './api';
import { Daemon, freePort } from './daemon';
import {
  crossplaneProgram,
  goTemplatesProgram,
  patchAndTransformProgram,
  providerKubernetesProgram,
  upstreamFolder,
} from './tools';
import { waitFor } from './wait';
import { selfSignedCertificate } from '../../self-signed';

/** provider-kubernetes has no flag for either port. */
const PROVIDER_PORTS = { metrics: 8080, webhook: 9443 };

/** Crossplane's programs listen on every interface, with no flag against that. */
function requireLoopbackOnly() {
  if (Object.values(os.networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
    throw new Error('Crossplane would be open to the network: run `npm run test:cluster`, which isolates the tests');
  }
}

function manifestsIn(folder: string, pattern: string): KubeObject[] {
  return globSync(pattern, { cwd: folder, absolute: true }).flatMap(
    (file) => loadAll(fs.readFileSync(file, 'utf8')).filter(Boolean) as KubeObject[],
  );
}

/** Listens on the port until the returned server is closed. Undefined if the port is taken. */
function occupy(port: number): Promise<net.Server | undefined> {
  return new Promise((resolve) => {
    const server = net.createServer().once('error', () => resolve(undefined));
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
}

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1').once('error', () => resolve(false));
    socket.once('connect', () => resolve(Boolean(socket.destroy())));
  });
}

/** Starts the real function-patch-and-transform, without TLS unless `flags` say otherwise. */
export async function startPatchAndTransform(logFile: string, flags = ['--insecure']) {
  requireLoopbackOnly();
  const port = await freePort();
  // The function takes this port if it is free, and does without it otherwise.
  const reservation = await occupy(PROVIDER_PORTS.metrics);
  const daemon = new Daemon(patchAndTransformProgram(), [`--address=127.0.0.1:${port}`, ...flags], logFile);
  try {
    await daemon.waitUntil(() => accepts(port));
    await sleep(1000);
  } finally {
    reservation?.close();
  }
  return { daemon, address: `127.0.0.1:${port}` };
}

/** Crossplane's core, with its Usage controller and webhook, and on request a real function and a real provider. */
export class Crossplane {
  static coreCrds(): KubeObject[] {
    return manifestsIn(upstreamFolder('crossplane'), 'cluster/crds/*.yaml');
  }

  private readonly daemons: Daemon[] = [];
  private readonly certificates: string;
  private readonly caBundle: string;

  constructor(
    private readonly api: Api,
    private readonly kubeconfig: string,
    private readonly folder: string,
  ) {
    requireLoopbackOnly();
    const { key, cert } = selfSignedCertificate();
    this.certificates = fs.mkdtempSync(path.join(folder, 'tls-'));
    this.caBundle = Buffer.from(cert).toString('base64');
    for (const [file, content] of Object.entries({ 'ca.crt': cert, 'tls.crt': cert, 'tls.key': key })) {
      fs.writeFileSync(path.join(this.certificates, file), content);
    }
  }

  /** Call this once `coreCrds` are served. */
  async startCore(): Promise<void> {
    const [webhook, metrics, health] = [await freePort(), await freePort(), await freePort()];
    const core = this.run('crossplane', crossplaneProgram(), [
      'core',
      'start',
      `--tls-server-certs-dir=${this.certificates}`,
      `--tls-client-certs-dir=${this.certificates}`,
      `--xpkg-cache-dir=${this.folder}/packages`,
      '--package-runtime=External',
      `--webhook-port=${webhook}`,
      `--metrics-port=${metrics}`,
      `--health-probe-port=${health}`,
    ]);
    await core.waitUntil(async () => (await fetch(`http://127.0.0.1:${health}/readyz`)).ok);

    const [configuration] = manifestsIn(upstreamFolder('crossplane'), 'cluster/webhookconfigurations/usage.yaml');
    configuration.webhooks[0].clientConfig = this.clientConfig(webhook, 'validate-no-usages');
    await this.api.apply(configuration);
    await this.waitForWebhook();
  }

  /** Runs function-patch-and-transform under that name. A paused revision stands in for the package, so nothing is pulled. */
  async startFunction(): Promise<void> {
    const { daemon, address } = await startPatchAndTransform(`${this.folder}/function.log`, [
      `--tls-certs-dir=${this.certificates}`,
    ]);
    this.daemons.push(daemon);
    await this.registerFunction('function-patch-and-transform', address);
  }

  /** Runs the suite's own function for Go templates under the name function-go-templating. */
  async startGoTemplates(): Promise<void> {
    const port = await freePort();
    const flags = [`--address=127.0.0.1:${port}`, `--tls-certs-dir=${this.certificates}`];
    await this.run('go-templates', goTemplatesProgram(), flags).waitUntil(() => accepts(port));
    await this.registerFunction('function-go-templating', `127.0.0.1:${port}`);
  }

  providerKubernetesCrds(): KubeObject[] {
    const crds = manifestsIn(upstreamFolder('provider-kubernetes'), 'package/crds/*.yaml');
    for (const { spec } of crds.filter((crd) => crd.spec.conversion?.webhook)) {
      spec.conversion.webhook.clientConfig = this.clientConfig(PROVIDER_PORTS.webhook, 'convert');
    }
    return crds;
  }

  /** Its ports are fixed, so only one test file can use it. Call this once its CRDs are served. */
  async startProviderKubernetes(): Promise<void> {
    const free = await waitFor('the ports of provider-kubernetes', () => occupy(PROVIDER_PORTS.metrics));
    await new Promise((resolve) => free.close(resolve));
    const provider = this.run('provider-kubernetes', providerKubernetesProgram(), ['--poll=5s'], {
      TLS_SERVER_CERTS_DIR: this.certificates,
    });
    await provider.waitUntil(() => accepts(PROVIDER_PORTS.webhook));
  }

  async stop(): Promise<void> {
    await Promise.all(this.daemons.splice(0).map((daemon) => daemon.stop()));
  }

  private async registerFunction(name: string, address: string): Promise<void> {
    const revision = await this.api.apply({
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'FunctionRevision',
      metadata: {
        name: `${name}-1`,
        labels: { 'pkg.crossplane.io/package': name },
        annotations: { 'crossplane.io/paused': 'true' },
      },
      spec: { desiredState: 'Active', revision: 1, image: 'example.invalid/function:v1' },
    });
    await this.api.patch(revision, { status: { endpoint: address, capabilities: ['composition'] } }, 'status');
  }

  private async waitForWebhook(): Promise<void> {
    const metadata = { name: 'usage-canary', namespace: 'default' };
    const canary = await this.api.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
    const of = { apiVersion: 'v1', kind: 'ConfigMap', resourceRef: { name: metadata.name } };
    await this.api.apply({
      apiVersion: 'protection.crossplane.io/v1beta1',
      kind: 'Usage',
      metadata,
      spec: { of, reason: 'canary' },
    });
    await waitFor("Crossplane's webhook to refuse", () => this.api.tryDelete(canary, { dryRun: ['All'] }));
  }

  private clientConfig(port: number, route: string) {
    return { url: `https://127.0.0.1:${port}/${route}`, caBundle: this.caBundle };
  }

  private run(name: string, program: string, args: string[], env = {}): Daemon {
    const daemon = new Daemon(program, args, `${this.folder}/${name}.log`, { KUBECONFIG: this.kubeconfig, ...env });
    this.daemons.push(daemon);
    return daemon;
  }
}
