import { ApiObject, App, Chart, JsonPatch } from 'cdk8s';
import { defineApp as configBeforeUsers } from '../../examples/config-before-users/app';
import { defineApp as invalidPolicy } from '../../examples/invalid-policy/app';
import { defineApp as namespaceDeadlock } from '../../examples/namespace-deadlock/app';
import { Delivery, Guardrails } from '../../src';
import { findingsOf } from '../resources/helpers';

const addGuardrails = (app: App) => new Guardrails(new Chart(app, 'guardrails'), 'guardrails');
const patch = (app: App, id: string, operation: JsonPatch) =>
  ApiObject.of(app.node.findChild('orders').node.findChild(id)).addJsonPatch(operation);
const allowCreate = (app: App) => patch(app, 'receipts', JsonPatch.add('/spec/managementPolicies/-', 'Create'));

function deriveWaves(app: App) {
  patch(app, 'prod', JsonPatch.remove('/metadata/annotations'));
  Delivery.argoCd(app);
}

test.each([
  ['order-contradicts-graph', configBeforeUsers, deriveWaves],
  ['rejected-policy-set', invalidPolicy, allowCreate],
  ['namespace-deadlock', namespaceDeadlock, addGuardrails],
])('an example fails with %s alone, and passes with the fix that it suggests', (rule, defineApp, fix) => {
  const app = defineApp();
  expect(() => app.synthYaml()).toThrow(`error ${rule}:`);
  expect(findingsOf(app).map((finding) => finding.rule)).toEqual([rule]);
  fix(app);
  expect(findingsOf(app)).toEqual([]);
  expect(app.synthYaml()).toContain('kind: Bucket');
});
