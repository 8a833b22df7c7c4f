import { credentialsInUse, writersOf } from './exposure';
import { whenDeleted } from '../../model/deletion/deletion';
import { Protection } from '../../model/deletion/protection';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule } from '../rule';
import { listed } from '../wording';

export const connectionChainUnprotected: Rule = {
  id: 'connection-chain-unprotected',
  severity: 'warning',
  summary: 'A cluster or database must outlive the resources that connect to it through its connection Secret.',
  *check(model) {
    const protection = new Protection(model);
    for (const { config, secret, users } of credentialsInUse(model)) {
      const chain = chainBehind(model, config, secret);
      for (const { object: user } of chain.length ? users : []) {
        const loose = chain.filter((link) => link !== user && protection.gaps(user, link).length);
        if (!loose.length) {
          continue;
        }
        yield {
          objects: [user, ...loose, config],
          field: ['spec', 'providerConfigRef'],
          outcome: 'stuck',
          message:
            `${user} connects through ${secret} to ${listed(loose)}, which can be deleted first, ` +
            'leaving it unable to finish deleting',
          fix:
            `add a Usage of ${loose.length > 1 ? 'each' : 'it'} by ${user} (uses), or a Delivery for Argo CD, ` +
            'kapp or kubectl, which can order them',
        };
      }
    }
  },
};

/**
 * The resources whose deletion ends the connection: the Secret's writer, and the cluster that the writer logs in to.
 */
function chainBehind(model: Model, config: ModelObject, secret: ModelObject): ModelObject[] {
  // A writer with no external resource refreshes the token in the Secret, so deleting it always ends the connection.
  const endsConnection = (object: ModelObject): boolean => whenDeleted(object).fate !== 'kept';
  return writersOf(model, secret)
    .filter(({ role }) => role !== 'other')
    .flatMap((writer) => [
      // Deleting an orphaned writer deletes only the Secret, and the credentials guard refuses that.
      ...(endsConnection(writer) || !model.guards.credentialsGuard(config, secret) ? [writer] : []),
      ...model
        .needs(writer)
        .filter(({ kind, to }) => kind === 'cluster' && to.declared && endsConnection(to))
        .map(({ to }) => to),
    ]);
}
