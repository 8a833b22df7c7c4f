import {
  type ApiObject,
  type App,
  ImplicitTokenResolver,
  type IResolver,
  LazyResolver,
  NumberStringUnionResolver,
  ResolutionContext,
} from 'cdk8s';
import { Construct } from 'constructs';
import { isSecret, type SecretLike } from './configs/secrets';
import { isReferable, type Referable } from './managed/references';
import { misuse } from './misuse';
import { endOf } from './usages/usage-ends';
import { isKubernetesGroup, splitApiVersion } from '../catalog/groups';
import { formatPath } from '../model/manifest';

export type Json = Record<string, unknown>;
export type Path = readonly (string | number)[];

/** An object that knows how its kind writes references. Both methods throw for a reference that cannot work. */
export interface Referrer extends ApiObject {
  _resourceRef(resource: Referable, path: Path): Json;
  _secretRef(secret: SecretLike, path: Path): Json;
}

function isPlain(value: object): value is Json {
  const prototype = Object.getPrototypeOf(value);
  // The second test also passes objects from another realm, such as those a test runner's sandbox hands out.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** If the value is a resource or a Secret, returns the reference to write for it. Otherwise returns undefined. */
function referenceOf(owner: Referrer, value: object, path: Path): Json | undefined {
  if (isPlain(value)) {
    if (!isSecret(value.secret)) {
      return undefined;
    }
    const { secret, ...rest } = value;
    return { ...rest, ...owner._secretRef(secret as SecretLike, path) };
  }
  if (isReferable(value)) {
    return owner._resourceRef(value, path);
  }
  if (isSecret(value)) {
    return owner._secretRef(value, path);
  }
  // A resource from another library, such as `cdk8s import`.
  const end = Construct.isConstruct(value) ? endOf(value) : undefined;
  const apiGroup = end && splitApiVersion(end.apiVersion).group;
  return apiGroup && !isKubernetesGroup(apiGroup) ? owner._resourceRef({ ...end, apiGroup }, path) : undefined;
}

/** Throws for a reference that cannot work, without producing any Lazy. */
export function checkReferences(owner: Referrer, value: unknown, path: (string | number)[]): void {
  if (typeof value !== 'object' || value === null || referenceOf(owner, value, path)) {
    return;
  }
  const isList = Array.isArray(value);
  if (!isList && !isPlain(value)) {
    return;
  }
  for (const key in value) {
    path.push(isList ? Number(key) : key);
    checkReferences(owner, (value as Json)[key], path);
    path.pop();
  }
}

function isBuiltIn(resolver: IResolver): boolean {
  const type = resolver.constructor;
  return type === LazyResolver || type === ImplicitTokenResolver || type === NumberStringUnionResolver;
}

/**
 * Turns values into JSON in one pass, where cdk8s takes two and allocates for each value. It also writes references,
 * and keeps `null`, which means something in Helm values.
 */
export class Renderer {
  private readonly resolvers: readonly IResolver[];
  private readonly resolvesEverything: boolean;
  private readonly sortsKeys = !process.env.CDK8S_DISABLE_SORT;
  private readonly path: (string | number)[] = [];

  public constructor(private readonly owner: Referrer) {
    this.resolvers = (owner.node.root as App).resolvers;
    this.resolvesEverything = !this.resolvers.every(isBuiltIn);
  }

  public render(value: unknown): unknown {
    if (value === undefined || value === null) {
      return value;
    }
    if (typeof value !== 'object') {
      return this.resolvesEverything ? this.resolveOr(value, () => this.scalar(value)) : this.scalar(value);
    }
    const reference = referenceOf(this.owner, value, this.path);
    if (reference) {
      return this.render(reference);
    }
    // cdk8s' own resolvers leave plain data alone, unless it is a token.
    const isData = Array.isArray(value) || (isPlain(value) && typeof value.resolve !== 'function');
    return isData && !this.resolvesEverything
      ? this.renderMembers(value)
      : this.resolveOr(value, () => this.renderMembers(value));
  }

  private resolveOr(value: unknown, otherwise: () => unknown): unknown {
    const context = new ResolutionContext(this.owner, this.path.map(String), value);
    for (const resolver of this.resolvers) {
      resolver.resolve(context);
      if (context.replaced) {
        return this.render(context.replacedValue);
      }
    }
    return otherwise();
  }

  private scalar(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') {
      throw this.unwritable(`a ${typeof value}`);
    }
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw this.unwritable(String(value));
    }
    return value;
  }

  private unwritable(what: string): Error {
    return misuse(
      this.owner,
      `${formatPath(this.path)} holds ${what}, which cannot be written as YAML: ` +
        'pass plain data, a managed resource or a Secret',
    );
  }

  private renderMembers(value: object): unknown {
    if (Array.isArray(value)) {
      return value.map((item, index) => this.renderAt(index, item));
    }
    if (!isPlain(value)) {
      throw this.unwritable(`a ${value.constructor.name}`);
    }
    const keys = Object.keys(value);
    if (this.sortsKeys) {
      keys.sort();
    }
    const result: Json = {};
    for (const key of keys) {
      const rendered = this.renderAt(key, value[key]);
      if (rendered === undefined) {
        continue;
      }
      if (key === '__proto__') {
        // Assigning would set the prototype, and lose the key.
        Object.defineProperty(result, key, { value: rendered, enumerable: true, writable: true, configurable: true });
      } else {
        result[key] = rendered;
      }
    }
    return result;
  }

  private renderAt(step: string | number, value: unknown): unknown {
    this.path.push(step);
    const rendered = this.render(value);
    this.path.pop();
    return rendered;
  }
}
