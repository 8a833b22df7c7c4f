import { join, posix } from 'node:path';
import * as cdk8s from 'cdk8s';
import * as ts from 'typescript';
import * as library from '../../src';
import { readDefinition } from '../../src/catalog/definitions';
import { checkDefinition } from '../../src/codegen/check-definition';
import { generate } from '../../src/codegen/generate';

const ROOT = join(__dirname, '..', '..').replaceAll('\\', '/');
/** Exists only in memory. It is below the root so that the compiler finds node_modules. */
const FOLDER = `${ROOT}/generated/`;

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noImplicitOverride: true,
  isolatedModules: true,
  skipLibCheck: true,
  esModuleInterop: true,
  module: ts.ModuleKind.CommonJS,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2022.d.ts'],
  types: [],
  paths: { 'cdk8s-crossplane': [`${ROOT}/lib/index.d.ts`] },
};

/** Parsing the libraries' declarations is most of the cost of a small program, so it is done once. */
const libraryFiles = new Map<string, ts.SourceFile | undefined>();

/** Generated files, compiled and run in memory. */
export class GeneratedCode {
  public static of(manifests: unknown[], descriptions = true) {
    return new GeneratedCode(generate(manifests.flatMap(readDefinition).map(checkDefinition), { descriptions }).files);
  }

  /** The files that have been run. */
  public readonly modules = new Map<string, any>();
  private readonly sources: Map<string, string | Buffer>;

  public constructor(files: ReadonlyMap<string, Buffer>) {
    this.sources = new Map(files);
  }

  public get paths() {
    return [...this.sources.keys()];
  }

  public text(path: string) {
    return this.sources.get(path)!.toString();
  }

  public add(path: string, source: string) {
    this.sources.set(path, source);
    return path;
  }

  /** Type-checks the files and whatever they import, strictly. */
  public compile(paths: string[]) {
    const program = ts.createProgram(
      paths.map((path) => FOLDER + path),
      OPTIONS,
      this.host(),
    );
    const files = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(FOLDER));
    const errors = files
      .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
      .map((error) => ({
        file: error.file!.fileName.slice(FOLDER.length),
        line: error.file!.getLineAndCharacterOfPosition(error.start!).line,
        message: ts.flattenDiagnosticMessageText(error.messageText, '\n'),
      }));
    expect(program.getOptionsDiagnostics()).toEqual([]);
    return { errors, files: files.map(({ fileName }) => fileName.slice(FOLDER.length)).sort() };
  }

  /** Runs a module, named as an import would name it, and gives its exports. */
  public load(name: string): any {
    const path = [name, `${name}.ts`, posix.join(name, 'index.ts')].find((each) => this.sources.has(each));
    if (!path) {
      throw new Error(`no module ${name}`);
    }
    if (!this.modules.has(path)) {
      const exports = {};
      this.modules.set(path, exports);
      const { outputText } = ts.transpileModule(this.text(path), {
        compilerOptions: { ...OPTIONS, removeComments: false },
      });
      const packages: Record<string, unknown> = { 'cdk8s-crossplane': library, cdk8s };
      new Function('exports', 'require', outputText)(
        exports,
        (id: string) => packages[id] ?? this.load(posix.join(posix.dirname(path), id)),
      );
    }
    return this.modules.get(path);
  }

  private host(): ts.CompilerHost {
    const real = ts.createCompilerHost(OPTIONS);
    const own = (file: string) => (file.startsWith(FOLDER) ? file.slice(FOLDER.length) : undefined);
    return {
      ...real,
      directoryExists: undefined,
      fileExists: (file) => (own(file) === undefined ? real.fileExists(file) : this.sources.has(own(file)!)),
      getSourceFile: (file, language) => {
        if (own(file) !== undefined) {
          return ts.createSourceFile(file, this.text(own(file)!), language);
        }
        if (!libraryFiles.has(file)) {
          libraryFiles.set(file, real.getSourceFile(file, language));
        }
        return libraryFiles.get(file);
      },
    };
  }
}
