import { OUTPUT_FOLDER } from './project';
import { shellWord } from '../../rules/wording';

export interface ProjectSettings {
  readonly name: string;
  /** The packages that the code needs, with their ranges. */
  readonly dependencies: Readonly<Record<string, string>>;
  /** The arguments of the `import` that writes its classes again, if it has any. */
  readonly importArguments?: readonly string[];
  readonly hasSecrets: boolean;
}

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2022',
    module: 'Node16',
    types: ['node'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
  files: ['main.ts'],
};

/** The files that make a folder of TypeScript a project. */
export function projectFiles({
  name,
  dependencies,
  importArguments,
  hasSecrets,
}: ProjectSettings): Map<string, string> {
  const packageJson = {
    name,
    private: true,
    type: 'commonjs',
    scripts: {
      synth: 'tsc && tsx main.ts',
      import: importArguments && commandLine('cdk8s-crossplane', 'import', ...importArguments),
    },
    dependencies,
    devDependencies: { '@types/node': '^20', 'tsx': '^4', 'typescript': '~5.9' },
  };
  const ignored = hasSecrets
    ? `# It has secret values. Remove this line only if they may be in git.\n/${OUTPUT_FOLDER}\n`
    : '';
  return new Map([
    ['package.json', `${JSON.stringify(packageJson, undefined, 2)}\n`],
    ['tsconfig.json', `${JSON.stringify(TSCONFIG, undefined, 2)}\n`],
    ['cdk8s.yaml', 'language: typescript\napp: npx tsx main.ts\n'],
    ['.gitignore', `node_modules\n${ignored}`],
  ]);
}

/** It quotes only where it must, since the shell that npm uses on Windows knows no single quotes. */
export function commandLine(...words: readonly string[]): string {
  return words.map((word) => (/^[\w./:,-]+$/.test(word) ? word : shellWord(word))).join(' ');
}
