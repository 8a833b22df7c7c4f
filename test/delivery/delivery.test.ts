import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import { Namespace } from 'cdk8s-plus-28';
import * as fc from 'fast-check';
import { annotationsBy, appOf, ENGINE_METHODS, hostedRelease, judged, ON_PROD, platform } from './helpers';
import { Delivery } from '../../src/delivery';
import { reach } from '../../src/model/collections/traversal';
import { isOrdered } from '../../src/model/engines';
import { bucket, end, secret, usage, uses } from '../fixtures';

const TEARDOWN_RULES = ['namespace-deadlock', 'credentials-unprotected', 'provider-unprotected'];
const teardownFindings = (engine) =>
  judged(engine, platform())
    .findings.map(({ rule }) => rule)
    .filter((rule) => TEARDOWN_RULES.includes(rule));
const [POLICY] = platform().map(({ metadata }) => metadata.name);

test('without a Delivery the teardown is unsafe', () => {
  expect(teardownFindings(undefined).sort()).toEqual([...TEARDOWN_RULES].sort());
});

describe.each(ENGINE_METHODS)('%s', (engine) => {
  test('makes the teardown safe', () => {
    expect(teardownFindings(engine)).toEqual([]);
  });

  test('adding resources changes no annotation of unrelated objects', () => {
    const annotationsOf = (manifests) =>
      judged(engine, manifests)
        .model.objects.filter(({ name }) => ['network', 'private', 'web'].includes(name))
        .map(({ annotations }) => annotations);
    const chain = [0, 1, 2, 3, 4].map((index) => bucket(`team/link-${index}`, ON_PROD));
    const usages = chain.slice(1).map((link, index) => uses(link, chain[index]));
    expect(annotationsOf([...chain, ...usages, ...platform()])).toEqual(annotationsOf(platform()));
  });
});

test.each(['argoCd', 'kapp', 'kubectl'] as const)(
  '%s deletes every object before all that it needs, however indirectly',
  (engine) => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.nat(23), fc.integer({ min: 1, max: 3 })), { maxLength: 60, size: 'max' }),
        (links) => {
          const buckets = Array.from({ length: 27 }, (_, index) => bucket(`team/b${index}`, ON_PROD));
          const usages = [
            ...new Map(
              links.map(([low, step]) => [`${low}+${step}`, uses(buckets[low + step], buckets[low])]),
            ).values(),
          ];
          const { model } = judged(engine, [...platform(), ...hostedRelease(), ...buckets, ...usages]);
          const unordered = model.objects.flatMap((user) =>
            [...reach(model, [user], 'needs', ({ strength }) => strength === 'strands')]
              .filter(
                (needed) =>
                  needed !== user &&
                  needed.declared &&
                  (!isOrdered(user, needed, 'teardown') || isOrdered(needed, user, 'teardown')),
              )
              .map((needed) => `${user} > ${needed}`),
          );
          expect(unordered).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 8 },
    );
  },
);

describe.each([
  ['flux', 'kustomize.toolkit.fluxcd.io/prune', 'disabled'],
  ['helm', 'helm.sh/resource-policy', 'keep'],
] as const)('what %s keeps', (engine, key, value) => {
  const kept = (manifests) =>
    Object.entries(annotationsBy(engine, manifests, key))
      .filter(([, written]) => written === value)
      .map(([name]) => name)
      .sort();
  const SUPPORT = [POLICY, 'binding', 'ec2', 'login', 'prod', 'team'];

  test('all that resources need, but no other Secret', () => {
    expect(kept([...platform(), secret('team/unrelated')])).toEqual([...SUPPORT].sort());
  });

  test('never a cluster only because a config points at it', () => {
    expect(kept(hostedRelease())).toEqual(['remote']);
  });

  test('what a kept resource refers to', () => {
    expect(kept(platform({ private: { [key]: value } }))).toEqual([...SUPPORT, 'network', 'private'].sort());
  });

  test('a protecting Usage and its resource', () => {
    const receipts = bucket('team/receipts');
    expect(kept([receipts, usage('team/keep', { of: end(receipts), reason: 'audits' })])).toEqual(['keep', 'receipts']);
  });

  test('a written value wins, and the rules then see the harm', () => {
    const manifests = platform({ team: { [key]: 'enabled' } });
    expect(annotationsBy(engine, manifests, key).team).toBe('enabled');
    expect(judged(engine, manifests).findings.map(({ rule }) => rule)).toContain('namespace-deadlock');
  });
});

test('covers cdk8s-plus objects, patched ones, and ones added after the first synth', () => {
  const app = appOf('helm', []);
  const chart = new Chart(app, 'late');
  expect(Testing.synth(chart)).toEqual([]);
  ApiObject.of(new Namespace(chart, 'team')).addJsonPatch(JsonPatch.add('/metadata/annotations', { own: 'yes' }));
  expect(Testing.synth(chart)[0].metadata.annotations).toEqual({
    'cdk8s-crossplane/delivery': 'helm',
    'helm.sh/resource-policy': 'keep',
    'own': 'yes',
  });
});

test('an app has one engine', () => {
  const app = new App();
  Delivery.kapp(app);
  Delivery.kapp(app);
  expect(app.charts).toHaveLength(1);
  expect(() => Delivery.flux(app)).toThrow('already delivered by kapp');
});

test('a chart is refused', () => {
  expect(() => Delivery.argoCd(Testing.chart() as any)).toThrow('pass the App');
});
