import { annotateForKapp } from '../../../src/delivery/kapp/kapp';
import { isOrdered } from '../../../src/model/engines';
import { bucket, modelOf, uses } from '../../fixtures';
import { annotationsBy, judged, platform } from '../helpers';

const kappAnnotationsOf = (manifests, name) =>
  Object.fromEntries(
    Object.entries(judged('kapp', manifests).model.objects.find((each) => each.name === name)!.annotations)
      .filter(([key]) => key.startsWith('kapp.k14s.io/'))
      .map(([key, value]) => [key.slice('kapp.k14s.io/'.length), value]),
  );

test('a resource has three rules over all that is below it, and a group only if something needs it', () => {
  expect(
    kappAnnotationsOf(platform({ network: { 'kapp.k14s.io/change-group': 'example.org/own' } }), 'network'),
  ).toEqual({
    'change-group': 'example.org/own',
    'change-group.stages-8-8': 'cdk8s-crossplane/stages-8-8',
    'change-rule.create-stages-0-7': 'upsert after upserting cdk8s-crossplane/stages-0-7',
    'change-rule.delete-stages-0-7': 'delete before deleting cdk8s-crossplane/stages-0-7',
    'change-rule.replace-stages-0-7': 'upsert before deleting cdk8s-crossplane/stages-0-7',
  });
  expect(Object.keys(kappAnnotationsOf(platform(), 'private')).filter((key) => key.startsWith('change-group'))).toEqual(
    [],
  );
});

test('an orphaned resource orphans all it needs', () => {
  const key = 'kapp.k14s.io/delete-strategy';
  expect(annotationsBy('kapp', platform(), key)).toEqual({});
  expect(Object.keys(annotationsBy('kapp', platform({ network: { [key]: 'orphan' } }), key)).slice(1)).toEqual([
    'binding',
    'team',
    'ec2',
    'login',
    'prod',
    'network',
  ]);
});

test('a long chain is ordered end to end with few annotations', () => {
  const chain = Array.from({ length: 1000 }, (_, index) => bucket(`team/link-${index}`));
  const model = modelOf([...chain, ...chain.slice(1).map((link, index) => uses(link, chain[index]))]);
  annotateForKapp(model, { annotate: (object, key, value) => object.annotate(key, value) } as any);
  const links = model.withRole('managed');
  expect(Math.max(...links.map(({ annotations }) => Object.keys(annotations).length))).toBeLessThanOrEqual(31);
  expect(
    links.slice(0, -1).every((link) => isOrdered(links[999], link, 'prune') && !isOrdered(link, links[999], 'prune')),
  ).toBe(true);
});

test('a resource that kapp does not wait for is not ordered', () => {
  const rulesFor = (annotations) => judged('kapp', platform({ network: annotations })).findings.map(({ rule }) => rule);
  expect(rulesFor({})).not.toContain('namespace-deadlock');
  expect(rulesFor({ 'kapp.k14s.io/disable-wait': '' })).toContain('namespace-deadlock');
});
