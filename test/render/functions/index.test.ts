import { functionFor } from '../../../src/render/functions';
import { autoReady } from '../../../src/render/functions/auto-ready';
import { patchAndTransform } from '../../../src/render/functions/patch-and-transform';

const installed = (name: string, image: string) => [{ metadata: { name }, spec: { package: image } }];
const step = (name: string, input?: object) => ({ functionRef: { name }, input });

test("a function is known by its input, by its Function's package, or by its name", () => {
  expect(functionFor(step('pt', { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources' }), [])).toBe(
    patchAndTransform,
  );
  expect(functionFor(step('ready'), installed('ready', 'example.org:5000/a/function-auto-ready:v0.7.0'))).toBe(
    autoReady,
  );
  expect(functionFor(step('crossplane-contrib-function-auto-ready'), [])).toBe(autoReady);
});

test('any other function is not run, even under a known name', () => {
  expect(
    functionFor(step('function-kcl', { apiVersion: 'krm.kcl.dev/v1alpha1', kind: 'KCLInput' }), []),
  ).toBeUndefined();
  expect(
    functionFor(step('function-auto-ready'), installed('function-auto-ready', 'example.org/a/own:v1')),
  ).toBeUndefined();
});
