import { REFUSALS } from '../../../src/catalog/lore/cloud-lore';
import { kindAt } from '../../../src/catalog/lore/kind-lore';
import { CLOUD_KINDS, parameterSchemasOf, schemaAt } from '../cloud-kinds';

test('the lore names only fields that some version of the kind has', () => {
  const missing = CLOUD_KINDS.flatMap((entry) => {
    const { replaceOnly, deleteSettings, identity, rivals = [], rotation, autoscaled, doubtfulInline } = entry.lore;
    const lacking = (kind, fields: readonly (string | undefined)[]) => {
      const schemas = parameterSchemasOf(kind);
      return fields
        .filter((field) => field && !schemas.some((schema) => schemaAt(schema, field)))
        .map((field) => `${kind.group}/${kind.kind} ${field}`);
    };
    const own = [
      Object.keys({ ...replaceOnly, ...deleteSettings }),
      [
        identity?.withName,
        identity?.key,
        rotation?.parameter,
        rotation?.fields,
        autoscaled?.size,
        autoscaled?.by,
        doubtfulInline,
      ].flat(),
      rivals.flatMap((rival) => ('on' in rival ? rival.on.map(([field]) => field) : rival.fields)),
    ];
    return [
      ...lacking(entry, own.flat()),
      ...rivals.flatMap((rival) =>
        lacking(kindAt(entry.provider, rival.other), 'on' in rival ? rival.on.map(([, field]) => field) : [rival.join]),
      ),
    ];
  });
  expect(CLOUD_KINDS.length).toBeGreaterThan(2000);
  expect(missing).toEqual([]);
});

test('every refusal is one that the rules know', () => {
  const used = new Set(CLOUD_KINDS.flatMap(({ lore }) => Object.values(lore.replaceOnly ?? {})));
  expect([...used].sort()).toEqual(Object.keys(REFUSALS).sort());
});
