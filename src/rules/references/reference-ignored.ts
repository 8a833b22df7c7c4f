import { formatPath } from '../../model/manifest';
import { isShadowed } from '../../model/parameters/parameters';
import { Rule } from '../rule';

export const referenceIgnored: Rule = {
  id: 'reference-ignored',
  severity: 'warning',
  summary: 'A reference or selector is ignored while the field that it would fill in already has a value.',
  *check(model) {
    for (const { object, references } of model.linkingResources) {
      // In what `kubectl get` prints, the provider filled the value itself.
      if (object.metadata.uid || object.manifest.status) {
        continue;
      }
      for (const reference of references.filter(isShadowed)) {
        const field = typeof reference.path.at(-1) === 'number' ? reference.path.slice(0, -1) : reference.path;
        const { valueField } = reference.facts ?? {};
        yield {
          objects: [object],
          field,
          outcome: 'ignored',
          message:
            `${object} sets both ${valueField} and ${formatPath(field.slice(1))}: the value wins, ` +
            `and the ${reference.form === 'name' ? 'reference' : 'selector'} does nothing`,
          fix: 'keep only one of the two',
        };
      }
    }
  },
};
