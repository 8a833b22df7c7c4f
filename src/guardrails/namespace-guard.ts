import { deletionOf, PolicyDefinition } from './admission-policy';
import { splitApiVersion } from '../catalog/groups';
import { COMPOSITE_LABEL } from '../model/keys';
import { USAGE_GROUP } from '../model/views/usages';

// The expression could simply be `false`, but if some provider's usages were cluster-scoped, each of them would then
// block the deletion of every namespace.
const ELSEWHERE = "params.metadata.?namespace.orValue('') != oldObject.metadata.name";
const ADVICE =
  'which could not finish deleting in a terminating namespace: ' +
  'delete the managed resources first, and wait until they are gone';

/**
 * Refuses to delete a Namespace that contains a ProviderConfigUsage of this provider. A provider creates one in the
 * namespace of every resource that it has connected, so this also covers composed resources, which are not in Git.
 */
export function namespaceGuard(configApiVersion: string): PolicyDefinition {
  return {
    guard: 'namespace',
    subject: splitApiVersion(configApiVersion).group,
    paramKind: { apiVersion: configApiVersion, kind: 'ProviderConfigUsage' },
    matchConstraints: deletionOf('namespaces'),
    validations: [
      {
        expression: ELSEWHERE,
        message: `the namespace holds managed resources, ${ADVICE}`,
        messageExpression:
          "'namespace ' + oldObject.metadata.name + ' holds ' + params.resourceRef.kind" +
          ` + ' ' + params.resourceRef.name + ', ${ADVICE}'`,
      },
    ],
  };
}

const THE_USAGE = "'namespace ' + oldObject.metadata.name + ' holds Usage ' + params.metadata.name";
const PROTECTION_ADVICE =
  'deleting the namespace would delete the Usage too, and then what it protects: delete the Usage first';
const ORDER_ADVICE =
  'deleting the namespace could hang on it: delete the objects that it names first, and wait until it is gone';

/**
 * Refuses to delete a Namespace that contains a Usage which protects an object or waits for its user. The checks
 * recognize the same Usages through `UsageLink.needsNamespaceGuard`.
 */
export const USAGE_NAMESPACE_GUARD: PolicyDefinition = {
  guard: 'namespace',
  subject: USAGE_GROUP,
  paramKind: { apiVersion: `${USAGE_GROUP}/v1beta1`, kind: 'Usage' },
  matchConstraints: deletionOf('namespaces'),
  variables: {
    waitsForUser: `has(params.spec.by) && params.metadata.?labels[?'${COMPOSITE_LABEL}'].orValue('') != ''`,
    isOfCredentials:
      "params.spec.?by.?kind.orValue('') == 'ProviderConfig' && params.spec.of.?kind.orValue('') == 'Secret'",
  },
  validations: [
    {
      expression: `${ELSEWHERE} || has(params.spec.by)`,
      message: `the namespace holds a Usage that protects an object; ${PROTECTION_ADVICE}`,
      messageExpression: `${THE_USAGE} + ', which protects an object; ${PROTECTION_ADVICE}'`,
    },
    {
      expression: `${ELSEWHERE} || !variables.waitsForUser || variables.isOfCredentials`,
      message: `the namespace holds a Usage that waits for its user; ${ORDER_ADVICE}`,
      messageExpression: `${THE_USAGE} + ', which waits for its user; ${ORDER_ADVICE}'`,
    },
  ],
};
