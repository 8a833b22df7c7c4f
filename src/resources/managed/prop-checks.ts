// Refuses the props of a managed resource that would be lost, or that the API server or the provider would misread.
import type { ConnectionSecretOptions, ManagedResource, ManagedResourceProps } from './managed-resource';
import { KIND_PROPS, MANAGED_PROPS } from './prop-names';
import { misuse } from '../misuse';
import { nameProblem, namespaceProblem } from '../names';
import type { Json } from '../render';
import { strayPropProblem } from '../stray-props';

/** Spec fields that people write as props or in `spec`, and the prop that each belongs in. */
const PROP_FOR_FIELD = {
  managementPolicies: 'managementPolicy',
  providerConfigRef: 'providerConfig',
  deletionPolicy: 'managementPolicy',
};
const OWN_FIELDS = [
  'forProvider',
  'initProvider',
  'writeConnectionSecretToRef',
  'managementPolicies',
  'providerConfigRef',
];
const PROP_FOR_OPTION = {
  orphan: 'managementPolicy',
  mustCreate: 'managementPolicy',
  lateInitialize: 'managementPolicy',
  observeOnly: 'managementPolicy',
};
const PROPS = [...KIND_PROPS, ...MANAGED_PROPS];

export function checkExternalName(resource: ManagedResource, name: string): string {
  if (typeof name === 'number') {
    throw misuse(resource, 'the API server refuses an externalName that is a number: pass it as a string');
  }
  if (!name) {
    throw misuse(
      resource,
      'externalName is empty, so the provider would create a new external resource: give the name, or drop the prop',
    );
  }
  if (typeof name === 'string' && name !== name.trim()) {
    throw misuse(
      resource,
      `externalName ${JSON.stringify(name)} has white space at an end, ` +
        'so the provider would not find the external resource: trim it',
    );
  }
  return name;
}

export function annotate(resource: ManagedResource, key: string, value: string, given: Json | undefined): void {
  if (given?.[key] !== undefined && given[key] !== value) {
    throw misuse(
      resource,
      `the annotation ${key} is "${given[key]}" but a prop sets it to "${value}": drop one of them`,
    );
  }
  resource.metadata.addAnnotation(key, value);
}

export function connectionSecretOf(
  resource: ManagedResource,
  { name, namespace }: ConnectionSecretOptions,
): ConnectionSecretOptions {
  const problem = nameProblem(name) ?? namespaceProblem(namespace);
  if (problem) {
    throw misuse(resource, `writeConnectionSecretToRef: ${problem}`);
  }
  if (!resource.namespaced) {
    const chosen = namespace ?? resource.chart.namespace;
    if (chosen !== undefined) {
      return { name, namespace: chosen };
    }
    throw misuse(
      resource,
      'the API server refuses a legacy connection Secret without a namespace: set writeConnectionSecretToRef.namespace',
    );
  }
  if (namespace !== undefined && namespace !== resource.namespace) {
    throw misuse(
      resource,
      `the connection Secret is always written to the resource's own namespace, never to "${namespace}": ` +
        'drop writeConnectionSecretToRef.namespace',
    );
  }
  return { name };
}

/** Code that is run without type checking can put a field where it would be lost, and a lost `Orphan` destroys data. */
export function checkFieldPlacement(resource: ManagedResource, props: ManagedResourceProps): void {
  for (const field in PROP_FOR_FIELD) {
    if (field in props) {
      throw misuse(
        resource,
        `${field} is not a prop, so it would be ignored: use ${PROP_FOR_FIELD[field as keyof typeof PROP_FOR_FIELD]}`,
      );
    }
  }
  const stray = strayPropProblem(props, PROPS, PROP_FOR_OPTION);
  if (stray) {
    throw misuse(resource, stray);
  }
  if (typeof (props.paused ?? false) !== 'boolean') {
    throw misuse(resource, `paused is ${JSON.stringify(props.paused)}: use true or false`);
  }
  const field = props.spec && OWN_FIELDS.find((each) => props.spec![each] !== undefined);
  if (field) {
    throw misuse(
      resource,
      `spec.${field} would be overwritten: use the prop ${(PROP_FOR_FIELD as Json)[field] ?? field}`,
    );
  }
}
