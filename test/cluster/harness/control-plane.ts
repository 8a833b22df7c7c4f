import { generateKeyPairSync, randomUUID } from 'crypto';
import * as fs from 'fs';
import * as path from 'path';
import { Api } from './api';
import { Daemon, freePort } from './daemon';
import { controlPlaneProgram } from './tools';

/** etcd, an API server, and the garbage collector and namespace controller, all on loopback. */
export class ControlPlane {
  readonly kubeconfig: string;
  /** For Crossplane's service account, which may do nothing until a test gives it a role. */
  readonly crossplaneKubeconfig: string;
  api!: Api;
  private readonly daemons: Daemon[] = [];

  constructor(
    private readonly folder: string,
    private readonly enforcesRoles = false,
  ) {
    this.kubeconfig = path.join(folder, 'kubeconfig');
    this.crossplaneKubeconfig = path.join(folder, 'crossplane-kubeconfig');
  }

  async startApiServer(): Promise<void> {
    // Another process can take a free port before we listen on it.
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.startApiServerOnce(fs.mkdtempSync(path.join(this.folder, 'state-')));
      } catch (error: any) {
        await this.stop();
        if (attempt === 3 || !error.message.includes('address already in use')) {
          throw error;
        }
      }
    }
  }

  /** Call this once the CRDs are served: the garbage collector looks for new kinds only every 30 seconds. */
  async startControllers(): Promise<void> {
    const manager = this.run('kube-controller-manager', [
      `--kubeconfig=${this.kubeconfig}`,
      '--controllers=garbage-collector-controller,namespace-controller,clusterrole-aggregation-controller',
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=1000',
      '--kube-api-burst=1000',
      '--v=1',
    ]);
    await manager.waitUntil(() => manager.log.includes('Proceeding to collect garbage'));
  }

  async stop(): Promise<void> {
    this.api?.close();
    await Promise.all(this.daemons.splice(0).map((daemon) => daemon.stop()));
  }

  private async startApiServerOnce(state: string): Promise<void> {
    const etcdUrl = `http://127.0.0.1:${await freePort()}`;
    const etcd = this.run('etcd', [
      `--data-dir=${state}/etcd`,
      `--listen-client-urls=${etcdUrl}`,
      `--advertise-client-urls=${etcdUrl}`,
      '--listen-peer-urls=http://127.0.0.1:0',
      '--unsafe-no-fsync',
    ]);
    await etcd.waitUntil(() => etcd.log.includes('ready to serve client requests'));

    const [token, crossplaneToken] = [randomUUID(), randomUUID()];
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    fs.writeFileSync(
      `${state}/tokens.csv`,
      `${token},admin,admin,system:masters\n${crossplaneToken},system:serviceaccount:default:crossplane,crossplane\n`,
    );
    fs.writeFileSync(`${state}/accounts.key`, privateKey.export({ type: 'sec1', format: 'pem' }));

    const port = await freePort();
    const server = `https://127.0.0.1:${port}`;
    const apiServer = this.run('kube-apiserver', [
      `--etcd-servers=${etcdUrl}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--secure-port=${port}`,
      `--cert-dir=${state}`,
      `--token-auth-file=${state}/tokens.csv`,
      '--anonymous-auth=false',
      ...(this.enforcesRoles ? ['--authorization-mode=RBAC'] : []),
      `--service-account-issuer=${server}`,
      `--service-account-key-file=${state}/accounts.key`,
      `--service-account-signing-key-file=${state}/accounts.key`,
      '--service-cluster-ip-range=10.0.0.0/24',
      '--enable-priority-and-fairness=false',
      '--profiling=false',
    ]);
    await apiServer.waitUntil(() => apiServer.log.includes('Serving securely'));
    this.api = new Api(server, fs.readFileSync(`${state}/apiserver.crt`), token);
    await apiServer.waitUntil(() => this.api.request('GET', '/readyz'));

    for (const [file, bearer] of [
      [this.kubeconfig, token],
      [this.crossplaneKubeconfig, crossplaneToken],
    ]) {
      fs.writeFileSync(
        file,
        JSON.stringify({
          'apiVersion': 'v1',
          'kind': 'Config',
          'clusters': [
            {
              name: 'test',
              cluster: { server, 'certificate-authority-data': fs.readFileSync(`${state}/apiserver.crt`, 'base64') },
            },
          ],
          'users': [{ name: 'test', user: { token: bearer } }],
          'contexts': [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
          'current-context': 'test',
        }),
        { mode: 0o600 },
      );
    }
  }

  private run(program: Parameters<typeof controlPlaneProgram>[0], args: string[]): Daemon {
    const daemon = new Daemon(controlPlaneProgram(program), args, path.join(this.folder, `${program}.log`));
    this.daemons.push(daemon);
    return daemon;
  }
}
