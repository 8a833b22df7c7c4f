import { hasPlaceholder } from '../../model/manifest';
import { packageOf } from '../../model/views/packages';
import { Rule } from '../rule';

export const unqualifiedPackage: Rule = {
  id: 'unqualified-package',
  severity: 'warning',
  summary: 'From v2.0, Crossplane refuses a package without a registry host and a tag or digest.',
  *check(model) {
    for (const provider of model.withRole('provider')) {
      const reference = packageOf(provider);
      if (
        !reference ||
        hasPlaceholder(provider.spec.package) ||
        (reference.version && reference.source.split('/')[0].includes('.'))
      ) {
        continue;
      }
      yield {
        objects: [provider],
        field: ['spec', 'package'],
        outcome: 'rejected',
        message:
          `${provider} names its package without ${reference.version ? 'a registry host' : 'a tag or digest'}, ` +
          'so Crossplane v2 refuses it',
        fix: 'write the package as host/organization/name:tag',
      };
    }
  },
};
