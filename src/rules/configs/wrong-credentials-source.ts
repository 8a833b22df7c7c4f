import { configLoreOf, providerOf } from '../../catalog/groups';
import { ALL_SOURCES, SECRET_FREE_SOURCES } from '../../catalog/lore/credentials';
import { fieldsOf, hasPlaceholder, textOf } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant, listed, quotedWord } from '../wording';

export const wrongCredentialsSource: Rule = {
  id: 'wrong-credentials-source',
  severity: 'error',
  summary: 'A provider config has a credentials `source` that its provider lacks, or that ignores the Secret it names.',
  *check(model) {
    for (const config of model.withRole('config')) {
      const sources = configLoreOf(config.group)?.sources;
      const credentials = fieldsOf(config.spec.credentials);
      const source = textOf(credentials.source);
      if (!sources || !source || hasPlaceholder(source)) {
        continue;
      }
      const base = { objects: [config], field: ['spec', 'credentials', 'source'] };
      // With the CRD at hand, the schema rules judge the value.
      if (!sources.includes(source) && !model.catalog.servedVersions(config.group, config.kind)) {
        const meant = likelyMeant(source, sources);
        yield {
          ...base,
          // A word that no provider has may come from a newer release.
          severity: meant || ALL_SOURCES.includes(source) ? 'error' : 'warning',
          outcome: 'rejected',
          message:
            `${config} has the source ${quotedWord(source)}, which ${config.group} is not known to have, ` +
            'so the API server refuses it',
          fix: meant ? `write ${meant}` : `write one of ${listed(sources, sources.length)}`,
        };
      } else if (credentials.secretRef && SECRET_FREE_SOURCES.includes(source)) {
        yield {
          ...base,
          severity: 'warning',
          outcome: 'wrong-target',
          message:
            `${config} names a Secret, but its source ${source} never reads it, ` +
            `so its resources may land in another ${providerOf(config.group)?.hostedIn ?? 'account'}`,
          fix: 'write source: Secret, or remove secretRef',
        };
      }
    }
  },
};
