// What we know of a particular provider belongs in src/catalog/providers, and its typed constructs in src/providers.
// The way back from a manifest to those constructs is in src/codegen/adopt/built-in.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { BUILT_IN_PROVIDERS } from '../../src/catalog/providers';

const SRC = join(__dirname, '../../src');
const HOMES = ['catalog/providers/**', 'providers/**', 'codegen/adopt/built-in/**'];

/** Names that Kubernetes, Crossplane or the tools around them use too. */
const SHARED_NAMES = ['helm', 'kubernetes'];
const SHARED_KINDS = [
  'Application',
  'Certificate',
  'ClusterProviderConfig',
  'Configuration',
  'FileSystem',
  'Group',
  'Role',
  'Secret',
  'Service',
  'User',
];
const CONVENTIONAL_KINDS = { 'catalog/lore/conventions.ts': ['BucketObject'] };

const names = BUILT_IN_PROVIDERS.map(({ name }) => name);
const PROVIDER_NAME = new RegExp(
  [
    `(?<![a-z])(${names.filter((name) => !SHARED_NAMES.includes(name)).join('|')})(?![a-z])`,
    `\\b(${names.join('|')})\\W+(m\\W+)?(crossplane|upbound)\\W+io`,
    `provider-\\W*(${names.join('|')})`,
  ].join('|'),
);
const KINDS = new Set(
  BUILT_IN_PROVIDERS.flatMap(({ kinds }) => Object.entries(kinds))
    .flatMap(([key, { dataIn = [] }]) => [key, ...dataIn])
    .map((key) => key.split('/').at(-1)!)
    .filter((kind) => !SHARED_KINDS.includes(kind)),
);

/** Whether the literal is compared with a `kind`, or is the value of one. */
function standsForKind({ parent }: ts.Node) {
  const other = ts.isBinaryExpression(parent) ? parent.left : ts.isPropertyAssignment(parent) ? parent.name : undefined;
  return /\bkind$/.test(other?.getText() ?? '');
}

function namesProvider(node: ts.Node, allowed: string[]) {
  const { text } = node as ts.LiteralLikeNode;
  // A sentence is a message, which may give an example.
  if (!ts.isRegularExpressionLiteral(node) && /\w,? \S+ \w/.test(text)) {
    return false;
  }
  // A kind of one word, such as Cluster or Object, is also a plain word.
  const isKind = (word) =>
    KINDS.has(word) && !allowed.includes(word) && (/[a-z][A-Z]/.test(word) || standsForKind(node));
  return PROVIDER_NAME.test(text) || text.split(/\W+/).some(isKind);
}

/** The texts, templates and regular expressions of a source that name a built-in provider's package, group or kind. */
function loreIn(source: string, allowed: string[] = []) {
  const found: string[] = [];
  const visit = (node: ts.Node) => {
    if ((ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) && namesProvider(node, allowed)) {
      found.push(node.getText());
    }
    if (!ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)) {
      ts.forEachChild(node, visit);
    }
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return found;
}

test('no other source file names a particular provider: ask loreOf or providerOf instead', () => {
  const files = globSync('**/*.ts', { cwd: SRC, ignore: HOMES });
  const found = files.flatMap((file) =>
    loreIn(readFileSync(join(SRC, file), 'utf8'), CONVENTIONAL_KINDS[file]).map((text) => `${file}: ${text}`),
  );
  expect(files).toContain('model/edges.ts');
  expect(found).toEqual([]);
});

test.each([
  "type === 'helm.crossplane.io/Release'",
  "group.startsWith('eks.aws.')",
  "cloudOf(group) === 'azure'",
  String.raw`/^(helm|kubernetes)\.crossplane\.io$/.test(group)`,
  String.raw`/^(postgresql|mssql)\.sql\./.test(group)`,
  '/^provider-(helm|kubernetes)$/.test(name)',
  '`${service}.gcp.m.upbound.io`',
  "['ClusterAuth'].includes(kind)",
  "object.kind === 'Bucket'",
  "find({ kind: 'Cluster' })",
])('the search finds %s', (source) => {
  expect(loreIn(source)).toHaveLength(1);
});

test.each([
  '/** Such as `s3.aws.upbound.io/Bucket`. */',
  "fail('write a group, such as s3.aws.m.upbound.io')",
  "engine === 'helm'",
  "spec.scope === 'Cluster'",
])('the search lets %s pass', (source) => {
  expect(loreIn(source)).toEqual([]);
});
