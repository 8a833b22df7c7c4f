import * as https from 'https';
import { waitFor } from './wait';

/** Any Kubernetes object, or enough of one to address it. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: any };
  [field: string]: any;
}

export interface DeleteOptions {
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  orphanDependents?: boolean;
  dryRun?: ['All'];
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function describeObject({ kind, metadata }: KubeObject): string {
  return `${kind} ${metadata.namespace ? `${metadata.namespace}/` : ''}${metadata.name}`;
}

/** A client for the test API server. One request costs far less than one run of kubectl. */
export class Api {
  private readonly agent: https.Agent;
  private readonly discovered = new Map<string, { name: string; namespaced: boolean }>();

  constructor(
    private readonly server: string,
    ca: Buffer,
    private readonly token: string,
  ) {
    this.agent = new https.Agent({ ca, keepAlive: true, maxSockets: 16 });
  }

  close() {
    this.agent.destroy();
  }

  request(method: string, path: string, body?: unknown, contentType = 'application/json'): Promise<any> {
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      'authorization': `Bearer ${this.token}`,
      'content-type': contentType,
      'content-length': Buffer.byteLength(payload),
    };
    return new Promise((resolve, reject) => {
      https
        .request(this.server + path, { method, headers, agent: this.agent }, (response) => {
          response
            .toArray()
            .then((chunks) => {
              const text = Buffer.concat(chunks).toString();
              const answer = response.headers['content-type']?.includes('json') ? JSON.parse(text) : text;
              if (response.statusCode! >= 300) {
                throw new ApiError(response.statusCode!, answer.message ?? text);
              }
              return answer;
            })
            .then(resolve, reject);
        })
        .on('error', reject)
        .end(payload);
    });
  }

  /** Server-side apply, refusing unknown fields. */
  async apply(object: KubeObject, { dryRun = false } = {}): Promise<KubeObject> {
    const query = `?fieldManager=test&force=true&fieldValidation=Strict${dryRun ? '&dryRun=All' : ''}`;
    return this.request('PATCH', (await this.pathOf(object)) + query, object, 'application/apply-patch+yaml');
  }

  /** Merge patch, of the object or of a subresource such as `status`. */
  async patch(object: KubeObject, patch: unknown, subresource?: string): Promise<KubeObject> {
    return this.request(
      'PATCH',
      (await this.pathOf(object)) + (subresource ? `/${subresource}` : ''),
      patch,
      'application/merge-patch+json',
    );
  }

  async get(object: KubeObject): Promise<KubeObject | undefined> {
    return this.request('GET', await this.pathOf(object)).catch(unlessMissing);
  }

  async list(apiVersion: string, kind: string, namespace?: string): Promise<KubeObject[]> {
    const { items } = await this.request('GET', await this.collectionOf(apiVersion, kind, namespace));
    return items.map((item: object) => ({ apiVersion, kind, ...item }));
  }

  /** Asks for deletion without waiting for it. Throws if it is refused; an object that is already gone is fine. */
  async delete(object: KubeObject, options: DeleteOptions = {}): Promise<void> {
    await this.request('DELETE', await this.pathOf(object), options).catch(unlessMissing);
  }

  /** Like `delete`, but returns admission's refusal. Undefined means that the request was accepted. */
  async tryDelete(object: KubeObject, options: DeleteOptions = {}): Promise<string | undefined> {
    return this.delete(object, options).then(
      () => undefined,
      (error) => {
        if (!/denied (the )?request/.test(error.message)) {
          throw error;
        }
        return error.message;
      },
    );
  }

  /** Repeats a refused delete until it is accepted. */
  async deleteRetrying(object: KubeObject, options: DeleteOptions = {}): Promise<void> {
    await waitFor(`leave to delete ${describeObject(object)}`, () => this.delete(object, options).then(() => true));
  }

  /** Throws until the kind is served. */
  async resourceOf(apiVersion: string, kind: string) {
    if (!this.discovered.has(`${apiVersion} ${kind}`)) {
      for (const resource of (await this.request('GET', rootOf(apiVersion))).resources) {
        if (!resource.name.includes('/')) {
          this.discovered.set(`${apiVersion} ${resource.kind}`, resource);
        }
      }
    }
    const resource = this.discovered.get(`${apiVersion} ${kind}`);
    if (!resource) {
      throw new Error(`${apiVersion} has no kind ${kind}`);
    }
    return resource;
  }

  private async collectionOf(apiVersion: string, kind: string, namespace?: string): Promise<string> {
    const { name, namespaced } = await this.resourceOf(apiVersion, kind);
    return `${rootOf(apiVersion)}${namespaced && namespace ? `/namespaces/${namespace}` : ''}/${name}`;
  }

  private async pathOf({ apiVersion, kind, metadata }: KubeObject): Promise<string> {
    return `${await this.collectionOf(apiVersion, kind, metadata.namespace ?? 'default')}/${encodeURIComponent(metadata.name)}`;
  }
}

function rootOf(apiVersion: string): string {
  return `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
}

export function unlessMissing(error: unknown): undefined {
  if (error instanceof ApiError && error.status === 404) {
    return undefined;
  }
  throw error;
}
