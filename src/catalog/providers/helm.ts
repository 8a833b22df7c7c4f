import { COMMON_SOURCES } from '../lore/conventions';
import { ProviderLore } from '../lore/lore';

export const helm: ProviderLore = {
  name: 'helm',
  repository: 'crossplane-contrib/provider-helm',
  version: 'v1.4.0',
  rootGroup: 'helm.crossplane.io',
  namespacedSince: 1,
  hostedIn: 'cluster',

  configs: [{ group: 'helm.crossplane.io', version: 'v1beta1', sources: COMMON_SOURCES }],
  secretSlots: [{ path: ['identity', 'secretRef'], bySource: true }],
  credentialsLookup: 'replaced',

  kinds: {
    Release: { delivers: 'release', naming: 'name' },
  },
};
