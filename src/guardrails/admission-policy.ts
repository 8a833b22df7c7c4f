import { Guard, GUARD_LABEL } from '../model/keys';
import { Fields } from '../model/manifest';

/** An admission policy or binding, before it becomes a construct. */
export interface AdmissionObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly labels: Record<string, string> };
  readonly spec: Fields;
}

/** A CEL expression that must be true, and the message to give when it is not. */
export interface Validation {
  readonly expression: string;
  readonly message: string;
  readonly messageExpression?: string;
}

export interface PolicyDefinition {
  readonly guard: Guard;
  /** Tells apart the policies of one guard. It is part of the object's name, so it must never change. */
  readonly subject?: string;
  /** The kind whose objects the policy is evaluated against, one by one, as `params`. */
  readonly paramKind?: { readonly apiVersion: string; readonly kind: string };
  readonly matchConstraints: Fields;
  /** CEL expressions by name. Each may use those before it. */
  readonly variables?: Record<string, string>;
  readonly validations: readonly Validation[];
}

/** Matches the deletion of these core resources. */
export function deletionOf(...resources: string[]): Fields {
  return { resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], resources, operations: ['DELETE'] }] };
}

/**
 * Builds a policy and its bindings. By default, the API server looks for namespaced params in the namespace of the
 * request. Each of `paramNamespaces` adds a binding that always looks in that namespace instead.
 */
export function policyWithBindings(
  definition: PolicyDefinition,
  paramNamespaces: readonly string[] = [],
): AdmissionObject[] {
  const { guard, subject, paramKind, matchConstraints, variables, validations } = definition;
  const policyName = `cdk8s-crossplane-${guard}${subject ? `.${subject}` : ''}`;
  const object = (kind: string, name: string, spec: Fields): AdmissionObject => ({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name, labels: { [GUARD_LABEL]: guard } },
    spec,
  });
  const binding = (namespace?: string): AdmissionObject =>
    object('ValidatingAdmissionPolicyBinding', namespace ? `${policyName}.in.${namespace}` : policyName, {
      policyName,
      validationActions: ['Deny'],
      paramRef: paramKind && { namespace, selector: {}, parameterNotFoundAction: 'Allow' },
    });
  const policy = object('ValidatingAdmissionPolicy', policyName, {
    // With Fail, the policy for a provider that is not installed would block every deletion. Ignore is safe, because
    // there is nothing to guard while the provider's CRD is missing.
    failurePolicy: paramKind ? 'Ignore' : 'Fail',
    paramKind,
    matchConstraints,
    variables: variables && Object.entries(variables).map(([name, expression]) => ({ name, expression })),
    validations: validations.map((validation) => ({ ...validation, reason: 'Forbidden' })),
  });
  return [policy, binding(), ...paramNamespaces.map(binding)];
}
