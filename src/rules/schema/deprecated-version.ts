import { kindsInUse } from './known-versions';
import { releaseName } from '../../catalog/stored/schemas';
import { Rule } from '../rule';

export const deprecatedVersion: Rule = {
  id: 'deprecated-version',
  severity: 'warning',
  summary: 'An object uses an API version that is deprecated, and that a later release will no longer serve.',
  *check(model) {
    for (const [{ versions, release }, objects] of kindsInUse(model)) {
      // An XRD is not reported: only its deprecated version can offer claims, and moving to the newer one changes its
      // scope.
      if (objects[0].role === 'definition') {
        continue;
      }
      const deprecated = versions.filter((version) => version.deprecated).map(({ name }) => name);
      const successor = versions.find((version) => !version.deprecated);
      for (const object of deprecated.length ? objects.filter(({ version }) => deprecated.includes(version)) : []) {
        yield {
          objects: [object],
          field: ['apiVersion'],
          outcome: 'rejected',
          message:
            `${object} uses version ${object.version}, which ${release ? releaseName(release) : 'its definition'} marks as deprecated: ` +
            'once a later release stops serving it, the API server rejects the manifest',
          fix: successor
            ? `use ${object.group}/${successor.name}, in which some fields may have another shape`
            : 'move to the kind that replaces it: the release notes say which',
        };
      }
    }
  },
};
