import type { ISecret } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import type { CompositeApi } from './composite-api';
import { valueProblem } from './values';
import { Secrets } from '../../resources/configs/secrets';
import { CrossplaneObject, type CrossplaneObjectOptions } from '../../resources/crossplane-object';
import { checkOptionNames, misuse } from '../../resources/misuse';
import { isLiteral } from '../../resources/names';
import type { Composition } from '../composition';
import { warnOfDefaultsOn } from '../missed-defaults';

const MAX_NAME_LENGTH = 63;

/** Options of a composite resource. */
export interface CompositeOptions extends CrossplaneObjectOptions {
  /**
   * The Composition that makes its resources.
   * @default - the API's default Composition, or its only one
   */
  readonly composition?: Composition;

  /**
   * The version of the API that it is written in.
   * @default - the API's `version`
   */
  readonly version?: string;
}

/**
 * A composite resource: one use of an API. `CompositeApi.create` makes it.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * api.spec.text('region');
 * const orders: Composite = api.create(chart, 'orders', { region: 'eu-west-1' });
 * orders.protect('It has the only copy of the orders.');
 */
export class Composite extends CrossplaneObject {
  /** @internal */
  public static _create(
    api: CompositeApi,
    scope: Construct,
    id: string,
    values: Record<string, unknown>,
    options: CompositeOptions,
  ): Composite {
    checkOptionNames('CompositeApi.create', options, ['metadata', 'composition', 'version']);
    return new Composite(api, scope, id, values, options);
  }

  private constructor(
    private readonly api: CompositeApi,
    scope: Construct,
    id: string,
    values: Record<string, unknown>,
    { metadata, composition, version = api.version }: CompositeOptions,
  ) {
    const crossplane = composition && { compositionRef: { name: composition.name } };
    const { group, kind, namespaced } = api;
    super(scope, id, {
      apiVersion: `${group}/${version}`,
      kind,
      namespaced,
      metadata,
      spec: { ...values, crossplane },
    });
    if (composition && composition.api !== api) {
      throw misuse(this, `${composition.name} is a Composition of another API: pass one of ${kind}`);
    }
    if (values.crossplane !== undefined) {
      throw misuse(this, 'spec.crossplane would be overwritten: use the option composition, or addJsonPatch');
    }
    if (!api._versions.has(version)) {
      throw misuse(this, `the API has no version "${version}": use one of ${[...api._versions.keys()].join(', ')}`);
    }
    if (isLiteral(this.name) && this.name.length > MAX_NAME_LENGTH) {
      throw misuse(this, `the API server would refuse its name: use at most ${MAX_NAME_LENGTH} characters`);
    }
    // The API may get more fields later, so the values are judged at synth.
    this.node.addValidation({ validate: () => this.problems() });
    warnOfDefaultsOn(this, () => (composition ? [composition] : api._compositions));
  }

  /** The Secret that its Composition fills with `publishConnectionDetail`. */
  public get connectionSecret(): ISecret {
    const { name, namespace } = this.api._connectionSecretOf(this.name);
    return Secrets.fromName(name, { namespace: namespace ?? this.namespace });
  }

  private problems(): string[] {
    const { crossplane: _crossplane, ...rendered } = this.toJson().spec;
    const problem = valueProblem(this.api.spec._node, rendered);
    return problem ? [`this ${this.kind} does not fit its API, because ${problem}`] : [];
  }
}
