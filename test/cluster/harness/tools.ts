import { execFileSync } from 'child_process';
import { createHash } from 'crypto';
import * as fs from 'fs';
import * as os from 'os';
import * as path from 'path';
import { globSync } from 'tinyglobby';

export const KUBERNETES_VERSION = '1.34.3';
const CONTROL_PLANE_PACKAGES = [
  `kubernetes-server=${KUBERNETES_VERSION}`,
  `kubernetes-client=${KUBERNETES_VERSION}`,
  'etcd=3.4.16',
];

/** The crossplane-runtime releases that the provider is built on, with the module file of each. */
const MODULE_FILES = { 'v2.4.3': 'runtime-v2.4.3.mod', 'v2.5.0': 'go.mod' };
export type Runtime = keyof typeof MODULE_FILES;
export const RUNTIMES = Object.keys(MODULE_FILES) as Runtime[];

const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'cdk8s-crossplane');

function runTool(program: string, args: string[], advice: string, options = {}) {
  try {
    return execFileSync(program, args, { stdio: ['ignore', 'pipe', 'pipe'], encoding: 'utf8', ...options });
  } catch (error: any) {
    throw new Error(error.code === 'ENOENT' ? `the cluster tests need ${program}: ${advice}` : error.message);
  }
}

/** A program from the folder that CLUSTER_TEST_BIN names, else from these pinned conda-forge packages. */
export function condaProgram(program: string, packages: string[]): string {
  const given = process.env.CLUSTER_TEST_BIN;
  if (given) {
    const file = path.resolve(given, program);
    if (!fs.existsSync(file)) {
      throw new Error(`CLUSTER_TEST_BIN is ${given}, which holds no ${program}: add it, or unset the variable`);
    }
    return file;
  }
  const prefix = path.join(CACHE, packages.join('_').replace(/=/g, '-'));
  const installed = path.join(prefix, '.installed');
  if (!fs.existsSync(installed)) {
    fs.rmSync(prefix, { recursive: true, force: true });
    runTool(
      'micromamba',
      [
        'create',
        '--quiet',
        '--yes',
        '--prefix',
        prefix,
        '--override-channels',
        '--channel',
        'conda-forge',
        ...packages,
      ],
      `install it, or set CLUSTER_TEST_BIN to a folder that holds ${program}`,
    );
    fs.writeFileSync(installed, '');
  }
  return path.join(prefix, 'bin', program);
}

export function controlPlaneProgram(
  program: 'etcd' | 'kube-apiserver' | 'kube-controller-manager' | 'kubectl',
): string {
  return condaProgram(program, CONTROL_PLANE_PACKAGES);
}

function runGo(moduleFolder: string, ...args: string[]): string {
  // A module that asks for a newer Go gets it from the module proxy.
  const env = { ...process.env, CGO_ENABLED: '0', GOTOOLCHAIN: 'auto' };
  return runTool('go', args, 'install Go 1.26 or later', { cwd: moduleFolder, env });
}

/** Builds a Go module into the cache, unless its files and these arguments were built before. */
export function goProgram(moduleFolder: string, buildArgs: string[] = ['.']): string {
  const hash = createHash('sha256').update(JSON.stringify(buildArgs));
  for (const file of globSync('**/*.{go,mod,sum}', { cwd: moduleFolder }).sort()) {
    hash.update(file).update(fs.readFileSync(path.join(moduleFolder, file)));
  }
  const program = path.join(CACHE, `${path.basename(moduleFolder)}-${hash.digest('hex').slice(0, 16)}`);
  if (!fs.existsSync(program)) {
    const partial = `${program}.${process.pid}`;
    runGo(moduleFolder, 'build', '-ldflags=-s -w', '-o', partial, ...buildArgs);
    fs.renameSync(partial, program);
  }
  return program;
}

export function providerProgram(runtime: Runtime): string {
  return goProgram(path.join(__dirname, '../provider'), [`-modfile=${MODULE_FILES[runtime]}`, '.']);
}

/** The folders of test/cluster/programs, each with the module that it is there for. */
const UPSTREAM_MODULES = {
  'crossplane': 'github.com/crossplane/crossplane/v2',
  'kubeconform': 'github.com/yannh/kubeconform',
  'provider-kubernetes': 'github.com/crossplane-contrib/provider-kubernetes',
};
type Upstream = keyof typeof UPSTREAM_MODULES;

const moduleOf = (upstream: Upstream) => path.join(__dirname, '../programs', upstream);

/** The source of the pinned release, which holds its CRDs. */
export function upstreamFolder(upstream: Upstream): string {
  return JSON.parse(runGo(moduleOf(upstream), 'mod', 'download', '-json', UPSTREAM_MODULES[upstream])).Dir;
}

export function crossplaneProgram(): string {
  return goProgram(moduleOf('crossplane'), [`${UPSTREAM_MODULES.crossplane}/cmd/crossplane`]);
}

export function patchAndTransformProgram(): string {
  return goProgram(moduleOf('crossplane'), ['github.com/crossplane-contrib/function-patch-and-transform']);
}

export function goTemplatesProgram(): string {
  return goProgram(path.join(__dirname, '../go-templates'));
}

export function providerKubernetesProgram(): string {
  return goProgram(moduleOf('provider-kubernetes'), [`${UPSTREAM_MODULES['provider-kubernetes']}/cmd/provider`]);
}

/** What the benchmark compares `check` with. */
export function kubeconformProgram(): string {
  return goProgram(moduleOf('kubeconform'), [`${UPSTREAM_MODULES.kubeconform}/cmd/kubeconform`]);
}
