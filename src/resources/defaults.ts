import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { watchForMissedDefaults } from './configs/missed-defaults';
import type { IProviderConfig } from './configs/provider-config-reference';
import type { ManagementPolicy } from './managed/management-policy';
import { checkOptionNames } from './misuse';
import { isOwnUsage, ownSettings, settingAt } from './settings';
import { isAutomaticUsage } from './usages/automatic-usages';
import { oneLineError } from '../synth/mistake';
import { Synthesis } from '../synth/synthesis';

/**
 * Settings for everything under a construct.
 *
 * If several enclosing constructs have a setting, the nearest one applies. An object's own prop overrides them all.
 */
export interface DefaultsOptions {
  /**
   * The configs for resources that do not set `providerConfig`. Give at most one for each provider and API generation.
   * @default - those of an enclosing scope, or else Crossplane's default, the config named `default`
   */
  readonly providerConfigs?: IProviderConfig[];

  /**
   * The policy for resources that do not set `managementPolicy`.
   * @default - that of an enclosing scope, or else Crossplane's default, full control
   */
  readonly managementPolicy?: ManagementPolicy;

  /**
   * Whether to add Usages that block the deletion of a Secret while a config reads it.
   *
   * For a Helm, Kubernetes or SQL config, Usages also block the deletion of the cluster or database that writes the
   * Secret, while any resource uses the config.
   *
   * @default - the value of an enclosing scope, or else true
   */
  readonly automaticUsages?: boolean;

  /**
   * Write the Usage kind of Crossplane 1.20, which can name only cluster-scoped objects. Set it before creating Usages.
   * @default - the value of an enclosing scope, or else false
   */
  readonly legacyUsages?: boolean;

  /**
   * Write only what the props say, so that objects which were first written by hand stay as they are. `adopt` sets this.
   *
   * A managed resource then lists its actions in the order given, and a Usage that is created afterwards has
   * `replayDeletion` only if that is given. On the app, it also keeps a severity that is the same as that of `check`
   * from being written as an annotation.
   *
   * @default - the value of an enclosing scope, or else false
   */
  readonly verbatim?: boolean;

  /**
   * Whether managed resources get the label `cdk8s-crossplane/provider-config`, whose value names their config.
   *
   * It lets `kubectl get managed --selector` list the users of a config. No guard, Usage or check depends on it.
   *
   * @default - the value of an enclosing scope, or else true
   */
  readonly providerConfigLabel?: boolean;
}

/**
 * Sets defaults for the resources in an app, a chart or any other construct.
 *
 * They also apply to resources that were created before the defaults were set.
 *
 * @example
 * Defaults.of(chart).apply({
 *   providerConfigs: [AwsProviderConfig.fromName('prod')],
 *   managementPolicy: ManagementPolicy.full({ orphan: true }),
 * });
 */
export class Defaults {
  /** The defaults of `scope` and everything under it. */
  public static of(scope: IConstruct): Defaults {
    return new Defaults(scope);
  }

  private constructor(private readonly scope: IConstruct) {}

  /**
   * Sets the given defaults, and leaves the others unchanged. A config replaces an earlier one of the same provider and
   * API generation.
   */
  public apply(options: DefaultsOptions): void {
    checkOptionNames('Defaults', options, [
      'providerConfigs',
      'managementPolicy',
      'automaticUsages',
      'legacyUsages',
      'providerConfigLabel',
      'verbatim',
    ]);
    this.checkValues(options);
    const configs = options.providerConfigs ?? [];
    const hasGroupOf =
      (config: IProviderConfig) =>
      (other: IProviderConfig): boolean =>
        other.apiGroup === config.apiGroup;
    const rival = configs.find((config) => configs.find(hasGroupOf(config)) !== config);
    if (rival) {
      throw this.misuse(
        `two configs of ${rival.apiGroup} were given, and resources could end up in the wrong account: keep one`,
      );
    }
    if (options.legacyUsages !== undefined) {
      this.checkExistingUsages(options.legacyUsages);
    }

    const settings = ownSettings(this.scope);
    settings.providerConfigs = [
      ...configs,
      ...(settings.providerConfigs ?? []).filter((config) => !configs.some(hasGroupOf(config))),
    ];
    settings.managementPolicy = options.managementPolicy ?? settings.managementPolicy;
    settings.automaticUsages = options.automaticUsages ?? settings.automaticUsages;
    settings.legacyUsages = options.legacyUsages ?? settings.legacyUsages;
    settings.providerConfigLabel = options.providerConfigLabel ?? settings.providerConfigLabel;
    settings.verbatim = options.verbatim ?? settings.verbatim;
    if (!this.scope.node.scope && options.verbatim !== undefined) {
      Synthesis.of(this.scope).settings.isVerbatim = options.verbatim;
    }
    watchForMissedDefaults(this.scope);
  }

  private checkValues({
    providerConfigs = [],
    managementPolicy,
    automaticUsages,
    legacyUsages,
    providerConfigLabel,
    verbatim,
  }: DefaultsOptions): void {
    if (!Array.isArray(providerConfigs) || !providerConfigs.every((config) => config?.apiGroup && config.scope)) {
      throw this.misuse(
        'providerConfigs would be ignored: ' +
          'pass a list of provider configs, as constructs or from fromName or fromAttributes',
      );
    }
    if (managementPolicy !== undefined && !managementPolicy?._actions) {
      throw this.misuse('managementPolicy would be ignored: build it with a factory of ManagementPolicy');
    }
    for (const [name, value] of Object.entries({ automaticUsages, legacyUsages, providerConfigLabel, verbatim })) {
      if (typeof (value ?? false) !== 'boolean') {
        throw this.misuse(`${name} is ${JSON.stringify(value)}: use true or false`);
      }
    }
  }

  /** A Usage's kind is fixed when it is created. */
  private checkExistingUsages(legacy: boolean): void {
    if (legacy === (settingAt(this.scope, 'legacyUsages') ?? false)) {
      return;
    }
    const usage = this.scope.node
      .findAll()
      .find((each) => isOwnUsage(each) && !isAutomaticUsage(each) && !this.isOverridden(each));
    if (usage) {
      throw this.misuse(
        `${usage.node.path} is already a ${(usage as ApiObject).apiVersion} Usage: ` +
          'set legacyUsages before creating Usages',
      );
    }
  }

  private isOverridden(construct: IConstruct): boolean {
    return construct.node.scopes
      .slice(this.scope.node.scopes.length)
      .some((each) => ownSettings(each).legacyUsages !== undefined);
  }

  private misuse(problem: string): Error {
    return oneLineError(`Defaults of ${this.scope.node.path || 'the app'}: ${problem}`);
  }
}
