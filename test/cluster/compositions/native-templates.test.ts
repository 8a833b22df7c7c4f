import { execFileSync } from 'node:child_process';
import { admit } from '../../../src/render/composite/admit';
import { ENTRY } from '../../compositions/fixtures';
import { COMPOSITE, randomApi, SEEDS } from '../../compositions/random-apis';
import { goTemplatesProgram } from '../harness/tools';

// test/compositions/random.test.ts compares `render` with the same expected resources.
test("on Go's native templates, a Composition makes what its constructs would with the values in place", () => {
  const cases = SEEDS.map(randomApi);
  const requests = cases.map(({ api, aws, values, observed }) => {
    const schema = api.definition.toJson().spec.versions[0].schema.openAPIV3Schema.properties.spec;
    const resource = {
      apiVersion: 'acme.io/v1alpha1',
      kind: 'Store',
      metadata: COMPOSITE,
      spec: admit(values, schema),
    };
    return JSON.stringify({
      input: aws.apiObject.toJson().spec.pipeline[0].input,
      observed: { composite: { resource }, resources: { base: { resource: observed.base } } },
    });
  });
  const output = execFileSync(goTemplatesProgram(), { input: requests.join('\n'), encoding: 'utf8', maxBuffer: 1e8 });
  const answers = output
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

  expect(answers).toHaveLength(SEEDS.length);
  answers.forEach(({ desired, results }, seed) => {
    expect({ seed, results }).toEqual({ seed, results: undefined });
    // Crossplane adds these two after the function has run.
    const resources = Object.entries<any>(desired.resources).map(([entry, { resource }]) => {
      const annotations = { ...resource.metadata.annotations, [ENTRY]: entry };
      return [entry, { ...resource, metadata: { ...resource.metadata, namespace: COMPOSITE.namespace, annotations } }];
    });
    expect({ seed, resources: Object.fromEntries(resources) }).toEqual({ seed, resources: cases[seed].expected });
  });
});
