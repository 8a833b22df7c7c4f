import { FieldPath, textOf } from '../../model/manifest';
import { UsageLink } from '../../model/usages';
import { Rule } from '../rule';

export const invalidUsage: Rule = {
  id: 'invalid-usage',
  severity: 'error',
  summary: 'A Usage that the API server refuses, or whose ends are incomplete, protects nothing.',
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
      `has an incomplete ${incomplete}`,
      `give ${incomplete} an apiVersion, a kind, and a resourceRef or resourceSelector`,
    ];
  }
  if (!by && !textOf(object.spec.reason)) {
    return [['spec'], 'has neither by nor reason', 'add a reason to protect the object, or a by to order its deletion'];
  }
  if (by?.writtenNamespace) {
    return [
      ['spec', 'by'],
      'names a namespace in by, which has no such field',
      'remove it, and put a namespaced Usage in the namespace of by',
    ];
  }
  if (!of.writtenNamespace) {
    return undefined;
  }
  if (!object.namespaced) {
    return [
      ['spec', 'of'],
      'names a namespace in of, which only a namespaced Usage can',
      'use a Usage of protection.crossplane.io in that namespace',
    ];
  }
  return by
    ? undefined
    : [
        ['spec', 'of'],
        'names a namespace in of, which a Usage without by may not, not even its own',
        'remove it, and put the Usage in that namespace',
      ];
}
