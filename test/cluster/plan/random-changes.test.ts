import { Model } from '../../../src/model/model';
import { plan } from '../../../src/plan/plan';
import { KubeObject, useCluster } from '../harness';
import { guardrails } from '../stack';
import { cloudIdOf, isResource, keyOf, Scenario } from './scenario';
import { Sync } from './sync';

const GUARDRAILS = guardrails();
const FIRST_SEED = Number(process.env.PLAN_FIRST_SEED ?? 0);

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
  const idsOf = (objects: any[]) =>
    objects
      .flatMap(({ apiVersion, kind, name, namespace }) =>
        scenario.before
          .filter(
            (object) =>
              isResource(object) && keyOf(object) === keyOf({ apiVersion, kind, metadata: { name, namespace } }),
          )
          .map(cloudIdOf),
      )
      .sort();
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
  };
}

const CASES = Array.from({ length: 48 }, (_, position) => new Scenario(FIRST_SEED + position)).map((scenario) => ({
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
  ]);
});

describe.each([
  ['without Guardrails', false],
  ['with Guardrails', true],
])('%s', (_, guarded) => {
  const cluster = useCluster();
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
    const owned = [...scenario.after.filter(isResource).map(cloudIdOf), ...predicted.left];
    expect(deleted()).toEqual(predicted.destroyed);
    expect(sync.account.list().filter((id) => !owned.includes(id))).toEqual(predicted.unowned);
    expect(sync.account.list()).toEqual(
      expect.arrayContaining(owned.filter((id) => !predicted.destroyed.includes(id))),
    );
  });
});
