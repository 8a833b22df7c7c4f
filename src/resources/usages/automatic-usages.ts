import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { isOwnUsage, settingAt } from '../settings';
import { Usage } from './usage';
import { type End, endOf, isAttached } from './usage-ends';
import { usageName, usageShape, type UsageShape } from './usage-shape';
import { missingUsages, unenforcedNeedsOf, type UsagePair } from '../../model/deletion/missing-usages';
import type { Model } from '../../model/model';
import type { ModelObject } from '../../model/model-object';
import { type Output, Synthesis } from '../../synth/synthesis';
import { type Composer, composerOf } from '../composing';
import type { IManagedResource } from '../managed/references';

const ID_PREFIX = 'automatic-';
const AUTOMATIC_USAGES = Symbol.for('cdk8s-crossplane.AutomaticUsages');

type Root = IConstruct & { [AUTOMATIC_USAGES]?: AutomaticUsages };
type Constructs = Pick<Output, 'apiObjectOf'>;

/** A Usage that the app ought to have, as a child of its user's construct. */
interface Wanted extends UsagePair {
  readonly id: string;
  readonly user: ApiObject;
  readonly target: End;
  readonly shape: UsageShape;
}

/** Has the config's Usages worked out at each synth, when its users and their defaults are all known. */
export function enrolConfig(config: ApiObject): void {
  const root: Root = config.node.root;
  (root[AUTOMATIC_USAGES] ??= new AutomaticUsages(root)).configs.add(config);
}

/** Gives the objects of one Composition their automatic Usages. The model may also have objects that the app delivers. */
export function refreshComposedUsages(composer: Composer, model: Model, output: Constructs): void {
  (composer.scope.node.root as Root)[AUTOMATIC_USAGES]?.refresh(model, output, composer);
}

export function isAutomaticUsage(usage: IConstruct): boolean {
  return usage.node.id.startsWith(ID_PREFIX);
}

/** Turns the Usages that the model says are missing into constructs. */
class AutomaticUsages {
  public readonly configs = new Set<ApiObject>();
  /** By Composition. Those that the app delivers are under `undefined`. */
  private readonly created = new Map<Composer | undefined, ApiObject[]>();

  public constructor(root: IConstruct) {
    Synthesis.of(root).onDraft((model, output) => this.refresh(model, output));
  }

  /** Tells whether it added or removed a construct. */
  public refresh(model: Model, output: Constructs, composer?: Composer): boolean {
    const stale = new Set(this.created.get(composer));
    const configs = model.withRole('config').filter((config) => {
      const construct = output.apiObjectOf(config);
      return this.configs.has(construct) && isEnabled(construct);
    });
    const wanted = configs
      .flatMap((config) => unenforcedNeedsOf(model, config))
      .filter(({ by }) => composerOf(output.apiObjectOf(by)) === composer)
      .flatMap((pair) => workable(pair, output));
    // An earlier automatic Usage does not count, unless the model shows it in place of the user's own of the same name.
    const existing = model.usages.filter(
      ({ object }) => !stale.has(output.apiObjectOf(object)) || model.index.repeats.has(object),
    );
    // If one of our Usages lacks the label, the user has removed it on purpose with `allowRemoval`.
    const missing = missingUsages(
      model,
      wanted,
      existing,
      ({ object, survivesPrune }) => survivesPrune || isOwnUsage(output.apiObjectOf(object)),
    );

    let added = false;
    this.created.set(
      composer,
      missing.map(({ id, user, target, shape }) => {
        const earlier = user.node.tryFindChild(id) as Usage | undefined;
        // Kept if it is still right, along with whatever has been added to it since.
        if (earlier?.apiVersion === shape.apiVersion) {
          stale.delete(earlier);
          return earlier;
        }
        added = true;
        user.node.tryRemoveChild(id);
        return new Usage(user, id, { by: user, of: target as unknown as IManagedResource });
      }),
    );
    for (const usage of [...stale].filter(isAttached)) {
      usage.node.scope!.node.tryRemoveChild(usage.node.id);
    }
    return added || stale.size > 0;
  }
}

function isEnabled(construct: IConstruct): boolean {
  return settingAt(construct, 'automaticUsages') ?? true;
}

/** The pair with its constructs, unless the user has opted out or no kind of Usage works for it. */
function workable(pair: UsagePair, output: Constructs): Wanted[] {
  const user = output.apiObjectOf(pair.by);
  const [by, target] = [pair.by, pair.of].map((object) => certainEndOf(object, output));
  if (!by || !target || !isEnabled(user)) {
    return [];
  }
  const shape = usageShape(target, by, settingAt(user, 'legacyUsages') ?? false);
  return 'problem' in shape ? [] : [{ ...pair, id: ID_PREFIX + usageName(target, by), user, target, shape }];
}

/** Undefined for an item of a List, which has no construct of its own, and where the scope is a guess. */
function certainEndOf(object: ModelObject, output: Constructs): End | undefined {
  const construct = output.apiObjectOf(object);
  const end = construct.kind === object.kind ? endOf(construct) : undefined;
  return end?.isScopeGuessed ? undefined : end;
}
