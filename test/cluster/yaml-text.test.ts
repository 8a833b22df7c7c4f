// kubectl reads the files here without a cluster.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Yaml } from 'cdk8s';
import fc from 'fast-check';
import { controlPlaneProgram } from './harness/tools';
import { yamlOf } from '../../src/model/yaml-text';
import { ODD_TEXTS } from '../model/odd-texts';
import { attempt, scratchFolder } from '../scratch';

/** The `spec` as kubectl reads it from what `write` gives, or undefined if it refuses the file. */
function readBack(spec: object, write: (manifest: object) => string): unknown {
  const folder = scratchFolder();
  const manifest = { apiVersion: 'acme.io/v1', kind: 'Texts', metadata: { name: 'texts' }, spec };
  writeFileSync(join(folder, 'texts.yaml'), write(manifest));
  const args = ['label', '--local', '--filename=texts.yaml', '--output=json', 'read=back'];
  const { status, stdout } = attempt(controlPlaneProgram('kubectl'), args, folder, { KUBECONFIG: '/dev/null' });
  return status === 0 ? JSON.parse(stdout).spec : undefined;
}

test.each(['0o17', '0X1F', '0b-1', 'a\u2028b', 'a\u0085b'])('%j survives our writer, and not that of cdk8s', (text) => {
  expect(readBack({ text }, yamlOf)).toEqual({ text });
  expect(readBack({ text }, (manifest) => Yaml.stringify(manifest))).not.toEqual({ text });
});

test('every pair of odd pieces, and 5,000 longer texts, survive as values and as keys', () => {
  const pairs = ODD_TEXTS.flatMap((first) => ['', ...ODD_TEXTS].map((second) => first + second));
  const longer = fc.sample(fc.array(fc.constantFrom(...ODD_TEXTS), { minLength: 3, maxLength: 6 }), {
    seed: 1,
    numRuns: 5000,
  });
  const texts = [...pairs, ...longer.map((pieces) => pieces.join(''))];
  const spec = { texts, byKey: texts.map((text) => ({ [text]: text })) };
  expect(readBack(spec, yamlOf)).toEqual(spec);
});
