import { ApiObject } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import type { CompositeApi } from './api/composite-api';
import type { FieldNode } from './api/field-node';
import type { Test } from './condition';
import type { Readiness } from './readiness';
import { newToken, tokenOf } from './tokens';
import { formatPath } from '../model/manifest';
import type { Composer, StatusPath, StatusType } from '../resources/composing';
import { misuseAt } from '../resources/misuse';
import type { Json } from '../resources/render';

/** What a `when` or a `forEach` puts around the resources in it. */
export type Guard =
  { readonly test: Test; readonly list?: undefined } | { readonly list: FieldNode; readonly test?: undefined };

/** The values that were published to one place, each with the condition of its scope. */
interface Publication {
  readonly path: readonly string[];
  readonly cases: [Test, unknown][];
  always?: { readonly value: unknown };
}

/** Records what is declared in one Composition and its scopes, for the compiler to read. */
export class Blueprint implements Composer {
  public scope!: Construct;
  public readonly guards = new Map<IConstruct, Guard>();
  public readonly readiness = new Map<ApiObject, Readiness>();
  public readonly entryNames = new Map<ApiObject, string>();
  public readonly compositeName = this.compositeToken('name');
  public readonly compositeNamespace = this.compositeToken('namespace');

  private readonly defaultNames = new Map<string, string>();
  private readonly publications = new Map<string, Publication>();
  private connectionSecret?: ApiObject;

  public constructor(public readonly api: CompositeApi) {}

  public get objects(): ApiObject[] {
    return this.scope.node.findAll().filter(ApiObject.isApiObject);
  }

  /** The guards around a construct, the outermost first. */
  public guardsOf(construct: IConstruct): Guard[] {
    return construct.node.scopes.flatMap((scope) => this.guards.get(scope) ?? []);
  }

  public defaultName(scope: IConstruct, id: string): string {
    const path = `${scope.node.path}/${id}`;
    if (!this.defaultNames.has(path)) {
      this.defaultNames.set(path, newToken('text', `the name of ${path}`, { from: 'name', scope, id }).text);
    }
    return this.defaultNames.get(path)!;
  }

  public status(resource: IConstruct, path: StatusPath, type: StatusType): unknown {
    const label = `status.${formatPath(path)} of ${resource.node.path}`;
    const { text, number } = newToken(type, label, { from: 'status', resource, path });
    return { number, list: [text], map: { [text]: text }, text, flag: text, any: text }[type];
  }

  public connectionDetail(resource: IConstruct, key: string): string {
    const label = `the connection detail "${key}" of ${resource.node.path}`;
    return newToken('text', label, { from: 'connection', resource, key }).text;
  }

  /** Makes sure that a status field of unknown type is written as a text. */
  public asText(text: string): string {
    const token = tokenOf(text);
    return token?.type === 'any' ? newToken('text', token.label, { from: 'text', text }).text : text;
  }

  public publish(scope: IConstruct, path: readonly string[], value: unknown): void {
    const fail = (problem: string): Error => misuseAt(scope.node.scope!, scope.node.id, 'Composition', problem);
    const place = path[0] === 'status' ? path.join('.') : `the connection detail "${path[1]}"`;
    const guards = this.guardsOf(scope);
    if (guards.some(({ list }) => list)) {
      throw fail(`every item of the loop would overwrite ${place}: publish it outside forEach`);
    }
    const publication = this.publications.get(place) ?? { path, cases: [] };
    this.publications.set(place, publication);
    if (guards.length) {
      publication.cases.push([{ is: 'and', tests: guards.map(({ test }) => test!) }, value]);
    } else if (publication.always) {
      throw fail(`${place} is published twice, and one value would be lost: keep one, or put one inside when`);
    } else {
      publication.always = { value };
    }
  }

  public publishConnectionDetail(scope: IConstruct, key: string, value: string): void {
    this.publish(scope, ['stringData', key], value);
    this.connectionSecret ??= new ApiObject(this.scope, 'connection', {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: this.api._connectionSecretOf(this.compositeName),
    });
  }

  /** What is published to the composite's status, as the fields of a manifest. */
  public get publishedStatus(): Json {
    return { status: {}, ...this.published('status') };
  }

  /** What is published to this object, as the fields of a manifest. */
  public publishedTo(object: ApiObject): Json {
    return object === this.connectionSecret ? this.published('stringData') : {};
  }

  private published(root: string): Json {
    const fields: Json = {};
    for (const [place, { path, cases, always }] of this.publications) {
      if (path[0] !== root) {
        continue;
      }
      const holder = path.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}) as Json, fields);
      const otherwise = always?.value;
      const choice = cases.length ? newToken('any', place, { from: 'choice', cases, otherwise }) : undefined;
      holder[path[path.length - 1]] = choice?.text ?? otherwise;
    }
    return fields;
  }

  private compositeToken(property: 'name' | 'namespace'): string {
    return newToken('text', `the composite's ${property}`, { from: 'composite', owner: this, property }).text;
  }
}
