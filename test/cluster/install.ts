// Installs and builds every program while there is still a network, and before the test files race to.
import { PROGRAMS } from './delivery/programs';
import * as tools from './harness/tools';

tools.controlPlaneProgram('etcd');
tools.RUNTIMES.forEach(tools.providerProgram);
Object.values(PROGRAMS).forEach((install) => install());
tools.crossplaneProgram();
tools.patchAndTransformProgram();
tools.goTemplatesProgram();
tools.providerKubernetesProgram();
tools.upstreamFolder('crossplane');
tools.upstreamFolder('provider-kubernetes');
