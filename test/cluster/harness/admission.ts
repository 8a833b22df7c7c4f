import { randomUUID } from 'crypto';
import { Api, KubeObject } from './api';
import { waitFor } from './wait';

const apiVersion = 'admissionregistration.k8s.io/v1';

/**
 * Waits until every admission policy in the cluster is in force. The API server loads policies in order and shares
 * their parameter caches, so this holds once a newer policy with the same parameter kind answers.
 */
export async function waitForAdmission(api: Api): Promise<void> {
  const policies = await api.list(apiVersion, 'ValidatingAdmissionPolicy');
  const paramKinds = new Map(policies.map(({ spec }) => [JSON.stringify(spec.paramKind), spec.paramKind]));
  await Promise.all(
    [...paramKinds.values()].map(async (paramKind) => {
      const served = !paramKind || (await api.resourceOf(paramKind.apiVersion, paramKind.kind).catch(() => false));
      if (served) {
        await waitForCanary(api, paramKind);
      }
    }),
  );
}

async function waitForCanary(api: Api, paramKind?: object): Promise<void> {
  const name = `canary-${randomUUID()}`;
  const policy: KubeObject = {
    apiVersion,
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name },
    spec: {
      paramKind,
      matchConstraints: {
        resourceRules: [
          {
            apiGroups: [''],
            apiVersions: ['v1'],
            resources: ['configmaps'],
            resourceNames: [name],
            operations: ['CREATE'],
          },
        ],
      },
      validations: [{ expression: 'false', message: 'the canary sings' }],
    },
  };
  const binding: KubeObject = {
    apiVersion,
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name },
    spec: {
      policyName: name,
      validationActions: ['Deny'],
      paramRef: paramKind && { name, parameterNotFoundAction: 'Deny' },
    },
  };
  await api.apply(policy);
  await api.apply(binding);
  await waitFor('admission policies to take effect', () =>
    api.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }, { dryRun: true }).then(
      () => false,
      (error) => /the canary sings|no params found/.test(error.message) || Promise.reject(error),
    ),
  );
  await api.delete(binding);
  await api.delete(policy);
}
