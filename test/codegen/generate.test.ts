import * as fc from 'fast-check';
import { md2rst } from 'jsii-pacmak/lib/markdown';
import * as ts from 'typescript';
import {
  ACME,
  crd,
  HOSTILE_TEXT,
  managed,
  managedSpec,
  NET,
  object,
  ODD,
  ODD_KINDS,
  STORE,
  text,
  version,
} from './crds';
import { GeneratedCode } from './generated-code';
import { enumMemberNamesOf, memberNamesOf, pascalCase } from '../../src/codegen/names';
import { commentText, docComment } from '../../src/codegen/source-text';

const contentOf = (code: GeneratedCode) => Object.fromEntries(code.paths.map((path) => [path, code.text(path)]));

function reversed(value: any): any {
  if (Array.isArray(value)) {
    return value.map(reversed);
  }
  return value && typeof value === 'object'
    ? Object.fromEntries(
        Object.entries(value)
          .reverse()
          .map(([key, child]) => [key, reversed(child)]),
      )
    : value;
}

test('the order of definitions and of their keys makes no difference', () => {
  const all = [...ACME, ...ODD_KINDS];
  expect(contentOf(GeneratedCode.of(reversed(all).reverse()))).toEqual(contentOf(GeneratedCode.of(all)));
});

test('the plain name is the storage version, and a version that is not served has no class', () => {
  const spec = managedSpec({ note: text });
  const versions = [
    version('v1alpha1', spec, { storage: false, served: false }),
    version('v1beta1', spec, { storage: false, deprecated: true }),
    version('v1beta2', spec),
    version('v2', spec, { storage: false }),
  ];
  const code = GeneratedCode.of([crd(NET, 'Cluster', spec, { versions })]);
  expect(Object.keys(code.load(NET))).toEqual(['Cluster', 'ClusterV1Beta1', 'ClusterV2']);
  expect(code.load(NET).Cluster.fromName('a').apiVersion).toBe(`${NET}/v1beta2`);
  expect(code.text(`${NET}/cluster-v1beta1.ts`)).toContain('@deprecated');
  expect(code.text(`${NET}/cluster.ts`)).not.toContain('@deprecated');
});

test('every odd kind gets a class of its own, and keeps its wire name', () => {
  const classes = Object.entries<any>(GeneratedCode.of(ODD_KINDS).load(ODD));
  expect(Object.fromEntries(classes.map(([name, type]) => [name, type.fromName('a').kind]))).toEqual({
    Construct: 'Construct',
    DashKind: 'Dash-Kind',
    Function: 'Function',
    Index: 'Index',
    Names: 'Names',
    OddI18n: 'I18n',
    OddObject: 'Object',
    OddSymbol: 'Symbol',
    Thing: 'Thing',
    ThingProps2: 'ThingProps',
    Vpc: 'VPC',
    Vpc2: 'Vpc',
    VpcDhcpOptions: 'VPCDHCPOptions',
  });
});

test.each([
  ['VPCIPv4CidrBlockAssociation', 'VpcIpv4CidrBlockAssociation'],
  ['DNSAAAARecord', 'DnsAaaaRecord'],
  ['DNSARecord', 'DnsARecord'],
  ['HostedZoneDNSSEC', 'HostedZoneDnssec'],
  ['LBSSLNegotiationPolicy', 'LbSslNegotiationPolicy'],
  ['GraphQLAPI', 'GraphqlApi'],
  ['EC2Fleet', 'Ec2Fleet'],
  ['K8sCluster', 'K8sCluster'],
  ['DDoSProtectionPlan', 'DdosProtectionPlan'],
])('%s is spelled %s', (kind, name) => expect(pascalCase(kind)).toBe(name));

test('no type is named in capitals alone, which jsii refuses', () => {
  const spec = managedSpec({ a: object({ b: { type: 'string', enum: ['x'] } }) });
  const code = GeneratedCode.of([
    crd(NET, 'S3', spec, { versions: [version('v1', spec), version('v2', spec, { storage: false })] }),
  ]);
  expect(Object.keys(code.load(NET))).toEqual(['S3', 'S3v2']);
  expect(code.load(NET).S3.Ab).toEqual({ X: 'x' });
});

test('descriptions can be left out, while our own remarks stay', () => {
  const [full, bare] = [true, false].map((descriptions) =>
    GeneratedCode.of(ACME, descriptions).text(`${STORE}/database.ts`),
  );
  expect(full).toContain('/** How often it is read. */');
  expect(bare).not.toContain('How often');
  expect(bare).toContain('Required if the policy allows Create or Update.');
});

test('initProvider shares a nested type only while its shape is the same', () => {
  const spec = object({
    forProvider: object({ same: object({ a: text }), other: object({ a: text, b: text }) }),
    initProvider: object({ same: object({ a: text }), other: object({ a: text }) }),
  });
  const source = GeneratedCode.of([crd(NET, 'Disk', spec)]).text(`${NET}/disk.ts`);
  expect(source.match(/(?<=^ {2}export interface )\w+/gm)).toEqual([
    'Other',
    'Same',
    'ForProvider',
    'InitOther',
    'InitProvider',
  ]);
});

test('a Secret field of a shape that the owner would not write keeps its own struct', () => {
  const elsewhere = object({ name: text, namespace: text, key: text }, { required: ['name', 'namespace', 'key'] });
  expect(GeneratedCode.of([managed(NET, 'Disk', { keySecretRef: elsewhere })]).text(`${NET}/disk.ts`)).toContain(
    'keySecretRef?: KeySecretRef;',
  );
});

test('type names stay short and distinct, however deep the schema', () => {
  const nest = (depth: number): object =>
    object(depth === 0 ? { leaf: text } : { aRatherLongStatementName: nest(depth - 1) });
  const names = GeneratedCode.of([managed(NET, 'Rule', { top: nest(20) })])
    .text(`${NET}/rule.ts`)
    .match(/(?<=^ {2}export interface )\w+/gm)!;
  expect(new Set(names).size).toBe(23);
  expect(Math.max(...names.map((name) => name.length))).toBeLessThanOrEqual(100);
});

describe('any text', () => {
  const pieces = fc.constantFrom(
    ...'*/@\\\n\r _-.aA1é\u2028\u200b\0',
    '@internal',
    'get',
    'build',
    'Value',
    '2',
    HOSTILE_TEXT,
  );
  const anyText = fc.string({ unit: pieces, maxLength: 6 });
  const settings = { seed: 5, numRuns: 500 };

  test('stays inside its comment, and starts no tag', () =>
    fc.assert(
      fc.property(anyText, (prose) => {
        const source = `${docComment('', ['Ours.', commentText(prose)])}let x;`;
        const { statements } = ts.createSourceFile('a.ts', source, ts.ScriptTarget.ES2022, true);
        expect(statements.map((statement) => statement.getText())).toEqual(['let x;']);
        expect(ts.getJSDocTags(statements[0])).toEqual([]);
        expect(source).not.toContain('@internal');
      }),
      settings,
    ));

  test('cannot close a Python docstring, as it could unescaped', () => {
    const markup = fc.constantFrom(
      "'",
      "'",
      "''",
      '\\',
      '&#39;',
      '&#x27;',
      '&apos;',
      '<!-- -->',
      '<b>',
      '![',
      '[',
      '](x)',
      '*',
      '_',
      '`',
      '\n',
      '\u200b',
      'a',
    );
    const closes = (comment: string) => /'{3}|'$/.test(md2rst(comment).trim());
    expect(closes("a&#39;\\'&apos;a")).toBe(true);
    fc.assert(
      fc.property(fc.string({ unit: markup, maxLength: 8 }), (prose) => !closes(commentText(prose))),
      { seed: 5, numRuns: 5000 },
    );
  });

  test('names a prop of its own, which is not the wire name of another', () =>
    fc.assert(
      fc.property(fc.uniqueArray(anyText), (fields) => {
        const props = memberNamesOf(fields);
        expect(new Set(props).size).toBe(fields.length);
        props.forEach((prop, index) => {
          expect(prop).toMatch(/^(?!get[A-Z]|build$)[a-z][a-zA-Z0-9]*$/);
          expect([-1, index]).toContain(fields.indexOf(prop));
        });
      }),
      settings,
    ));

  test('names an enum member of its own', () =>
    fc.assert(
      fc.property(fc.uniqueArray(anyText), (values) => {
        const members = enumMemberNamesOf(values);
        expect(new Set(members).size).toBe(values.length);
        for (const member of members) {
          expect(member).toMatch(/^[A-Z][A-Z0-9_]*$/);
        }
      }),
      settings,
    ));
});
