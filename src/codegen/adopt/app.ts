import { Wiring, WrittenChart } from './chart-file';
import { ChartPlan, planCharts, slugOf } from './charts';
import { call, Code, data, enumMember, imported, joined, lineComment, optionalRecord } from './code';
import { writeConstruct } from './constructs';
import { AppSettings, Defined } from './constructs/context';
import { hasConfigLabel } from './constructs/managed';
import { hasOwnOrder } from './constructs/policy';
import { isLegacyUsage } from './constructs/usages';
import { ImportedKinds } from './imported-kinds';
import { Variables } from './source-file';
import { groupBy } from '../../model/collections/multimap';
import { unenforcedNeedsOf } from '../../model/deletion/missing-usages';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { NameSpace, pascalCase } from '../names';

export interface AppInput {
  /** Its secret values have been withheld. */
  readonly model: Model;
  readonly kinds: ImportedKinds;
  /** The rules that fail a synth of these objects, although `check` only warns of them. */
  readonly stricterRules: readonly string[];
  isFromCluster(object: ModelObject): boolean;
}

/** One cdk8s app, with the code of every object. */
export class WrittenApp {
  public readonly charts: readonly WrittenChart[];
  public readonly wiring: Wiring;
  private readonly settings: AppSettings;
  private readonly defined = new Map<ModelObject, Defined>();

  /** @param classNames of the whole project */
  public constructor(
    private readonly input: AppInput,
    variables: Variables,
    classNames: NameSpace,
    prefix = '',
  ) {
    const { model, stricterRules } = input;
    const isAsTheLibraryWrites =
      model.resources.every(({ object }) => !hasOwnOrder(object)) &&
      model.usages.every(({ by, object }) => !by || object.spec.replayDeletion !== undefined);
    this.settings = {
      providerConfigLabel: model.resources.every(({ object }) => hasConfigLabel(object)),
      verbatim: !isAsTheLibraryWrites || stricterRules.length > 0,
      legacyUsages: model.usages.length > 0 && model.usages.every(({ object }) => isLegacyUsage(object)),
    };
    this.charts = planCharts(model, input.isFromCluster).map((plan) => {
      const name = pascalCase(plan.id === prefix ? prefix : `${prefix} ${plan.id}`);
      const className = classNames.claim(/^\d/.test(name) ? `Chart${name}` : `${name}Chart`, '', ['', 'Props']);
      return { ...plan, className, constructs: this.writeObjects(plan) };
    });
    this.wiring = new Wiring(this.charts, variables);
  }

  /** The statements that set the app up, with their comments. `app` is its variable. */
  public settingsOf(app: string): Code[] {
    const { model, stricterRules } = this.input;
    const { legacyUsages, providerConfigLabel, verbatim } = this.settings;
    const lacksUsages = model.withRole('config').some((config) => unenforcedNeedsOf(model, config).length > 0);
    const checks = call(imported('Checks.of'), app);
    const statements: Code[] = [];
    const apply = (options: Code | undefined, ...comments: (string | false)[]): void => {
      if (options) {
        statements.push(...(statements.length ? [''] : []));
        statements.push(...comments.flatMap((comment) => (comment ? lineComment(comment) : [])));
        statements.push(joined(call(imported('Defaults.of'), app), call('.apply', options), ';'));
      }
    };
    apply(optionalRecord({ legacyUsages: legacyUsages ? 'true' : undefined }));
    apply(
      optionalRecord({
        automaticUsages: lacksUsages ? 'false' : undefined,
        providerConfigLabel: providerConfigLabel ? undefined : 'false',
        verbatim: verbatim ? 'true' : undefined,
      }),
      'This keeps the objects exactly as they were adopted. Remove it once they have been delivered.',
      lacksUsages && 'You then get Usages that block the deletion of credentials while they are needed.',
    );
    for (const rule of stricterRules) {
      statements.push(
        lineComment(`The adopted objects have this finding. Fix it, and remove this: cdk8s-crossplane explain ${rule}`),
        joined(checks, call('.changeSeverity', data(rule), enumMember('Severity', 'Warning')), ';'),
      );
    }
    if ([...this.defined.values()].every(({ family }) => family === 'plain') && !stricterRules.length) {
      statements.push(lineComment('Runs the checks at every synth.'), joined(checks, ';'));
    }
    return statements;
  }

  private writeObjects({ objects, namespace }: ChartPlan): Defined[] {
    const { model, kinds } = this.input;
    const ids = new NameSpace([], (id) => id);
    const byName = groupBy(objects, ({ name }) => slugOf(name));
    const shortIdOf = ({ name }: ModelObject): string => (/^[a-z0-9][a-z0-9.-]*$/.test(name) ? name : slugOf(name));
    const isAlone = ({ name }: ModelObject): boolean => slugOf(name) !== '' && byName.get(slugOf(name))!.length === 1;
    // An id that is the object's name is taken first, so that no other object takes it.
    const idOf = new Map(objects.filter(isAlone).map((object) => [object, ids.claim(shortIdOf(object), '-')]));
    return objects.map((object) => {
      const construct = writeConstruct({
        ...this.settings,
        object,
        model,
        kinds,
        id:
          idOf.get(object) ??
          ids.claim([object.name, object.kind].map(slugOf).filter(Boolean).join('-') || 'object', '-'),
        chartNamespace: namespace,
        defined: (other) => other && this.defined.get(other),
        claimId: (wanted) => ids.claim(wanted, '-'),
      });
      const defined = { ...construct, object };
      this.defined.set(object, defined);
      return defined;
    });
  }
}
