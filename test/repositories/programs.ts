import { dirname } from 'node:path';
import { condaProgram } from '../cluster/harness/tools';

const PACKAGES = ['kustomize=5.8.1', 'kubernetes-helm=4.2.0'];

/** The folder with `kustomize` and `helm`, which are installed from conda-forge on first use. */
export function programsFolder(): string {
  condaProgram('helm', PACKAGES);
  return dirname(condaProgram('kustomize', PACKAGES));
}
