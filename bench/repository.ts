import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { Bench, COMMAND, measureScripts, Row } from './measure';
import { programsFolder } from '../test/repositories/programs';

const OVERLAYS = 100;
const BUCKETS = 25;
const BUILD_ALL = 'for overlay in overlays/*; do kustomize build "$overlay"; done';

function write(folder: string, name: string, ...documents: object[]): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), documents.map((document) => dump(document)).join('---\n'));
}

function writeOverlay(folder: string, index: number, tier: string): void {
  const patch = JSON.stringify([{ op: 'add', path: '/spec/forProvider/tags', value: { tier } }]);
  write(folder, `overlays/team-${index}/kustomization.yaml`, {
    resources: ['../../base'],
    namespace: `team-${index}`,
    namePrefix: `team-${index}-`,
    patches: [{ target: { kind: 'Bucket' }, patch }],
  });
}

/** Overlays of one base, each with a namespace, a prefix and a patch. With Applications, they all go to one cluster. */
function repository(folder: string, hasApplications: boolean): string {
  const buckets = Array.from({ length: BUCKETS }, (_, index) => ({
    apiVersion: 's3.aws.m.upbound.io/v1beta1',
    kind: 'Bucket',
    metadata: { name: `store-${index}` },
    spec: { forProvider: { region: 'eu-west-1' } },
  }));
  write(folder, 'base/buckets.yaml', ...buckets);
  write(folder, 'base/kustomization.yaml', { resources: ['buckets.yaml'] });
  for (let index = 0; index < OVERLAYS; index++) {
    writeOverlay(folder, index, 'small');
    if (hasApplications) {
      write(folder, `apps/team-${index}.yaml`, {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'Application',
        metadata: { name: `team-${index}`, namespace: 'argocd' },
        spec: {
          source: { repoURL: 'https://git.example.org/acme/infra.git', path: `overlays/team-${index}` },
          destination: { name: 'in-cluster' },
          syncPolicy: { automated: { prune: true }, syncOptions: ['PrunePropagationPolicy=background'] },
        },
      });
    }
  }
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'first']]) {
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'ignore' });
  }
  writeOverlay(folder, 7, 'large');
  return folder;
}

export const bench: Bench = function* (scratch): Iterable<Row> {
  for (const hasApplications of [false, true]) {
    const cwd = repository(join(scratch, String(hasApplications)), hasApplications);
    const [building, check, plan] = measureScripts(
      cwd,
      [BUILD_ALL, `${COMMAND} check .`, `${COMMAND} plan --git HEAD .`],
      { programs: programsFolder() },
    );
    const subject = `${OVERLAYS} overlays${hasApplications ? ' with Applications on one cluster' : ''}`;
    yield {
      name: `check, ${subject}`,
      baselineName: 'building them',
      ours: check,
      baseline: building,
      target: 'CPU at most 1.3x',
    };
    yield {
      name: `plan --git, ${subject}, one changed`,
      baselineName: 'building them twice',
      ours: plan,
      baseline: { cpuSeconds: 2 * building.cpuSeconds },
      target: 'CPU at most 0.2x',
    };
  }
};
