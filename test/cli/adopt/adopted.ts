import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as cdk8s from 'cdk8s';
import { transformSync } from 'esbuild';
import { globSync } from 'tinyglobby';
import * as ts from 'typescript';
import * as library from '../../../src';
import { candidatesOfText } from '../../../src/input/file-objects';
import { yamlOf } from '../../../src/model/yaml-text';
import { Synthesis } from '../../../src/synth/synthesis';
import { CliResult, folderWith, runCli } from '../run-cli';

const ROOT = join(__dirname, '../../..');
const PACKAGES = { 'cdk8s-crossplane': library, cdk8s };
const compiledByText = new Map<string, Function>();
const libraryFiles = new Map<string, ts.SourceFile | undefined>();

export const yaml = (...manifests: unknown[]) => manifests.map(yamlOf).join('---\n');

/** Runs a project's main.ts in this process, and gives what it warned of. */
export function synthesize(folder: string): string[] {
  const modules = new Map<string, { exports: unknown }>();
  const load = (path: string) => {
    const file = existsSync(`${path}.ts`) ? `${path}.ts` : join(path, 'index.ts');
    if (!modules.has(file)) {
      const module = { exports: {} };
      modules.set(file, module);
      const find = (id: string) =>
        id.startsWith('.') ? load(join(dirname(file), id)) : (PACKAGES[id] ?? jest.requireActual(id));
      compiled(readFileSync(file, 'utf8'))(module, module.exports, find, dirname(file));
    }
    return modules.get(file)!.exports;
  };
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    load(join(folder, 'main'));
    return warn.mock.calls.map(([text]) => text);
  } finally {
    warn.mockRestore();
  }
}

function compiled(text: string) {
  if (!compiledByText.has(text)) {
    const { code } = transformSync(text, { loader: 'ts', format: 'cjs', target: 'es2022' });
    compiledByText.set(text, new Function('module', 'exports', 'require', '__dirname', code));
  }
  return compiledByText.get(text)!;
}

/**
 * Type-checks projects in one program, under their own tsconfig.json. Unused names count as errors too. The imports
 * are what `import` writes, and are checked by its tests.
 */
export function typeErrorsIn(folders: string[]): string[] {
  const { compilerOptions } = JSON.parse(readFileSync(join(folders[0], 'tsconfig.json'), 'utf8'));
  const options: ts.CompilerOptions = {
    ...ts.convertCompilerOptionsFromJson(compilerOptions, folders[0]).options,
    noUnusedLocals: true,
    noUnusedParameters: true,
    typeRoots: [join(ROOT, 'node_modules/@types')],
    paths: {
      'cdk8s-crossplane': [join(ROOT, 'lib/index.d.ts')],
      'cdk8s': [join(ROOT, 'node_modules/cdk8s/lib/index.d.ts')],
      'constructs': [join(ROOT, 'node_modules/constructs/lib/index.d.ts')],
    },
  };
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getSourceFile = (file, language) => {
    if (file.endsWith('.d.ts') && !libraryFiles.has(file)) {
      libraryFiles.set(file, read(file, language));
    }
    return libraryFiles.get(file) ?? read(file, language);
  };
  const program = ts.createProgram(
    folders.map((folder) => join(folder, 'main.ts')),
    options,
    host,
  );
  const own = program.getSourceFiles().filter(({ fileName }) => !/\.d\.ts$|\/imports\//.test(fileName));
  expect(own.length).toBeGreaterThanOrEqual(2 * folders.length);
  return [
    ...program.getOptionsDiagnostics(),
    ...own.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
  ].map(({ file, start = 0, messageText }) => {
    const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    return `${file?.fileName}:${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
}

/** A run of `adopt` in a folder of its own. */
export class Adopted {
  public static async of(files: Record<string, string>, args = Object.keys(files).slice(0, 1), stdin?: string) {
    const cwd = folderWith(files);
    return new Adopted(cwd, await runCli(['adopt', ...args, '--output', 'app'], { cwd, stdin }));
  }

  public static objects(...manifests: unknown[]) {
    return Adopted.of({ 'objects.yaml': yaml(...manifests) });
  }

  public readonly folder: string;

  public constructor(
    public readonly cwd: string,
    public readonly result: CliResult,
  ) {
    this.folder = join(cwd, 'app');
  }

  public text(pattern: string) {
    const paths = globSync(pattern, { cwd: this.folder, dot: true }).sort();
    return paths.map((path) => readFileSync(join(this.folder, path), 'utf8')).join('\n');
  }

  /** The source of its charts, on one line. */
  public get code() {
    return this.text('charts/**')
      .replace(/\s+/g, ' ')
      .replace(/, ([}\])])/g, ' $1');
  }

  /** Synthesizes, and gives the objects as kubectl would read them. */
  public synthesized(): any[] {
    expect(this.result).toMatchObject({ status: 0 });
    synthesize(this.folder);
    return globSync('dist/**/*.yaml', { cwd: this.folder })
      .sort()
      .flatMap((path) => candidatesOfText(path, this.text(path)).map(({ fields }) => fields));
  }

  /** The same for objects that the checks would refuse. */
  public unchecked(): any[] {
    const validate = jest.spyOn(Synthesis.prototype as any, 'validate').mockReturnValue([]);
    try {
      return this.synthesized();
    } finally {
      validate.mockRestore();
    }
  }
}

/** In an order that depends on nothing but their identities. */
export function sorted(manifests: any[]) {
  const keyOf = ({ apiVersion, kind, metadata }) =>
    JSON.stringify([apiVersion, kind, metadata.namespace, metadata.name]);
  return [...manifests].sort((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1));
}
