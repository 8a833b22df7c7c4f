import { FieldPath, textOf } from '../../model/manifest';
import { UsageLink } from '../../model/views/usages';
import { Rule } from '../rule';

export const invalidUsage: Rule = {
  id: 'invalid-usage',
  severity: 'error',
  summary: 'A Usage is incomplete or invalid, so it protects nothing.',
  *check(model) {
    for (const usage of model.usages) {
      const [field, why, fix] = flawOf(usage) ?? [];
      if (why && fix) {
        yield {
          objects: [usage.object],
          field,
          outcome: 'rejected',
          message: `${usage.object} ${why}, so it never takes effect`,
          fix,
        };
      }
    }
  },
};

function flawOf({ object, of, by }: UsageLink): [FieldPath, string, string] | undefined {
  const incomplete = of.form === 'incomplete' ? 'of' : by?.form === 'incomplete' ? 'by' : undefined;
  if (incomplete) {
    return [
      ['spec', incomplete],
      `has an incomplete spec.${incomplete}`,
      `give spec.${incomplete} an apiVersion, a kind, and a resourceRef or resourceSelector`,
    ];
  }
  if (!by && !textOf(object.spec.reason)) {
    return [
      ['spec'],
      'has neither spec.by nor spec.reason',
      'add a reason to protect the object, or spec.by to order its deletion',
    ];
  }
  if (by?.writtenNamespace) {
    return [
      ['spec', 'by'],
      'names a namespace in spec.by, which has no such field',
      'remove it, and put a namespaced Usage in the namespace of the user',
    ];
  }
  if (!of.writtenNamespace) {
    return undefined;
  }
  if (!object.namespaced) {
    return [
      ['spec', 'of'],
      'names a namespace in spec.of, which only a namespaced Usage can',
      'use a Usage of protection.crossplane.io in that namespace',
    ];
  }
  return by
    ? undefined
    : [
        ['spec', 'of'],
        'names a namespace in spec.of, which a Usage without spec.by may not, not even its own',
        'remove it, and put the Usage in that namespace',
      ];
}
