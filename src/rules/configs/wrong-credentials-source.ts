import { cloudOf, isKnownConfigGroup, legacyGroupOf } from '../../catalog/groups';
import { SECRET_FREE_SOURCES } from '../../model/config-secrets';
import { fieldsOf, hasPlaceholder, textOf } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant, listed, quotedWord } from '../wording';

const IN_CLUSTER: readonly string[] = ['None', 'Secret', 'InjectedIdentity', 'Environment', 'Filesystem'];

/** By the first label of the config's group. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  aws: ['None', 'Secret', 'IRSA', 'WebIdentity', 'PodIdentity', 'Upbound'],
  gcp: [...IN_CLUSTER, 'AccessToken', 'ImpersonateServiceAccount', 'Upbound'],
  azure: [
    'None',
    'Secret',
    'UserAssignedManagedIdentity',
    'SystemAssignedManagedIdentity',
    'OIDCTokenFile',
    'Upbound',
    'Filesystem',
  ],
  kubernetes: IN_CLUSTER,
  helm: IN_CLUSTER,
  postgresql: ['PostgreSQLConnectionSecret'],
  mysql: ['MySQLConnectionSecret'],
  mssql: ['MSSQLConnectionSecret'],
};
const ALL_SOURCES: readonly string[] = Object.values(SOURCES).flat();

export const wrongCredentialsSource: Rule = {
  id: 'wrong-credentials-source',
  severity: 'error',
  summary: 'A config logs in by its `source` alone, which must be one that its provider has.',
  *check(model) {
    for (const config of model.withRole('config').filter(({ group }) => isKnownConfigGroup(group))) {
      const credentials = fieldsOf(config.spec.credentials);
      const source = textOf(credentials.source);
      if (!source || hasPlaceholder(source)) {
        continue;
      }
      const sources = SOURCES[legacyGroupOf(config.group).split('.')[0]];
      const base = { objects: [config], field: ['spec', 'credentials', 'source'] };
      // With the CRD at hand, the schema rules judge the value.
      if (!sources.includes(source) && !model.catalog.servedVersions(config.group, config.kind)) {
        const meant = likelyMeant(source, sources);
        yield {
          ...base,
          // A word that no provider has may come from a newer release.
          severity: meant || ALL_SOURCES.includes(source) ? 'error' : 'warning',
          outcome: 'rejected',
          message: `${config} has the source ${quotedWord(source)}, which ${config.group} is not known to have, so the API server refuses it`,
          fix: meant ? `write ${meant}` : `write one of ${listed(sources, sources.length)}`,
        };
      } else if (credentials.secretRef && SECRET_FREE_SOURCES.includes(source)) {
        yield {
          ...base,
          severity: 'warning',
          outcome: 'wrong-target',
          message: `${config} names a Secret, but its source ${source} never reads it, so its resources may land in another ${cloudOf(config.group) ? 'account' : 'cluster'}`,
          fix: 'write source: Secret, or remove secretRef',
        };
      }
    }
  },
};
