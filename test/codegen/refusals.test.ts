import { list, managed, object, referring, text } from './crds';
import { GeneratedCode } from './generated-code';

const FIELDS = {
  version: text,
  remoteAccess: list(object({ ec2SshKey: text })),
  ...referring('nodeRoleArn', 'Role in iam'),
};

/** The fields of a generated class whose doc comment says that they cannot change. */
function fixedFieldsIn(group) {
  const code = GeneratedCode.of([managed(group, 'NodeGroup', FIELDS)], false);
  const source = code.paths.map((path) => code.text(path)).join('\n');
  return [
    ...new Set(
      Array.from(source.matchAll(/Cannot be changed after creation\.\s*\*\/\s*readonly (\w+)/g), ([, name]) => name),
    ),
  ].sort();
}

test('a generated class says which fields cannot change', () => {
  expect(fixedFieldsIn('eks.aws.m.upbound.io')).toEqual(['ec2SshKey', 'nodeRoleArn', 'nodeRoleArnRef']);
  expect(fixedFieldsIn('eks.acme.m.example.org')).toEqual([]);
});
