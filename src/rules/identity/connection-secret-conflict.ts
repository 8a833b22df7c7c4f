import { groupBy } from '../../model/collections/multimap';
import { hasPlaceholder } from '../../model/manifest';
import { mayNeverMeet } from '../../model/sources/folders';
import { Rule } from '../rule';
import { listed } from '../wording';

const CONNECTION_TYPE = 'connection.crossplane.io/v1alpha1';

export const connectionSecretConflict: Rule = {
  id: 'connection-secret-conflict',
  severity: 'error',
  summary: 'A connection Secret can have only one writer.',
  seesOutsiders: true,
  *check(model) {
    for (const [secret, edges] of groupBy(model.edges, ({ kind, from }) => (kind === 'writer' ? from : undefined))) {
      const writers = edges.map(({ to }) => to);
      const resources = writers.filter(({ role }) => role !== 'other');
      const occupied = secret.declared && secret.manifest.type !== CONNECTION_TYPE;
      if (!resources.length || (writers.length < 2 && !occupied)) {
        continue;
      }
      const objects = [...resources, ...writers.filter(({ role }) => role === 'other'), ...(occupied ? [secret] : [])];
      const proven = !hasPlaceholder(secret.key) && objects.slice(1).some((other) => !mayNeverMeet(objects[0], other));
      yield {
        objects,
        field: ['spec', 'writeConnectionSecretToRef'],
        severity: proven ? 'error' : 'warning',
        outcome: 'stuck',
        message:
          writers.length > 1
            ? `${listed(writers)} write to the same ${secret}, which can have only one owner: ` +
              'all but the first fail on every reconcile'
            : `${resources[0]} writes its connection details to ${secret}, ` +
              'which is declared too with another type, so every write fails',
        fix: 'give each resource a connection Secret of its own, which nothing else declares',
      };
    }
  },
};
