import { ApiObject, type ApiObjectMetadata, Chart, Lazy } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import type { CompositeApi } from './api/composite-api';
import type { Field, ListField } from './api/field';
import type { FieldNode } from './api/field-node';
import { valueProblem } from './api/values';
import { Blueprint, type Guard } from './blueprint';
import { completeDraft } from './compiler/draft';
import { writeTemplate } from './compiler/template';
import { type ICondition, testOf } from './condition';
import type { Readiness } from './readiness';
import { functionNameOf, installFunctionFor } from './templating-function';
import { newToken } from './tokens';
import { unreachedMustCreate } from './unreached-must-create';
import { SAMPLES_ANNOTATION } from '../model/keys';
import { composerOf, markComposer, statusPathOf } from '../resources/composing';
import { CrossplaneObject } from '../resources/crossplane-object';
import { checkOptionNames, misuseAt } from '../resources/misuse';
import { kebabCase, nameProblem } from '../resources/names';
import type { Json } from '../resources/render';
import { apiObjectOf } from '../resources/usages/usage-ends';
import { countOnlyOwnInstances } from '../synth/cdk8s-compat/api-objects';
import { oneLineError } from '../synth/mistake';
import { Synthesis } from '../synth/synthesis';

/**
 * A Composition, or a part of one that `when` or `forEach` returns. Crossplane makes the constructs in it for each
 * composite resource. They are not delivered themselves.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const aws = new Composition(api, 'aws');
 * const replica = api.spec.flag('replica');
 * const withReplica: CompositionScope = aws.when(replica);
 */
export abstract class CompositionScope extends Chart {
  /** @internal */
  public _blueprint!: Blueprint;

  protected constructor(scope: Construct, id: string, namespace?: string) {
    super(scope, id, { namespace });
  }

  /** A token for the name of the composite resource. */
  public get compositeName(): string {
    return this._blueprint.compositeName;
  }

  /** A token for the namespace of the composite resource. */
  public get compositeNamespace(): string {
    if (this.namespace === undefined) {
      throw this.misuse('the composites of this API are cluster-scoped, so they have no namespace: add a field for it');
    }
    return this.namespace;
  }

  /** A scope whose resources exist only while the condition is true. Crossplane deletes them when it turns false. */
  public when(condition: ICondition): CompositionScope {
    return this.nest(ConditionalScope, 'when', { test: testOf(condition) });
  }

  /** A scope whose resources exist once for each item of a list. Crossplane deletes those of an item that is removed. */
  public forEach(list: ListField): LoopScope {
    const field = list?._node;
    if (field?.type !== 'list' || field.api !== this._blueprint.api || field.isStatus) {
      throw this.misuse("forEach takes a list field of this API's spec: pass the field itself, and not its value");
    }
    if (this._blueprint.guardsOf(this).some((guard) => guard.list === field)) {
      throw this.misuse(`this scope is inside a loop over ${field.path} already: use the item of that loop`);
    }
    field.isLoopedOver = true;
    return this.nest(LoopScope, 'each', { list: field });
  }

  /**
   * A token for a field in the status of any object of this Composition. A managed resource also has `observed`.
   * @param path the field below `status`, such as `loadBalancer.ingress[0].hostname`
   */
  public statusOf(resource: IConstruct, path: string): string {
    return this._blueprint.status(this.ownObject(resource), statusPathOf(path), 'any') as string;
  }

  /**
   * Writes a value into the composite's status.
   * @param field a field of the API's `status`
   * @param value a token or a fixed value
   */
  public publish(field: Field, value: any): void {
    const node: FieldNode | undefined = field?._node;
    if (!node?.isStatus || node.api !== this._blueprint.api || node.list || node.type === 'group') {
      throw this.misuse("publish takes a field of this API's status: make one with api.status.text or the like");
    }
    const problem = valueProblem(node, value);
    if (problem) {
      throw this.misuse(`the API server would refuse the status, because ${problem}`);
    }
    const path = node.lineage.map(({ name }) => name);
    this._blueprint.publish(this, path, node.type === 'text' ? this._blueprint.asText(value) : value);
  }

  /**
   * Writes a value into the composite's connection Secret, which is composed once all its values are known.
   * @param value a token, such as the `connectionDetail` of a resource, or a text that contains tokens
   */
  public publishConnectionDetail(key: string, value: string): void {
    if (!/^[\w.-]+$/.test(key) || typeof value !== 'string') {
      throw this.misuse(`a Secret cannot have "${key}": use a key of letters, digits, "-", "_" and ".", and a string`);
    }
    this._blueprint.publishConnectionDetail(this, key, value);
  }

  /** Says when a resource is ready, for a kind that does not report it in the usual way. */
  public readyWhen(resource: IConstruct, readiness: Readiness): void {
    if (!readiness?._template) {
      throw this.misuse('readyWhen needs a Readiness: build it with one of its factories');
    }
    this._blueprint.readiness.set(this.ownObject(resource), readiness);
  }

  /**
   * Gives a resource another entry name than its id. Crossplane knows a composed resource by that name, and replaces
   * it when the name changes. Use this to keep the old name when you change an id, or when two constructs share one.
   */
  public nameEntry(resource: IConstruct, name: string): void {
    if (!/^[A-Za-z0-9][\w.-]*$/.test(name)) {
      throw this.misuse(`"${name}" cannot be an entry name: use letters, digits, "-", "_" and ".", and no token`);
    }
    this._blueprint.entryNames.set(this.ownObject(resource), name);
  }

  /** A token for a name that no other composite's resource has. */
  public generateObjectName(apiObject: ApiObject): string {
    return this._blueprint.defaultName(apiObject.node.scope!, apiObject.node.id);
  }

  /** Throws, because what is composed depends on a composite. Use the API's `render`. */
  public toJson(): any[] {
    throw this.misuse('its manifests depend on the values of a composite: call render on the API');
  }

  private nest<Scope extends CompositionScope>(type: { prototype: Scope }, word: string, guard: Guard): Scope {
    const id = `${word}#${this.node.children.filter((child) => child instanceof Chart).length + 1}`;
    const scope: Scope = Reflect.construct(type as unknown as new () => Scope, [this, id, this.namespace]);
    scope._blueprint = this._blueprint;
    this._blueprint.guards.set(scope, guard);
    return scope;
  }

  private ownObject(resource: IConstruct): ApiObject {
    const object = resource?.node && apiObjectOf(resource);
    if (!object || composerOf(object) !== this._blueprint) {
      throw this.misuse(
        `${resource?.node?.path} is not an object of this Composition: pass one that was created in it`,
      );
    }
    return object;
  }

  private misuse(problem: string): Error {
    return misuseAt(this.node.scope!, this.node.id, 'Composition', problem);
  }
}

class ConditionalScope extends CompositionScope {}

/**
 * The part of a Composition that is made once for each item of a list.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const aws = new Composition(api, 'aws');
 * const dumps = api.spec.textList('dumps');
 * const each: LoopScope = aws.forEach(dumps);
 * const bucketName = `${aws.compositeName}-${each.item}`;
 */
export class LoopScope extends CompositionScope {
  protected constructor(scope: Construct, id: string, namespace?: string) {
    super(scope, id, namespace);
  }

  /** A token for the item, as a text. In a list of groups it is the item's key. */
  public get item(): string {
    return newToken('text', `the item of ${this.field.path}`, { from: 'field', field: this.field }).text;
  }

  /** A token for the item of a list of numbers. */
  public get numberItem(): number {
    if (this.field.type === 'text') {
      throw oneLineError(`Composition at ${this.node.path}: ${this.field.path} is a text: use item`);
    }
    return newToken('number', `the item of ${this.field.path}`, { from: 'field', field: this.field }).number;
  }

  private get field(): FieldNode {
    const { item, key } = this._blueprint.guards.get(this)!.list!;
    return key ? item!.children.get(key)! : item!;
  }
}

/** Properties of `Composition`. */
export interface CompositionProps {
  /**
   * Whether composites that name no Composition get this one.
   * @default false
   */
  readonly isDefault?: boolean;

  /**
   * The name, labels and annotations of the Composition itself.
   * @default - the name is the id, followed by a dot and the name of the XRD
   */
  readonly metadata?: ApiObjectMetadata;
}

/**
 * One way to provide an API. Use it as the scope of any construct, and Crossplane makes that for each composite.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const region = api.spec.text('region');
 * const aws = new Composition(api, 'aws');
 * const bucket = new ManagedResource(aws, 'bucket', {
 *   apiVersion: 's3.aws.m.upbound.io/v1beta1',
 *   kind: 'Bucket',
 *   forProvider: { region: region.value },
 * });
 * aws.publish(api.status.text('arn'), bucket.observed('arn'));
 */
export class Composition extends CompositionScope {
  /** The API that it provides. */
  public readonly api: CompositeApi;
  /** The name of the Composition in the cluster. */
  public readonly name: string;
  /** Whether composites that name no Composition get this one. */
  public readonly isDefault: boolean;
  /** The Composition object that is delivered. */
  public readonly apiObject: CrossplaneObject;

  public constructor(api: CompositeApi, id: string, props: CompositionProps = {}) {
    const blueprint = blueprintFor(api, id, props);
    super(api, id, api.namespaced ? blueprint.compositeNamespace : undefined);
    this._blueprint = blueprint;
    blueprint.scope = this;
    markComposer(this, blueprint);
    this.api = api;
    this.isDefault = props.isDefault ?? false;
    api._compositions.push(this);
    installFunctionFor(api);

    // Its objects can still find the app and its Defaults, but the app no longer finds them, and so does not write them.
    api.node.tryRemoveChild(id);
    const step = { step: 'compose', functionRef: { name: Lazy.any({ produce: () => functionNameOf(api) }) } };
    this.apiObject = new CrossplaneObject(api, id, {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'Composition',
      namespaced: false,
      metadata: {
        name: `${kebabCase(id)}.${api.definition.name}`,
        ...props.metadata,
        annotations: { [SAMPLES_ANNOTATION]: 'always', ...props.metadata?.annotations },
      },
      spec: {
        compositeTypeRef: { apiVersion: `${api.group}/${api.version}`, kind: api.kind },
        mode: 'Pipeline',
        pipeline: [{ ...step, input: Lazy.any({ produce: () => this._input() }) }],
      },
    });
    this.name = this.apiObject.name;
    const synthesis = Synthesis.of(api);
    synthesis.onPrepare(() => this._prepare());
    synthesis.settings.customRules.push(unreachedMustCreate(blueprint, this.name));
  }

  /** Has cdk8s write the Composition after these constructs. */
  public addDependency(...dependencies: IConstruct[]): void {
    this.apiObject.addDependency(...dependencies);
  }

  /** @internal */
  public _prepare(): void {
    completeDraft(this._blueprint);
  }

  /** @internal */
  public _input(): Json {
    const inline = { template: writeTemplate(this._blueprint) };
    return { apiVersion: 'gotemplating.fn.crossplane.io/v1beta1', kind: 'GoTemplate', source: 'Inline', inline };
  }
}

countOnlyOwnInstances(CompositionScope);

function blueprintFor(api: CompositeApi, id: string, props: CompositionProps): Blueprint {
  checkOptionNames('Composition', props, ['isDefault', 'metadata']);
  const rival = props.isDefault ? api._compositions?.find(({ isDefault }) => isDefault) : undefined;
  const problem =
    (!api._compositions && 'its scope is not an API: pass a CompositeApi') ||
    (composerOf(api) && 'its API is inside another Composition: create the API in a chart') ||
    (rival && `${rival.name} is the default already: set isDefault on one Composition`) ||
    nameProblem(props.metadata?.name ?? kebabCase(id));
  if (problem) {
    throw misuseAt(api, id, 'Composition', problem);
  }
  return new Blueprint(api);
}
