import { ApiObject, App, Chart, JsonPatch } from 'cdk8s';
import { defineApp as configBeforeUsers } from '../../examples/config-before-users/app';
import { defineApp as invalidPolicy } from '../../examples/invalid-policy/app';
import { defineApp as namespaceDeadlock } from '../../examples/namespace-deadlock/app';
import { Guardrails } from '../../src';
import { findingsOf } from '../resources/helpers';

const addGuardrails = (app: App) => new Guardrails(new Chart(app, 'guardrails'), 'guardrails');
const allowCreate = (app: App) =>
  ApiObject.of(app.node.findChild('orders').node.findChild('receipts')).addJsonPatch(JsonPatch.add('/spec/managementPolicies/-', 'Create'));

test.each([
  ['credentials-unprotected', configBeforeUsers, addGuardrails],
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
