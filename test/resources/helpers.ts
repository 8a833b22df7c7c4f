import { ApiObject, App, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { ManagedResource, ManagedResourceProps } from '../../src/resources';
import { Synthesis } from '../../src/synth/synthesis';

export const BUCKET = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket' };
export const LEGACY_BUCKET = { apiVersion: 's3.aws.upbound.io/v1beta2', kind: 'Bucket' };

export function chartIn(namespace: string | undefined, app = new App()) {
  return new Chart(app, `chart-${app.node.children.length}`, { namespace });
}

/** Another chart of the same app. */
export function chartBeside(chart: Chart, namespace: string | undefined) {
  return chartIn(namespace, chart.node.root as App);
}

export function bucket(scope: IConstruct, id: string, props: Partial<ManagedResourceProps> = {}) {
  return new ManagedResource(scope, id, { ...BUCKET, ...props });
}

export function legacyBucket(scope: IConstruct, id: string, props: Partial<ManagedResourceProps> = {}) {
  return new ManagedResource(scope, id, { ...LEGACY_BUCKET, ...props });
}

/** Every manifest of the app after a pass of the checks, whatever they found. */
export function manifestsOf(scope: IConstruct): any[] {
  Synthesis.of(scope).run();
  return scope.node.root.node
    .findAll()
    .filter(ApiObject.isApiObject)
    .map((object) => object.toJson());
}

export function findingsOf(scope: IConstruct) {
  return Synthesis.of(scope)
    .run()
    .findings.filter(({ severity }) => severity !== 'note');
}

/** The app's ordering Usages, each as `by -> of`. */
export function holdsOf(scope: IConstruct) {
  const end = ({ kind, resourceRef }: any) => `${kind}/${resourceRef.name}`;
  return manifestsOf(scope)
    .filter(({ kind, spec }) => kind.endsWith('Usage') && spec.by)
    .map(({ spec }) => `${end(spec.by)} -> ${end(spec.of)}`)
    .sort();
}

/** What a synth of the app prints. */
export function warningsOf(scope: IConstruct): string[] {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    (scope.node.root as App).synthYaml();
    return warn.mock.calls.map(([text]) => text);
  } finally {
    warn.mockRestore();
  }
}
