import { join } from 'node:path';
import { condaProgram, controlPlaneProgram, goProgram } from '../harness/tools';

const ENGINES = join(__dirname, '../engines');

export const PROGRAMS = {
  argoCd: () => goProgram(join(ENGINES, 'argo-cd')),
  flux: () => goProgram(join(ENGINES, 'flux')),
  kapp: () => goProgram(join(ENGINES, 'argo-cd'), ['carvel.dev/kapp/cmd/kapp']),
  helm: () => condaProgram('helm', ['kubernetes-helm=4.2.0']),
  kubectl: () => controlPlaneProgram('kubectl'),
};

export type EngineName = keyof typeof PROGRAMS;
