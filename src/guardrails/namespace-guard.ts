import { deletionOf, PolicyDefinition } from './admission-policy';
import { splitApiVersion } from '../catalog/groups';

const ADVICE =
  'which could not finish deleting in a terminating namespace: delete the managed resources first, and wait until they are gone';

/**
 * Refuses to delete a Namespace while it holds a ProviderConfigUsage of this provider. A provider keeps one beside
 * every resource that it has connected, so this also sees composed resources that are in no repository.
 */
export function namespaceGuard(configApiVersion: string): PolicyDefinition {
  return {
    guard: 'namespace',
    subject: splitApiVersion(configApiVersion).group,
    paramKind: { apiVersion: configApiVersion, kind: 'ProviderConfigUsage' },
    matchConstraints: deletionOf('namespaces'),
    validations: [
      {
        // Not simply false: if this provider's usages turned out to be cluster-scoped, each would hold every namespace.
        expression: "params.metadata.?namespace.orValue('') != oldObject.metadata.name",
        message: `the namespace holds managed resources, ${ADVICE}`,
        messageExpression: `'namespace ' + oldObject.metadata.name + ' holds ' + params.resourceRef.kind + ' ' + params.resourceRef.name + ', ${ADVICE}'`,
      },
    ],
  };
}
