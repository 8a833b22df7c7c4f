import { readFileSync } from 'node:fs';
import { dataPath, groupsOf, requireVariable } from './real-crds';
import { generateCatalog } from '../../scripts/generate-catalog';
import { dataFileOf } from '../../src/catalog/built-in';
import { Catalog } from '../../src/catalog/catalog';
import { generationOf } from '../../src/catalog/groups';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';

test.each(BUILT_IN_PROVIDERS)('the built-in facts of $name are those of its CRDs', (provider) => {
  const generated = generateCatalog(provider, dataPath('crds'), requireVariable('CROSSPLANE_EXTERNAL_NAMES'));
  const stored = new Set(readFileSync(dataFileOf(provider), 'utf8').split('\n'));
  expect(
    generated
      .split('\n')
      .filter((line) => !stored.delete(line))
      .concat(...stored)
      .slice(0, 3),
  ).toEqual([]);
});

test.each([
  ['aws', 1483],
  ['gcp', 578],
  ['azure', 1568],
  ['sql', 16],
])('all references of %s, %d in namespaced kinds, have a target that exists', (provider, count) => {
  const catalog = Catalog.builtIn();
  const kinds = groupsOf(provider).flatMap((group) =>
    catalog.kindsOf(group).map((kind) => catalog.factsOf(group, kind)!),
  );
  const references = kinds.flatMap((facts) => facts.references.map((reference) => ({ facts, ...reference })));
  const unresolved = references.filter(({ facts, target }) => {
    const found = target && catalog.factsOf(target.group, target.kind);
    return found?.category !== 'managed' || found.namespaced !== facts.namespaced;
  });
  expect(unresolved.map(({ facts, path }) => `${facts.kind}.${facts.group} ${path}`)).toEqual([]);
  expect(references.filter(({ facts }) => generationOf(facts.group) === 'namespaced')).toHaveLength(count);
});
