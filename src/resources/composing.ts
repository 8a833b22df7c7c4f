import type { IConstruct } from 'constructs';
import { oneLineError } from '../synth/mistake';

export type StatusPath = readonly (string | number)[];
export type StatusType = 'any' | 'text' | 'number' | 'flag' | 'list' | 'map';

/** What a Composition does for the constructs in it. */
export interface Composer {
  readonly scope: IConstruct;
  /** A token for the name of an object that was given none. */
  defaultName(scope: IConstruct, id: string): string;
  /** A token for the field at this path below the object's `status`. */
  status(resource: IConstruct, path: StatusPath, type: StatusType): unknown;
  connectionDetail(resource: IConstruct, key: string): string;
}

const COMPOSER = Symbol.for('cdk8s-crossplane.Composer');

type Holder = IConstruct & { [COMPOSER]?: Composer };

export function markComposer(composition: Holder, composer: Composer): void {
  composition[COMPOSER] = composer;
}

/** The Composition that this construct is, or is in. */
export function composerOf(construct: IConstruct): Composer | undefined {
  for (let holder: Holder | undefined = construct; holder; holder = holder.node.scope) {
    if (holder[COMPOSER]) {
      return holder[COMPOSER];
    }
  }
  return undefined;
}

/** The Composition of a resource whose status or connection details are asked for. */
export function composerReading(resource: IConstruct): Composer {
  const composer = composerOf(resource);
  if (!composer) {
    throw oneLineError(
      `${resource.node.path} is not in a Composition, so nothing could fill in what it reports: ` +
        'create it in a Composition, or refer to it through a field that ends in Ref',
    );
  }
  return composer;
}

const STATUS_PATH = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*|\[\d{1,2}\]|\["[^"]+"\])*$/;

/** Splits a path such as `endpoints[0].address` or `tags["acme.io/team"]`. */
export function statusPathOf(path: string): StatusPath {
  if (typeof path !== 'string' || !STATUS_PATH.test(path)) {
    throw new Error(
      `${JSON.stringify(path)} is not the path of a status field: ` +
        'write it like endpoints[0].address or tags["acme.io/team"]',
    );
  }
  return path.match(/"[^"]+"|\w+/g)!.map((step) => (/^\d/.test(step) ? Number(step) : step.replaceAll('"', '')));
}
