// Edits one field of every AWS, GCP and Azure kind.
import { CLOUD_KINDS, nested, parameterSchemasOf, schemaAt } from '../../catalog/cloud-kinds';
import { managed } from '../../fixtures';
import { planOf } from '../fixtures';

function valuesFor(schema): unknown[] {
  if (schema.type === 'array') {
    return valuesFor(schema.items).map((value) => [value]);
  }
  const values = { boolean: [false, true], number: [2, 1], integer: [2, 1], string: ['one', 'two'] };
  return values[schema.type] ?? [{ name: 'one' }, { name: 'two' }];
}

/** Plans all the edits at once, and gives each one's severity under immutable-field. */
function severitiesOf(edits: { entry; field: string }[]) {
  const revision = (side) =>
    edits.map(({ entry, field }, position) => {
      const schema = parameterSchemasOf(entry)
        .map((each) => schemaAt(each, field))
        .find(Boolean);
      const value = valuesFor(schema)[side];
      const isCount = entry.lore.replaceOnly?.[field] === 'count';
      return managed(entry.type, `ns/r${position}`, { forProvider: nested(field, isCount && side === 0 ? [] : value) });
    });
  const findings = planOf(revision(0), revision(1), { checkRules: [] }).findings.filter(
    ({ rule }) => rule === 'immutable-field',
  );
  const byName = new Map(findings.map(({ objects, severity }) => [objects[0].name, severity]));
  return edits.map(({ entry, field }, position) => ({
    edit: `${entry.type} ${field}`,
    severity: byName.get(`r${position}`),
  }));
}

/** One of each kind's fields, which differs from kind to kind. */
const editsOf = (fieldsOf: (entry) => string[]) =>
  CLOUD_KINDS.flatMap((entry, position) => {
    const fields = fieldsOf(entry);
    return fields.length ? [{ entry, field: fields[position % fields.length] }] : [];
  });
const refused =
  (...refusals) =>
  ({ lore: { replaceOnly = {} } }) =>
    Object.keys(replaceOnly).filter((field) => refusals.includes(replaceOnly[field]));

test('an edit of a replace-only field is an error', () => {
  const results = severitiesOf(editsOf(refused('always', 'case', 'location', 'alias', 'json', 'dnsName')));
  expect(results.length).toBeGreaterThan(1969);
  expect(results.filter(({ severity }) => severity !== 'error')).toEqual([]);
});

test('an edit of a field that is only sometimes replace-only is a warning', () => {
  const results = severitiesOf(
    editsOf(refused('normalized', 'conditional', 'configured', 'set', 'secret', 'shrink', 'count')),
  );
  expect(results.length).toBeGreaterThan(400);
  expect(results.filter(({ severity }) => severity !== 'warning')).toEqual([]);
});

test('an edit of an ordinary field is not reported', () => {
  const ordinary = (entry) => {
    const { properties } = parameterSchemasOf(entry)[0];
    const special = [...Object.keys(entry.lore.replaceOnly ?? {}), ...(entry.lore.rotation?.fields ?? [])];
    const isPlain = (field) =>
      !/Refs?$|Selector$|^region$/.test(field) && !special.some((other) => other.split('.')[0] === field);
    return Object.keys(properties ?? {}).filter(isPlain);
  };
  const results = severitiesOf(editsOf(ordinary));
  expect(results.length).toBeGreaterThan(1500);
  expect(results.filter(({ severity }) => severity)).toEqual([]);
});
