import { RECORD_TYPE } from '../../../src/input/snapshot/record';
import { yamlOf } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

export const READY = { conditions: [{ type: 'Ready', status: 'True' }] };

/** What `snapshot` prints for a cluster with these objects. `unlisted` are the kinds that it was forbidden to list. */
export function snapshot(objects: object[], unlisted: { group: string; kind: string }[] = []) {
  const record = {
    ...RECORD_TYPE,
    listed: {},
    leftOut: { '': ['ConfigMap'] },
    unlisted: unlisted.map((each) => ({ ...each, reason: 'forbidden' })),
    objects: objects.length,
  };
  return yamlOf(...objects, record);
}

/** What `kubectl get -o json` prints. */
export const kubectlGet = (items: object[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** An object as the cluster has it. */
export function inCluster(manifest, more: any = {}) {
  const { id, annotations, spec, forProvider, metadata, ...rest } = more;
  const all = { ...manifest.metadata.annotations, ...annotations, ...(id && { 'crossplane.io/external-name': id }) };
  const parameters = forProvider && { forProvider: { ...manifest.spec.forProvider, ...forProvider } };
  return {
    ...manifest,
    metadata: { ...manifest.metadata, uid: `uid-${manifest.metadata.name}`, annotations: all, ...metadata },
    ...(manifest.spec && { spec: { ...manifest.spec, ...spec, ...parameters } }),
    status: READY,
    ...rest,
  };
}

/** Runs a command on one revision, or on two, with a snapshot if one is given. */
export function runWith(command: string, revisions: object[][], live: string | undefined, ...flags: string[]) {
  const files = Object.fromEntries(revisions.map((objects, position) => [`${position}.yaml`, yamlOf(...objects)]));
  const cwd = folderWith({ ...files, 'live.yaml': live ?? '' });
  return runCli([command, ...Object.keys(files), ...(live ? ['--live', 'live.yaml'] : []), ...flags], { cwd });
}

export async function reportOf(revisions: object[][], live?: string, ...flags: string[]) {
  const command = revisions.length > 1 ? 'plan' : 'check';
  const { stdout, stderr } = await runWith(command, revisions, live, '--format', 'json', ...flags);
  return stdout ? JSON.parse(stdout) : Promise.reject(new Error(stderr));
}

/** The findings of `check` on one revision, or of `plan` on two, as `error config-removed`. */
export async function findingsOf(revisions: object[][], live?: string, ...flags: string[]): Promise<string[]> {
  return (await reportOf(revisions, live, ...flags)).findings.map(({ severity, rule }) => `${severity} ${rule}`);
}
