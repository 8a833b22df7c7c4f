// Small repositories, and the command line's answers about them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { folderWith, runCli } from '../cli/run-cli';
import { bucket, object } from '../fixtures';

export const URL = 'https://git.example.org/acme/infra.git';
const FINALIZER = 'resources-finalizer.argocd.argoproj.io/background';
export const ORPHAN = { deletionPolicy: 'Orphan' };
/** Breaks `orphan-overridden`, so that an error shows whether it was judged. */
export const faulty = (name) => bucket(name, { ...ORPHAN, managementPolicies: ['Observe', 'Create', 'Delete'] });
export const notes = (name = 'notes') => object('v1', 'ConfigMap', `default/${name}`);

export const yaml = (...manifests) =>
  manifests.map((manifest) => dump(manifest, { skipInvalid: true, noRefs: true })).join('---\n');

/** A file is a text, a manifest, a list of manifests, or `link(target)`. Undefined removes it. */
export const link = (target) => () => target;

export function write(folder, files) {
  for (const [name, content] of Object.entries<any>(files)) {
    const file = join(folder, name);
    rmSync(file, { recursive: true, force: true });
    if (content === undefined) {
      continue;
    }
    mkdirSync(dirname(file), { recursive: true });
    if (typeof content === 'function') {
      symlinkSync(content(), file);
    } else {
      writeFileSync(file, typeof content === 'string' ? content : yaml(...[content].flat()));
    }
  }
  return folder;
}

export const repository = (files) => write(folderWith({}), files);

export function gitIn(cwd) {
  const settings = [
    'user.name=test',
    'user.email=test@example.com',
    'commit.gpgsign=false',
    'protocol.file.allow=always',
  ];
  return (...args) =>
    execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    });
}

/** A git repository with these files in its one commit. */
export function committed(files, prepare = (_git, _cwd) => {}) {
  const cwd = repository(files);
  const git = gitIn(cwd);
  git('init', '--quiet');
  prepare(git, cwd);
  git('add', '--all');
  git('commit', '--quiet', '--message', 'first');
  return cwd;
}

export function application(name, source, { spec = {}, ...metadata }: any = {}) {
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd', finalizers: [FINALIZER], ...metadata },
    spec: {
      source: source && { repoURL: URL, ...(typeof source === 'string' ? { path: source } : source) },
      destination: { server: 'https://kubernetes.default.svc' },
      syncPolicy: { automated: { prune: true }, syncOptions: ['PrunePropagationPolicy=background'] },
      ...spec,
    },
  };
}

export function applicationSet(generators, name, source, spec = {}) {
  const { metadata, spec: template } = application(name, source);
  return object('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd/set', {
    spec: { generators, template: { metadata, spec: template }, ...spec },
  });
}

export const fluxKustomization = (name, path, spec = {}) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', `flux-system/${name}`, {
    spec: { path, prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
  });

export const helmRelease = (name, chart, spec = {}, sourceRef = { kind: 'GitRepository', name: 'flux-system' }) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', `flux-system/${name}`, {
    spec: { chart: { spec: { chart, sourceRef } }, ...spec },
  });

/** The commands, run with this PATH. */
export function commands(path?: string) {
  const folderOf = (files) => (typeof files === 'string' ? files : repository(files));
  async function report(cwd, ...args) {
    const { status, stdout, stderr } = await runCli([...args, '--format', 'json'], { cwd, path });
    if (status === 2) {
      throw new Error(stderr);
    }
    const json = JSON.parse(stdout);
    const findings = json.findings.filter(({ severity }) => severity !== 'note');
    return {
      ...json,
      status,
      findings,
      notes: json.findings.filter(({ severity }) => severity === 'note'),
      rules: findings.map(({ severity, rule }) => `${severity} ${rule}`),
      notSeen: json.unseen.map(({ what }) => what),
      actions: json.changes?.map(({ action, object: { name } }) => `${action} ${name}`),
    };
  }
  return {
    check: (files, ...args) => report(folderOf(files), 'check', ...(args.length ? args : ['.'])),
    /** Plans from `files` to those files with `edits`, as two folders. */
    plan(files, edits, ...args) {
      const cwd = folderWith({});
      write(join(cwd, 'old'), files);
      write(write(join(cwd, 'new'), files), edits);
      return report(cwd, 'plan', 'old', 'new', ...args);
    },
    /** Plans from the last commit to the work tree with `edits`. */
    planGit: (cwd, edits, where = '.') => report(write(cwd, edits), 'plan', '--strict', '--git', 'HEAD', where),
    async render(files, ...args) {
      const paths = args.length ? args : ['.'];
      const { stdout, stderr } = await runCli(['render', ...paths, '--format', 'json'], { cwd: folderOf(files), path });
      if (!stdout) {
        throw new Error(stderr);
      }
      return JSON.parse(stdout);
    },
    /** Each bucket as `name < unit`, and `@ cluster` unless that is the default one. */
    async buckets(files, ...args) {
      const { stdout } = await runCli(['render', ...(args.length ? args : ['.'])], { cwd: folderOf(files), path });
      return Array.from(stdout.matchAll(/^# .*, unit (.*?)(?:, cluster (.*))?\n((?:(?!---\n).*\n)*)/gm))
        .filter(([, , , text]) => /^kind: Bucket$/m.test(text))
        .map(
          ([, unit, cluster, text]) =>
            `${/^ {2}name: (.*)/m.exec(text)![1]} < ${unit}${cluster ? ` @ ${cluster}` : ''}`,
        )
        .sort();
    },
  };
}
