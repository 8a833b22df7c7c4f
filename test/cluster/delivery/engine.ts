import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { App } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { EngineName, PROGRAMS } from './programs';
import { Cluster, KubeObject } from '../harness';

export const keyOf = ({ apiVersion, kind, metadata }: KubeObject) =>
  `${apiVersion} ${kind} ${metadata.namespace} ${metadata.name}`;

export function without(objects: KubeObject[], others: KubeObject[]): KubeObject[] {
  return objects.filter((object) => !others.some((other) => keyOf(other) === keyOf(object)));
}

/** The YAML files of a folder in the order of their names, and the objects in each. */
export function filesIn(folder: string): { file: string; objects: KubeObject[] }[] {
  return globSync('**/*.yaml', { cwd: folder, absolute: true })
    .sort()
    .map((file) => ({ file, objects: loadAll(readFileSync(file, 'utf8')).filter(Boolean) as KubeObject[] }));
}

export const objectsIn = (folder: string) => filesIn(folder).flatMap(({ objects }) => objects);

/** One app in one engine, used as docs/delivery.md says to. With `delivered` false, it is used with its defaults. */
export abstract class Engine {
  /** All that the engine has printed. */
  log = '';
  private readonly stopper = new AbortController();
  protected readonly folder: string;

  constructor(
    private readonly program: EngineName,
    protected readonly cluster: Cluster,
    readonly name: string,
    protected readonly delivered: boolean,
  ) {
    this.folder = mkdtempSync(join(cluster.folder, `${name}-`));
  }

  /** Adds what else the engine needs in the app. */
  prepare(_app: App): void {}

  /** Makes the cluster match this output folder, deleting what has left it. */
  abstract deploy(output: string): Promise<void>;

  /** Deletes the whole app. */
  abstract uninstall(): Promise<void>;

  /** Ends a run that would wait for ever. */
  stop(): void {
    this.stopper.abort();
  }

  newFolder(): string {
    return mkdtempSync(join(this.folder, 'files-'));
  }

  protected jsonFile(value: unknown): string {
    const file = join(this.newFolder(), 'value.json');
    writeFileSync(file, JSON.stringify(value));
    return file;
  }

  protected async run(...args: string[]): Promise<string> {
    // A home of its own keeps the programs from the user's settings and caches.
    const env = { PATH: process.env.PATH, HOME: this.folder, KUBECONFIG: this.cluster.kubeconfig };
    try {
      const options = { env, signal: this.stopper.signal, timeout: 400_000, maxBuffer: 2 ** 26 };
      const { stdout } = await promisify(execFile)(PROGRAMS[this.program](), args, options);
      this.log += stdout;
      return stdout;
    } catch (error: any) {
      throw new Error(`${error.message}\n${error.stdout?.slice(-3000)}`);
    }
  }
}
