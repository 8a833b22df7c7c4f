import { Chart, Testing } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { Cluster, refusalOf, Request } from './admit';
import { Guardrails, GuardrailsProps } from '../../../src';

export const ALLOWED = undefined;

/** What the case is, what the cluster has, the request, and a part or a pattern of the refusal, or `ALLOWED`. */
export type Row = [name: string, cluster: Cluster, request: Request, refusal: string | RegExp | undefined];

export const create = (object): Request => ({ operation: 'CREATE', object });
export const update = (oldObject, object): Request => ({ operation: 'UPDATE', oldObject, object });
export const remove = (oldObject, options?): Request => ({ operation: 'DELETE', oldObject, options });
export const having = (...objects): Cluster => ({ objects });

/** The policies and bindings in the YAML of an app with Guardrails. `build` adds to that app. */
export function synthesizedGuards(props: GuardrailsProps, build?: (chart: Chart) => void) {
  const app = Testing.app();
  new Guardrails(new Chart(app, 'guardrails'), 'guardrails', props);
  build?.(new Chart(app, 'app'));
  return (loadAll(app.synthYaml()) as any[]).filter((object) => object?.kind.startsWith('ValidatingAdmissionPolicy'));
}

/** Adds a test for each row. */
export function testRequests(installed: readonly object[], rows: readonly Row[]) {
  test.each(rows)('%s', (_, cluster, request, refusal) => {
    const expected =
      refusal instanceof RegExp ? expect.stringMatching(refusal) : refusal && expect.stringContaining(refusal);
    expect(refusalOf(installed, cluster, request)).toEqual(expected);
  });
}
