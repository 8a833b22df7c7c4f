import { credentialsInUse, writersOf } from './exposure';
import { Protection, waitsForItsUsers } from '../../model/deletion/protection';
import { Rule } from '../rule';
import { listed } from '../wording';

export const credentialsUnprotected: Rule = {
  id: 'credentials-unprotected',
  severity: 'warning',
  summary: 'A credentials Secret can be deleted before the resources that need it, which then cannot finish deleting.',
  *check(model) {
    const protection = new Protection(model);
    for (const { config, secret, users } of credentialsInUse(model)) {
      // A Secret that an operator produces goes when its ExternalSecret or SealedSecret does.
      const source = secret.declared ? secret : writersOf(model, secret).find(({ role }) => role === 'other');
      if (!source || model.guards.credentialsGuard(config, secret)) {
        continue;
      }
      const exposed = users
        .map(({ object }) => object)
        .filter((user) => !protection.isHeld(user, secret) && protection.gaps(user, source).length);
      if (!exposed.length) {
        continue;
      }
      yield {
        objects: [source, config, ...exposed],
        outcome: 'stuck',
        message:
          `${source} holds the credentials of ${config} and can be deleted before ${listed(exposed)}, ` +
          'which could then never finish deleting',
        fix: waitsForItsUsers(config)
          ? 'add Guardrails or a Delivery, or a Usage of the Secret by the config'
          : 'add a Delivery, or a Usage of the Secret by each resource: ' +
            'this kind of config does not wait for its users',
      };
    }
    for (const { from: user, to: secret, kind, strength } of model.edges) {
      if (
        kind !== 'secret' ||
        strength !== 'strands' ||
        !secret.declared ||
        !model.managed(user)?.connectsToDelete ||
        !protection.gaps(user, secret).length
      ) {
        continue;
      }
      yield {
        objects: [secret, user],
        outcome: 'stuck',
        message:
          `${secret} can be deleted before ${user}, ` +
          'whose provider reads it on every reconcile and could then never finish deleting',
        fix: 'add a Delivery, or a Usage of the Secret by the resource',
      };
    }
  },
};
