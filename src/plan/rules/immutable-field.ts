import { PlanRule } from './plan-rule';
import { agree, commits } from './wording';
import { hasPlaceholder, valueAt } from '../../model/manifest';
import { isXrd, readXrd } from '../../render/composite/definition';
import { listed } from '../../rules/wording';
import { leavesOf } from '../field-changes';
import { immutableFieldsOf } from '../immutable-fields';

export const immutableField: PlanRule = {
  id: 'immutable-field',
  severity: 'error',
  summary: 'The change edits an immutable field, so the provider or the API server refuses the update.',
  *check(comparison) {
    for (const { before, after } of comparison.edited) {
      const resource = comparison.after.managed(after);
      if (resource && !resource.allows('Update')) {
        continue;
      }
      const changed = immutableFieldsOf(before).filter((field) => {
        const values = [before, after].map(({ manifest }) => valueAt(manifest, ...field.split('.')) ?? undefined);
        if (field === 'spec.scope' && isXrd(before)) {
          values[0] = readXrd(before).scope;
        }
        if (values[0] === values[1]) {
          return false;
        }
        const [was, is] = values.map((value) => leavesOf(value).sort().join('\n'));
        const spelled = (text: string): string =>
          field.endsWith('.location') ? text.toLowerCase().replaceAll(' ', '') : text;
        return was && is && spelled(was) !== spelled(is) && ![was, is].some(hasPlaceholder);
      });
      if (!changed.length) {
        continue;
      }
      yield {
        objects: [after],
        field: changed[0].split('.'),
        // Someone may be correcting the manifest to match a resource that it has only observed, or never could update.
        severity: comparison.before.managed(before)?.allows('Update') === false ? 'warning' : 'error',
        outcome: 'rejected',
        message:
          `${after} changes ${listed(changed)}, which ${agree(changed, 'is', 'are')} fixed at creation: ` +
          (resource
            ? 'the provider refuses to replace the resource, and applies no other update either'
            : 'the API server refuses the update'),
        fix: commits(
          'undo the edit; or, to replace it',
          'add a second object with the new value, and move its users over',
          'remove the old object',
        ),
      };
    }
  },
};
