import type { ManagedResourceProps } from './managed-resource';

/**
 * The props of a managed resource whose class already knows its kind. They are written as a record so that the compiler
 * notices a missing one.
 */
export const MANAGED_PROPS = Object.keys({
  forProvider: true,
  initProvider: true,
  spec: true,
  metadata: true,
  providerConfig: true,
  managementPolicy: true,
  externalName: true,
  paused: true,
  writeConnectionSecretToRef: true,
} satisfies Record<Exclude<keyof ManagedResourceProps, (typeof KIND_PROPS)[number]>, true>);

/** The props that tell a `ManagedResource` its kind. */
export const KIND_PROPS = ['apiVersion', 'kind', 'namespaced'] as const;
