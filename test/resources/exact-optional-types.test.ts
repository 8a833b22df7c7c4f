import { join } from 'node:path';
import ts from 'typescript';

const SOURCE = `
import { AwsProviderConfig, IManagedResource, IProviderConfig, ManagedResource, ResourceReference } from 'cdk8s-crossplane';
declare const given: [AwsProviderConfig, ManagedResource, ResourceReference];
export const fitted: [IProviderConfig, IManagedResource, IManagedResource] = given;
`;

test('our classes fit their interfaces under exactOptionalPropertyTypes, which `tsc --init` switches on', () => {
  const file = join(__dirname, 'sample.ts');
  const options = {
    strict: true,
    exactOptionalPropertyTypes: true,
    skipLibCheck: true,
    module: ts.ModuleKind.Node16,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (name) => (name === file ? SOURCE : readFile(name));
  const program = ts.createProgram([file], options, host);
  expect(
    program.getSemanticDiagnostics(program.getSourceFile(file)).map((error) => ts.formatDiagnostic(error, host)),
  ).toEqual([]);
});
