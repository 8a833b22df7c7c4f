import { spawn } from 'child_process';
import { once } from 'events';
import { buffer, text } from 'stream/consumers';
import { isDeepStrictEqual } from 'util';
import { Message } from './protobuf';
import { crossplaneProgram } from '../harness/tools';

const [REQUEST, RESPONSE] = ['RenderRequest', 'RenderResponse'].map(
  (name) => new Message('render/v1alpha1/render.proto', name),
);
const FATAL_EXIT_CODE = 3;
const MOST_RECONCILES = 8;

export const entryOf = (resource: any): string =>
  resource.metadata.annotations['crossplane.io/composition-resource-name'];

/** What a cluster holds for one composite. */
export interface ClusterState {
  readonly status?: object;
  readonly resources: any[];
  readonly deleted: string[];
  readonly fatal: boolean;
}

/** Crossplane's own reconciler, which `crossplane internal render` runs in memory. */
export class RealRenderer {
  private readonly program = crossplaneProgram();

  constructor(private readonly functions: { name: string; address: string }[]) {}

  /** Reconciles until nothing changes. Each resource that is made turns ready, and gets an id. */
  async settle({ xrd, composition, composite }: any, start?: ClusterState): Promise<ClusterState> {
    let state: ClusterState = { resources: [], ...start, deleted: [], fatal: false };
    for (let count = 0; count < MOST_RECONCILES; count++) {
      const output = await this.reconcile({
        compositeResource: { ...composite, status: state.status },
        compositeResourceDefinition: xrd,
        composition,
        functions: this.functions,
        observedResources: state.resources.map((resource) => ({
          ...resource,
          status: { conditions: [{ type: 'Ready', status: 'True' }], atProvider: { id: `id-of-${entryOf(resource)}` } },
        })),
      });
      if (!output) {
        return { ...state, fatal: true };
      }
      const { values } = output.compositeResource.status ?? {};
      const next = {
        status: values && { values },
        resources: (output.composedResources ?? []).sort((left, right) => entryOf(left).localeCompare(entryOf(right))),
        deleted: [...state.deleted, ...(output.deletedResources ?? []).map(entryOf)].sort(),
        fatal: false,
      };
      // A single step that reads nothing of its resources gives the same result again.
      const readsObserved =
        composition.spec.pipeline.length > 1 || /To(Composite|Environment)/.test(JSON.stringify(composition));
      if (!readsObserved || isDeepStrictEqual(next, state)) {
        return next;
      }
      state = next;
    }
    throw new Error(`Crossplane has not settled after ${MOST_RECONCILES} reconciles`);
  }

  /** Undefined for a fatal result. */
  private async reconcile(composite: object) {
    const child = spawn(this.program, ['internal', 'render'], { env: { GOGC: 'off' } });
    child.stdin.end(REQUEST.encode({ composite }));
    const [output, errors, [code]] = await Promise.all([
      buffer(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (code !== 0 && code !== FATAL_EXIT_CODE) {
      throw new Error(`crossplane internal render failed: ${errors}`);
    }
    return code === 0 ? RESPONSE.decode(output).composite : undefined;
  }
}
