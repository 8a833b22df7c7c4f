import { Protection } from '../../model/deletion/protection';
import { Rule } from '../rule';
import { listed } from '../wording';

export const providerUnprotected: Rule = {
  id: 'provider-unprotected',
  severity: 'warning',
  summary: 'A Provider can be deleted before its resources, which would remove their CRDs and their controller.',
  *check(model) {
    const protection = new Protection(model);
    for (const provider of model.withRole('provider')) {
      const exposed = model
        .neededBy(provider)
        .filter(({ kind, from }) => kind === 'provider' && protection.gaps(from, provider).length)
        .map(({ from }) => from);
      if (!exposed.length) {
        continue;
      }
      yield {
        objects: [provider, ...exposed],
        outcome: 'stuck',
        message:
          `${provider} can be deleted before ${listed(exposed)}: ` +
          'all objects of its kinds would then be marked for deletion, with no controller left to finish',
        fix: "add a Delivery, protect the Provider with a ClusterUsage, or keep it with your engine's annotation",
      };
    }
  },
};
