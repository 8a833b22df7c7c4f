import { controlPlaneProgram, providerProgram, RUNTIMES } from './tools';
import { PROGRAMS } from '../delivery/programs';

/** Installs and builds once, before the test files race to. */
export default function setUp() {
  for (const program of ['etcd', 'kube-apiserver', 'kube-controller-manager'] as const) {
    controlPlaneProgram(program);
  }
  RUNTIMES.forEach(providerProgram);
  Object.values(PROGRAMS).forEach((install) => install());
}
