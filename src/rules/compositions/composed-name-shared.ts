import { hasPlaceholder } from '../../model/manifest';
import { folderOf, mayNeverMeet } from '../../model/sources/folders';
import { Rule } from '../rule';
import { listed } from '../wording';

export const composedNameShared: Rule = {
  id: 'composed-name-shared',
  severity: 'error',
  summary: 'A composed resource with a fixed name can belong to only one composite.',
  *check(model) {
    for (const [first, later] of model.index.repeats) {
      // Several environments may each declare the same composite, which is then still one owner.
      const owners = new Map([first, ...later].map((copy) => [copy.composed ? String(copy) : '', copy]));
      const [object, ...rivals] = [...owners.values()].sort((left, right) =>
        `${!left.composed}${left}` < `${!right.composed}${right}` ? -1 : 1,
      );
      const met = rivals.filter((rival) => !mayNeverMeet(object, rival));
      if (!object.composed || !met.length) {
        continue;
      }
      const isProven =
        !hasPlaceholder(object.key) && met.some((rival) => rival.composed && folderOf(rival) === folderOf(object));
      yield {
        objects: [object, ...met],
        field: ['metadata', 'name'],
        severity: isProven ? 'error' : 'warning',
        outcome: 'stuck',
        message:
          `${listed([object, ...met])} have the same name, ${JSON.stringify(object.name)}, and so are one object: ` +
          'only one can own it, and the others fail or overwrite it on every reconcile',
        fix: "leave metadata.name out, so that Crossplane generates one, or build it from the composite's name",
      };
    }
  },
};
