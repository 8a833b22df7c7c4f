import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../catalog/package-root';

function readPackage(): { version: string; peerDependencies: Record<string, string> } {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
}

export function packageVersion(): string {
  return readPackage().version;
}

/** The packages that an app installs beside this one, with their ranges. */
export function peerDependencies(): Record<string, string> {
  return readPackage().peerDependencies;
}
