import { COMMON_SOURCES } from '../lore/conventions';
import { ProviderLore } from '../lore/lore';

export const kubernetes: ProviderLore = {
  name: 'kubernetes',
  repository: 'crossplane-contrib/provider-kubernetes',
  version: 'v1.2.1',
  rootGroup: 'kubernetes.crossplane.io',
  namespacedSince: 1,
  hostedIn: 'cluster',

  configs: [{ group: 'kubernetes.crossplane.io', version: 'v1alpha1', sources: COMMON_SOURCES }],
  secretSlots: [{ path: ['identity', 'secretRef'], bySource: true }],

  kinds: {
    Object: {
      delivers: 'manifest',
      naming: 'provider',
      singlePolicy: { apiVersion: 'kubernetes.crossplane.io/v1alpha1', successor: 'kubernetes.crossplane.io/v1alpha2' },
    },
    ObservedObjectCollection: { noForProvider: true },
  },
};
