import { refusalOf } from './admit';
import { create, having, remove } from './table';
import { object, secret } from '../../fixtures';

const SETTINGS = { apiVersion: 'acme.io/v1', kind: 'Settings' };
const DELETION = { apiGroups: [''], apiVersions: ['v1'], resources: ['secrets'], operations: ['DELETE'] };

function judge(policy, binding = {}, cluster = {}, request = remove(secret('shop/login'))) {
  const installed = [
    object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'p', {
      spec: {
        matchConstraints: { resourceRules: [DELETION] },
        validations: [{ expression: 'false', message: 'no' }],
        ...policy,
      },
    }),
    object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicyBinding', 'b', {
      spec: { policyName: 'p', validationActions: ['Deny'], ...binding },
    }),
  ];
  return refusalOf(installed, cluster, request);
}

test('only a request that matches a denying binding is refused', () => {
  expect(judge({})).toBe('no');
  expect(judge({}, { validationActions: ['Warn'] })).toBeUndefined();
  expect(judge({}, {}, {}, create(secret('shop/login')))).toBeUndefined();
  expect(judge({ matchConditions: [{ name: 'a', expression: "request.name == 'other'" }] })).toBeUndefined();
});

test.each([
  ['a missing field', { validations: [{ expression: 'oldObject.spec.a == 1', message: 'no' }] }, /spec/],
  ['a result that is no boolean', { validations: [{ expression: 'oldObject.kind', message: 'no' }] }, /boolean/],
  ['a failing message', { validations: [{ expression: 'false', messageExpression: 'oldObject.note' }] }, /note/],
  ['a syntax error in an unused variable', { variables: [{ name: 'a', expression: '1 +' }] }, /Unexpected/],
  [
    'a variable that reads a later one',
    {
      variables: [
        { name: 'a', expression: 'variables.later' },
        { name: 'later', expression: 'true' },
      ],
      validations: [{ expression: 'variables.a', message: 'no' }],
    },
    /later/,
  ],
  ['a field that is not implemented', { auditAnnotations: [] }, /auditAnnotations/],
])('%s throws, even with failurePolicy Ignore', (_, policy, error) => {
  expect(() => judge({ failurePolicy: 'Ignore', ...policy })).toThrow(error);
});

test('a variable that nothing reads is not evaluated', () => {
  expect(judge({ variables: [{ name: 'a', expression: 'object.spec' }] })).toBe('no');
});

test('failurePolicy decides when the kind of the params is not installed', () => {
  const binding = { paramRef: { selector: {}, parameterNotFoundAction: 'Allow' } };
  expect(judge({ paramKind: SETTINGS, failurePolicy: 'Fail' }, binding)).toContain('not installed');
  expect(judge({ paramKind: SETTINGS, failurePolicy: 'Ignore' }, binding)).toBeUndefined();
});

test("params come from the binding's namespace, or else from the request's", () => {
  const cluster = having(...['shop/a', 'other/b'].map((path) => object(SETTINGS.apiVersion, SETTINGS.kind, path)));
  const policy = {
    paramKind: SETTINGS,
    validations: [{ expression: 'false', messageExpression: 'params.metadata.name' }],
  };
  const lookingIn = (namespace, parameterNotFoundAction = 'Allow') =>
    judge(policy, { paramRef: { namespace, selector: {}, parameterNotFoundAction } }, cluster);
  expect([lookingIn(undefined), lookingIn('other'), lookingIn('empty')]).toEqual(['a', 'b', undefined]);
  expect(lookingIn('empty', 'Deny')).toBe('no params were found');
});
