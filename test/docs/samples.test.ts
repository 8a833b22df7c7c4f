import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { currentAssembly } from '../compat/api-baseline';

const ROOT = join(__dirname, '../..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

/** Type-checks each text as a module beside the AWS example, whose imported classes it may use. */
function compile(sources: Record<string, string>) {
  const files = new Map(
    Object.entries(sources).map(([name, text]) => [
      join(ROOT, 'examples/aws', `${name.replace(/\W/g, '-')}.ts`),
      `${text}\nexport {};`,
    ]),
  );
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: ts.ModuleKind.Node16,
    target: ts.ScriptTarget.ES2022,
    types: ['node'],
  };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (file) => files.get(file) ?? readFile(file);
  const program = ts.createProgram([...files.keys()], options, host);
  return [...files.keys()]
    .flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)))
    .map((error) => ts.formatDiagnostic(error, host));
}

/** Each public class with the code of its `@example`, as jsii recorded them when it compiled the library. */
const EXAMPLES: [string, string | undefined][] = Object.values<any>(currentAssembly().types)
  .filter(({ kind }) => kind === 'class')
  .map(({ name, docs }) => [name, docs?.example]);
const withPreamble = (example) => textOf('rosetta/default.ts-fixture').replace('/// here', () => example ?? '');

test('every public class has an example that uses it', () => {
  expect(EXAMPLES.map(([name]) => name)).toContain('ManagedResource');
  // A class that only another's method returns is named as a type.
  const lacking = EXAMPLES.filter(([name, example]) => !new RegExp(`\\b${name}[.(]|: ${name} =`).test(example ?? ''));
  expect(lacking.map(([name]) => name)).toEqual([]);
});

test.each(EXAMPLES)('the example of %s runs', (_, example) => {
  const code = ts.transpile(withPreamble(example), { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
  expect(() => new Function('require', 'exports', code)(require, {})).not.toThrow();
});

test('every TypeScript sample and example compiles against the built package, and a wrong one does not', () => {
  const samples = PAGES.map((page) => [
    page,
    [...textOf(page).matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => code).join('\n'),
  ]).filter(([, code]) => code);
  expect(samples.map(([page]) => page)).toContain('README.md');
  const wrong = 'import { ManagementPolicy } from "cdk8s-crossplane"; ManagementPolicy.full({ orphan: "yes" });';
  const examples = EXAMPLES.map(([name, example]) => [`example of ${name}`, withPreamble(example)]);
  expect(compile({ ...Object.fromEntries([...samples, ...examples]), wrong })).toEqual([
    expect.stringMatching(/wrong\.ts.*TS2322/),
  ]);
});

test('every link between pages leads to a file, and to a heading if it names one', () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replace(/ /g, '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...textOf(page)
        .replace(/^```[^]*?^```/gm, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const file = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
