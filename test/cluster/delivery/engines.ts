import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart, Testing } from 'cdk8s';
import { Engine, filesIn, objectsIn, without } from './engine';
import { EngineName } from './programs';
import { ArgoCdApplication, FluxKustomizations } from '../../../src';
import { Cluster, KubeObject } from '../harness';

export class ArgoCd extends Engine {
  /** Without a Delivery, an Application as Argo CD's defaults make it. */
  application = this.delivered
    ? new ArgoCdApplication(Testing.chart(), this.name, {
        repoUrl: 'https://example.org/infra.git',
        path: 'dist',
      }).toJson()
    : {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'Application',
        metadata: { name: this.name, finalizers: ['resources-finalizer.argocd.argoproj.io'] },
      };

  async deploy(output: string) {
    await this.send('sync', objectsIn(output));
  }

  async uninstall() {
    await this.send('delete', []);
  }

  private send(command: string, objects: KubeObject[]) {
    const customizations = this.delivered ? ArgoCdApplication.healthChecks()['resource.customizations'] : '';
    return this.run(
      command,
      this.jsonFile({ kubeconfig: this.cluster.kubeconfig, application: this.application, customizations, objects }),
    );
  }
}

class Flux extends Engine {
  private readonly inventories = new Map<string, { kustomization: KubeObject; objects: KubeObject[] }>();

  prepare(app: App) {
    if (this.delivered) {
      new FluxKustomizations(new Chart(app, 'sync'), this.name, { path: '.' });
    }
  }

  async deploy(output: string) {
    const single = {
      apiVersion: '',
      kind: '',
      metadata: { name: this.name, namespace: 'flux-system' },
      spec: { path: '.' },
    };
    const pending = this.delivered ? objectsIn(join(output, 'flux')) : [single];
    while (pending.length) {
      const isReady = ({ name }) => !pending.some(({ metadata }) => metadata.name === name);
      const [kustomization] = pending.splice(
        pending.findIndex(({ spec }) => (spec.dependsOn ?? []).every(isReady)),
        1,
      );
      const objects = objectsIn(join(output, kustomization.spec.path));
      const stale = without(this.inventories.get(kustomization.metadata.name)?.objects ?? [], objects);
      await this.run(
        'reconcile',
        this.jsonFile({ kubeconfig: this.cluster.kubeconfig, kustomization, objects, stale }),
      );
      this.inventories.set(kustomization.metadata.name, { kustomization, objects });
    }
  }

  /** Flux pays no heed to dependsOn when it deletes, so all go at once. */
  async uninstall() {
    await Promise.all(
      [...this.inventories.values()].map(({ kustomization, objects }) =>
        this.run('delete', this.jsonFile({ kubeconfig: this.cluster.kubeconfig, kustomization, stale: objects })),
      ),
    );
  }
}

class Kapp extends Engine {
  private readonly flags = ['--app', this.name, '--namespace', 'default', '--yes', '--wait-check-interval=500ms'];

  async deploy(output: string) {
    await this.run('deploy', '--file', output, '--dangerous-allow-empty-list-of-resources', ...this.flags);
  }

  async uninstall() {
    await this.run('delete', ...this.flags);
  }
}

class Helm extends Engine {
  async deploy(output: string) {
    const chart = this.newFolder();
    cpSync(output, join(chart, 'templates'), { recursive: true });
    writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: platform\nversion: 1.0.0\n');
    await this.run('upgrade', '--install', this.name, chart);
  }

  async uninstall() {
    await this.run('uninstall', this.name, '--wait');
  }
}

class Kubectl extends Engine {
  private layers: ReturnType<typeof filesIn> = [];

  async deploy(output: string) {
    const layers = filesIn(output).filter(({ objects }) => objects.length);
    for (const { file } of layers) {
      await this.run('apply', '--filename', file);
    }
    for (const { objects } of this.layers.reverse()) {
      const items = without(objects, objectsIn(output));
      if (items.length) {
        await this.run('delete', '--filename', this.jsonFile({ apiVersion: 'v1', kind: 'List', items }));
      }
    }
    this.layers = layers;
  }

  async uninstall() {
    for (const { file } of this.layers.reverse()) {
      await this.run('delete', '--filename', file);
    }
  }
}

const ENGINES = { argoCd: ArgoCd, flux: Flux, kapp: Kapp, helm: Helm, kubectl: Kubectl };

export function engineOf(program: EngineName, cluster: Cluster, name: string, delivered: boolean): Engine {
  return new ENGINES[program](program, cluster, name, delivered);
}
