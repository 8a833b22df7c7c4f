import { Model } from '../../../src/model/model';
import { plan } from '../../../src/plan/plan';
import { describeObject, isUsage, KubeObject, useCluster } from '../harness';
import { guardrails } from '../stack';
import { cloudIdOf, isResource, keyOf, Scenario } from './scenario';
import { Sync } from './sync';

const GUARDRAILS = guardrails();
const REMOVALS = ['destroy', 'orphan', 'hand-over', 'remove'];
const FIRST_SEED = Number(process.env.PLAN_FIRST_SEED ?? 0);
const SEEDS = Number(process.env.PLAN_SEEDS ?? 60);

/** The plan of a scenario, in terms of the cloud. An unapproved destruction counts as approved. */
function predict(scenario: Scenario) {
  const modelOf = (objects: KubeObject[]) =>
    new Model(
      [...objects, ...(scenario.ordering === 'guardrails' ? GUARDRAILS : [])].map((manifest) => ({
        manifest,
        origin: {},
      })),
    );
  // The rules of `check` speak of teardowns that may come later, which this sync cannot show.
  const { changes, findings } = plan(modelOf(scenario.before), modelOf(scenario.after), { checkRules: [] });
  const manifestsOf = (objects: any[]) =>
    objects.flatMap(({ apiVersion, kind, name, namespace }) =>
      scenario.before.filter((object) => keyOf(object) === keyOf({ apiVersion, kind, metadata: { name, namespace } })),
    );
  const idsOf = (objects: any[]) => manifestsOf(objects).filter(isResource).map(cloudIdOf).sort();
  const withAction = (action: string) =>
    idsOf(changes.filter((change) => change.action === action).map(({ object }) => object));
  const errors = findings.filter(({ severity, rule }) => severity === 'error' && rule !== 'unapproved-destruction');
  const moved = findings.filter(({ rule }) => rule === 'target-changed').map(({ objects }) => objects[0]);
  return {
    changes,
    errors,
    stuck: errors.some(({ outcome }) => outcome === 'stuck'),
    destroyed: withAction('destroy'),
    unowned: [...withAction('orphan'), ...idsOf(moved)].sort(),
    left: withAction('leave'),
    removed: manifestsOf(changes.filter(({ action }) => REMOVALS.includes(action)).map(({ object }) => object)),
    /** Pairs of a Usage and the target that it deletes, if a delete was once refused. */
    replays: findings
      .filter(({ rule }) => rule === 'deletion-replayed')
      .map(({ objects }) => manifestsOf([...objects])),
  };
}

const CASES = Array.from({ length: SEEDS }, (_, position) => new Scenario(FIRST_SEED + position)).map((scenario) => ({
  scenario,
  predicted: predict(scenario),
}));

test('the seeds cover each kind of change, passed and refused', () => {
  const passed = CASES.filter(({ predicted }) => !predicted.errors.length);
  const passedWith = (isWanted: (change: any) => unknown) =>
    passed.filter(({ predicted }) => predicted.changes.some(isWanted)).length;
  expect(CASES.filter(({ predicted }) => !predicted.stuck).length).toBeGreaterThanOrEqual(30);
  for (const action of ['destroy', 'orphan', 'hand-over', 'leave', 'adopt', 'update']) {
    expect(passedWith((change) => change.action === action)).toBeGreaterThanOrEqual(3);
  }
  expect(passedWith(({ action, to }) => action === 'destroy' && to)).toBeGreaterThanOrEqual(3);
  expect([...new Set(CASES.flatMap(({ predicted }) => predicted.errors.map(({ rule }) => rule)))].sort()).toEqual([
    'config-removed',
    'namespace-removed',
    'removed-while-paused',
    'secret-removed',
    'target-changed',
    'usage-left-behind',
    'usage-pruned',
  ]);
  expect(
    passed.filter(({ scenario, predicted }) => predicted.replays.length && scenario.onceRefused.length).length,
  ).toBeGreaterThanOrEqual(1);
});

describe.each([
  ['without Guardrails', false],
  ['with Guardrails', true],
])('%s', (_, guarded) => {
  const cluster = useCluster({ crossplane: true });
  beforeAll(() => cluster.apply(guarded ? GUARDRAILS : []));

  const cases = CASES.filter(({ scenario }) => (scenario.ordering === 'guardrails') === guarded).map(
    ({ scenario, predicted }) => {
      const verdict = predicted.errors.length ? `refused as ${predicted.errors[0].outcome}` : 'passed';
      return [
        `seed ${scenario.seed}: ${scenario.theme}, ordered by ${scenario.ordering}, ${verdict}`,
        scenario,
        predicted,
      ] as const;
    },
  );

  test.concurrent.each(cases)('%s', async (__, scenario, predicted) => {
    const sync = new Sync(cluster, scenario);
    const deleted = () =>
      [
        ...new Set(
          sync.account
            .calls()
            .filter(({ verb }) => verb === 'delete')
            .map(({ id }) => id),
        ),
      ].sort();
    await sync.install();
    await sync.start();
    if (predicted.stuck) {
      await sync.hang();
      expect(predicted.destroyed).toEqual(expect.arrayContaining(deleted()));
      return;
    }

    await sync.finish();
    const usagesLeft = await sync.alive(scenario.before.filter(isUsage));
    const replayed = predicted.replays
      .filter(([usage, used]) => !usagesLeft.includes(usage) && scenario.onceRefused.includes(used))
      .map(([, used]) => used);
    const destroyed = [...predicted.destroyed, ...replayed.map(cloudIdOf)].sort();
    const owned = [...scenario.after.filter(isResource).map(cloudIdOf), ...predicted.left];
    expect(deleted()).toEqual(destroyed);
    // A Usage that replays can also let go before its user is gone, and the plan has warned of that loss.
    expect(replayed.length ? [] : sync.outOfOrder()).toEqual([]);

    const others = scenario.before.filter((object) => !isUsage(object));
    const expectedLeft = others.filter((object) => !predicted.removed.includes(object) && !replayed.includes(object));
    expect((await sync.alive(others)).map(describeObject)).toEqual(expectedLeft.map(describeObject));
    expect(sync.account.list().filter((id) => !owned.includes(id))).toEqual(predicted.unowned);
    expect(sync.account.list()).toEqual(expect.arrayContaining(owned.filter((id) => !destroyed.includes(id))));
  });
});
