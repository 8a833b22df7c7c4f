import { ApiObject, Chart, Testing } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { Delivery } from '../../src/delivery';
import { Checks, Severity } from '../../src/synth';
import { KEEP, namespace } from '../fixtures';
import { base, composition, entry, studio, xrd } from '../render/fixtures';

function platform(managementPolicies, withComposite = true) {
  const app = Testing.app();
  const [apis, teams] = ['apis', 'teams'].map((id) => new Chart(app, id));
  new ApiObject(apis, 'xrd', xrd());
  new ApiObject(
    apis,
    'composition',
    composition([entry('photos', base('s3.aws.m.upbound.io', 'Bucket', { managementPolicies }))]),
  );
  if (withComposite) {
    new ApiObject(teams, 'east', studio());
  }
  Checks.of(app);
  return { app, apis, teams };
}
const written = (app) => (loadAll(app.synthYaml()) as any[]).filter(Boolean);

test.each([true, false])(
  'a fault in a composed resource fails the synth at its Composition (with a composite: %s)',
  (withComposite) => {
    expect(() => platform(['Create'], withComposite).app.synthYaml()).toThrow(
      /rejected-policy-set[^]*in Composition studio, Bucket "photos"/,
    );
    expect(() => platform(['Create'], withComposite).app.synthYaml()).toThrow('apis/composition');
  },
);

test('a composite in an unordered Namespace is a warning, and does not fail the synth', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  const { app, teams } = platform(KEEP);
  new ApiObject(teams, 'namespace', namespace('pottery'));
  expect(written(app)).toHaveLength(4);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('namespace-deadlock'));
});

test('composed objects are judged, and never written', () => {
  const { app } = platform(KEEP);
  const seen: string[] = [];
  Checks.of(app).addRule({
    id: 'listing',
    severity: Severity.NOTE,
    check: ({ objects }) => void seen.push(...objects.map(({ kind }) => kind)),
  });
  Delivery.argoCd(app);
  expect(written(app).map(({ kind }) => kind)).toEqual(['CompositeResourceDefinition', 'Composition', 'Studio']);
  expect(seen).toContain('Bucket');
});

test.each([
  ['apis', 'Composition'],
  ['teams', 'Studio'],
])('an acknowledgement on the chart %s is written on its %s', (chart, kind) => {
  const made = platform(['Create']);
  Checks.of(made[chart]).acknowledge({ rule: 'rejected-policy-set', reason: 'a fork accepts it' });
  const annotated = written(made.app).filter(
    ({ metadata }) => metadata.annotations?.['cdk8s-crossplane/acknowledge.rejected-policy-set'],
  );
  expect(annotated.map((each) => each.kind)).toEqual([kind]);
});
