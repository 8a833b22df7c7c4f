import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { dataPath, requireVariable } from './real-crds';
import { generateCloudLore } from '../../scripts/generate-cloud-lore';
import { generateSchemas, RELEASES } from '../../scripts/generate-schemas';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';
import { cloudFileOf } from '../../src/catalog/stored/cloud';

test.each([...RELEASES])('the built-in schemas of $name are those of its CRDs, without their prose', (release) => {
  const files = [...generateSchemas(release, dataPath('crds'))];
  const stale = files.filter(([file, text]) => brotliDecompressSync(readFileSync(file)).toString() !== text);
  expect(files.length).toBeGreaterThan(0);
  expect(stale.map(([file]) => file)).toEqual([]);
  expect(files.filter(([, text]) => /"(description|message)":"/.test(text)).map(([file]) => file)).toEqual([]);
});

test.each(BUILT_IN_PROVIDERS.filter(({ family }) => family))(
  'the cloud lore of $name is that of its tables',
  (family) => {
    const generated = generateCloudLore(family, requireVariable('CROSSPLANE_CLOUD_TABLES'));
    expect(generated.split('\n')).toEqual(readFileSync(cloudFileOf(family), 'utf8').split('\n'));
  },
);
