import { isKnownConfigGroup } from '../../catalog/groups';
import { fieldsNeededBy, SECRET_SLOTS } from '../../catalog/lore/credentials';
import { fieldsOf, textOf, valueAt } from '../../model/manifest';
import { Rule } from '../rule';
import { listed } from '../wording';

/** The blocks that have a `source`: those whose Secret is read only under some sources. */
const SOURCE_BLOCKS = SECRET_SLOTS.filter(({ bySource }) => bySource).map(({ path }) => path.slice(0, -1));

export const incompleteCredentials: Rule = {
  id: 'incomplete-credentials',
  severity: 'error',
  summary: 'A provider config has a credentials `source` without the field that this source requires.',
  *check(model) {
    for (const config of model.withRole('config')) {
      for (const block of SOURCE_BLOCKS) {
        const source = textOf(fieldsOf(valueAt(config.spec, ...block)).source);
        const needed = source ? fieldsNeededBy(config.group, source) : [];
        const missing = needed
          .map((field) => (field.startsWith('.') ? [...block, field.slice(1)] : [field]))
          .filter((path) => !valueAt(config.spec, ...path))
          .map((path) => `spec.${path.join('.')}`);
        if (!missing.length) {
          continue;
        }
        yield {
          objects: [config],
          field: ['spec', ...block, 'source'],
          severity: isKnownConfigGroup(config.group) ? 'error' : 'warning',
          outcome: 'stuck',
          message:
            `${config} has the source ${source} without ${listed(missing)}, ` +
            'so no resource that uses it can connect',
          fix: `set ${listed(missing)}, or choose the source that matches what is there`,
        };
      }
    }
  },
};
