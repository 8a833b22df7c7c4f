import { cloudOf, isKnownConfigGroup } from '../../catalog/groups';
import { fieldsOf, textOf, valueAt } from '../../model/manifest';
import { Rule } from '../rule';
import { listed } from '../wording';

/** What each source reads. A path that starts with a dot is beside the source; any other is from `spec`. */
const NEEDED_BY_SOURCE: ReadonlyMap<string, readonly string[]> = new Map([
  ['Secret', ['.secretRef']],
  ['Environment', ['.env']],
  ['Filesystem', ['.fs']],
  ['PostgreSQLConnectionSecret', ['.connectionSecretRef']],
  ['MySQLConnectionSecret', ['.connectionSecretRef']],
  ['MSSQLConnectionSecret', ['.connectionSecretRef']],
  ['aws WebIdentity', ['.webIdentity']],
  ['aws Upbound', ['.upbound']],
  ['gcp AccessToken', ['.secretRef']],
  ['gcp ImpersonateServiceAccount', ['.impersonateServiceAccount']],
  ['gcp Upbound', ['.upbound']],
  ['azure UserAssignedManagedIdentity', ['subscriptionID', 'tenantID']],
  ['azure SystemAssignedManagedIdentity', ['subscriptionID', 'tenantID']],
  ['azure OIDCTokenFile', ['subscriptionID', 'tenantID', 'clientID']],
  ['azure Upbound', ['subscriptionID', 'tenantID', 'clientID']],
]);

const SOURCE_BLOCKS: readonly (readonly string[])[] = [
  ['credentials'],
  ['identity'],
  ['credentials', 'webIdentity', 'tokenConfig'],
];

export const incompleteCredentials: Rule = {
  id: 'incomplete-credentials',
  severity: 'error',
  summary: 'A credentials source needs the field that it reads, which no CRD enforces.',
  *check(model) {
    for (const config of model.withRole('config')) {
      for (const block of SOURCE_BLOCKS) {
        const source = textOf(fieldsOf(valueAt(config.spec, ...block)).source);
        const needed =
          NEEDED_BY_SOURCE.get(`${cloudOf(config.group)} ${source}`) ?? NEEDED_BY_SOURCE.get(`${source}`) ?? [];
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
          message: `${config} has the source ${source} without ${listed(missing)}, so no resource that uses it can connect`,
          fix: `set ${listed(missing)}, or choose the source that matches what is there`,
        };
      }
    }
  },
};
