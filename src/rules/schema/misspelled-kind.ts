import { Rule } from '../rule';

export const misspelledKind: Rule = {
  id: 'misspelled-kind',
  severity: 'error',
  summary: 'A kind is written with the wrong capitals, so the API server does not recognize it.',
  *check(model) {
    const kindsByGroup = new Map<string, readonly string[]>();
    for (const object of model.objects) {
      if (model.catalog.factsOf(object.group, object.kind)) {
        continue;
      }
      // Any other unknown kind may come from a newer release of its provider.
      const kinds = kindsByGroup.get(object.group) ?? model.catalog.kindsOf(object.group);
      kindsByGroup.set(object.group, kinds);
      const meant = kinds.find((kind) => kind.toLowerCase() === object.kind.toLowerCase());
      if (!meant) {
        continue;
      }
      yield {
        objects: [object],
        field: ['kind'],
        outcome: 'rejected',
        message: `${object} has a kind that ${object.group} spells ${meant}, so the API server rejects it`,
        fix: `write kind: ${meant}`,
      };
    }
  },
};
