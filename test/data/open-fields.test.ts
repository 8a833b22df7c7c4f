import { crdsOf, groupsOf } from './real-crds';
import { OPEN_FIELDS } from '../../src/catalog/open-fields';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';

function openFieldsOf(schema): string[] {
  return Object.entries<any>(schema?.properties ?? {}).flatMap(([name, field]) => {
    const element = field.items ?? field;
    const isOpen = element.additionalProperties || element['x-kubernetes-preserve-unknown-fields'];
    // The entries of a map of Secret references only say where a value is kept.
    return isOpen && !name.endsWith('SecretRef') ? [name] : openFieldsOf(element);
  });
}

test.each(BUILT_IN_PROVIDERS)('every map in a spec of $name is listed as open', ({ name }) => {
  const open = groupsOf(name).flatMap((group) =>
    crdsOf(name, group)
      .flatMap((crd) => crd.spec.versions)
      .flatMap((version) => openFieldsOf(version.schema.openAPIV3Schema.properties.spec)),
  );
  expect(open).toContain(name === 'helm' ? 'values' : 'matchLabels');
  expect([...new Set(open)].filter((field) => !OPEN_FIELDS.has(field))).toEqual([]);
});
