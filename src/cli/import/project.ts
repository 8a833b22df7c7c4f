import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { mappingOf } from '../../catalog/schema';
import { accessing, CommandError } from '../../input/command-error';
import { decodeText } from '../../input/files';

/** Whether Node and TypeScript take the files in this folder for ES modules, as the nearest package.json decides. */
export function holdsEsModules(folder: string): boolean {
  const file = resolve(folder, 'package.json');
  if (!existsSync(file)) {
    const parent = dirname(resolve(folder));
    return parent !== resolve(folder) && holdsEsModules(parent);
  }
  const text = decodeText(accessing(file, () => readFileSync(file)));
  try {
    return mappingOf(JSON.parse(text)).type === 'module';
  } catch {
    throw new CommandError(
      `${file} is not valid JSON, so it is unknown which module system to generate for: repair it`,
    );
  }
}

/**
 * The files that an `import` statement would load instead of a group's folder. `cdk8s import` writes a file of that
 * name for each group.
 */
export function filesHidingGroups(folder: string, groups: Iterable<string>): string[] {
  return [...groups]
    .flatMap((group) => ['ts', 'js', 'd.ts'].map((extension) => join(folder, `${group}.${extension}`)))
    .filter((file) => existsSync(file));
}
