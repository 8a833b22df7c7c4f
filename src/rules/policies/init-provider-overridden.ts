import { isFields, valueAt } from '../../model/manifest';
import { Rule } from '../rule';
import { listed } from '../wording';

export const initProviderOverridden: Rule = {
  id: 'init-provider-overridden',
  severity: 'warning',
  summary: 'With LateInitialize on, `initProvider` values are copied into `forProvider` and enforced from then on.',
  *check(model) {
    for (const resource of model.resources) {
      const { object, forProvider } = resource;
      if (!object.spec.initProvider || !resource.allows('Update')) {
        continue;
      }
      // In what `kubectl get` prints, the provider made the copies itself.
      const doubled = object.metadata.uid ? [] : fieldsInBoth(object.spec.initProvider, forProvider, 'initProvider');
      if (doubled.length) {
        const message =
          `${object} sets ${listed(doubled)} in forProvider too, which wins and stays enforced, ` +
          "so it undoes later changes such as an autoscaler's";
        yield {
          objects: [object],
          field: ['spec', 'forProvider'],
          outcome: 'ignored',
          message,
          fix: 'set each field in only one of the two',
        };
      }
      if (!resource.allows('LateInitialize')) {
        continue;
      }
      const fields = initOnlyFields(object.spec.initProvider, forProvider, 'initProvider');
      if (!fields.length) {
        continue;
      }
      const losesId = resource.naming === 'provider' && !resource.writtenExternalName;
      yield {
        objects: [object],
        field: ['spec', 'initProvider'],
        outcome: 'ignored',
        message:
          `${object} sets ${listed(fields)} for creation only, but LateInitialize copies the values into ` +
          "forProvider, where they undo later changes such as an autoscaler's",
        fix: losesId
          ? "the provider needs LateInitialize to save this kind's id, so create the resource first, " +
            'then write its external name and drop LateInitialize'
          : 'drop LateInitialize from managementPolicies (lateInitialize: false)',
      };
    }
  },
};

function fieldsInBoth(init: unknown, enforced: unknown, path: string): string[] {
  if (init === null || enforced === undefined || enforced === null) {
    return [];
  }
  if (Array.isArray(init)) {
    return init.flatMap((item, index) => fieldsInBoth(item, valueAt(enforced, index), `${path}[${index}]`));
  }
  if (isFields(init)) {
    return Object.keys(init).flatMap((field) =>
      fieldsInBoth(init[field], valueAt(enforced, field), `${path}.${field}`),
    );
  }
  // A block's name is repeated to say which block is meant.
  return path.endsWith('].name') ? [] : [path];
}

function initOnlyFields(init: unknown, enforced: unknown, path: string): string[] {
  if (init === null) {
    return [];
  }
  if (enforced === undefined) {
    return [path];
  }
  if (Array.isArray(init) && Array.isArray(enforced)) {
    return init.flatMap((item, index) => initOnlyFields(item, enforced[index], `${path}[${index}]`));
  }
  if (!isFields(init) || !isFields(enforced)) {
    return [];
  }
  // The cloud never returns a Secret's value, so it is not copied.
  return Object.keys(init)
    .filter((field) => !field.endsWith('SecretRef'))
    .flatMap((field) => initOnlyFields(init[field], enforced[field], `${path}.${field}`));
}
