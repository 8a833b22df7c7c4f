import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { APPS, pacmak, peerFolder } from './bindings';
import { behavesLikeTypeScript } from './same-as-typescript';
import { attempt, INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

const project = scratchFolder();

/** Puts a package's bindings where the app's go.mod looks for them. */
function generate(packageFolder: string) {
  cpSync(pacmak('go', packageFolder, '--code-only'), join(project, 'modules'), { recursive: true });
}

beforeAll(() => {
  run('go', ['version'], project);
  cpSync(join(APPS, 'go'), project, { recursive: true });
  [peerFolder('cdk8s'), peerFolder('cdk8s-plus-28'), ROOT].forEach(generate);
  // With -trimpath, Go's build cache serves every scratch folder.
  run('go', ['build', '-mod=mod', '-trimpath', '-o', 'app', '.'], project, { CGO_ENABLED: '0' });
}, INSTALL_TIMEOUT);

behavesLikeTypeScript((args) => attempt(join(project, 'app'), args, project));
