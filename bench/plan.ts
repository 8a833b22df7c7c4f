import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { Bench, measureInTurns, ROOT, Row } from './measure';

const BIN = join(ROOT, 'lib/cli/bin.js');
const PARSE =
  'for (const file of process.argv.slice(1)) require("js-yaml").loadAll(require("node:fs").readFileSync(file, "utf8"))';
const TEAM_SIZE = 100;

/** A team's Namespace, credentials, config, network and buckets. An edited team retags everything and renames its buckets. */
function team(index: number, edited: boolean): object[] {
  const namespace = `team-${index}`;
  const wave = (number: number): object => ({ 'argocd.argoproj.io/sync-wave': String(number) });
  const managed = (group: string, kind: string, name: string, forProvider: object): object => ({
    apiVersion: `${group}.aws.m.upbound.io/v1beta1`,
    kind,
    metadata: { name, namespace, labels: { 'app.kubernetes.io/part-of': namespace, 'tier': name } },
    spec: {
      providerConfigRef: { kind: 'ProviderConfig', name: 'aws' },
      forProvider: {
        region: 'eu-west-1',
        ...forProvider,
        tags: { team: namespace, revision: edited ? 'second' : 'first' },
      },
    },
  });
  const times = (count: number, make: (n: number) => object): object[] =>
    Array.from({ length: count }, (_, n) => make(n));
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, annotations: wave(-3) } },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'aws', namespace, annotations: wave(-2) },
      stringData: { ini: '[default]' },
    },
    {
      apiVersion: 'aws.m.upbound.io/v1beta1',
      kind: 'ProviderConfig',
      metadata: { name: 'aws', namespace, annotations: wave(-1) },
      spec: { credentials: { source: 'Secret', secretRef: { name: 'aws', namespace, key: 'ini' } } },
    },
    ...times(8, (n) => managed('ec2', 'VPC', `vpc-${n}`, { cidrBlock: `10.${n}.0.0/16` })),
    ...times(40, (n) =>
      managed('ec2', 'Subnet', `subnet-${n}`, {
        cidrBlock: `10.${n % 8}.${n}.0/24`,
        vpcIdRef: { name: `vpc-${n % 8}` },
      }),
    ),
    ...times(24, (n) =>
      managed('ec2', 'SecurityGroup', `group-${n}`, { vpcIdSelector: { matchLabels: { tier: `vpc-${n % 8}` } } }),
    ),
    ...times(25, (n) => managed('s3', 'Bucket', `${namespace}-${edited ? 'store' : 'bucket'}-${n}`, {})),
  ];
}

function write(scratch: string, name: string, count: number, make: (index: number) => object[]): string {
  const file = join(scratch, `${name}-${count}.yaml`);
  const objects = Array.from({ length: count / TEAM_SIZE }, (_, index) => make(index)).flat();
  writeFileSync(file, objects.map((object) => dump(object)).join('---\n'));
  return file;
}

/** Of every twenty teams, one is edited, and one is torn down while another is set up. */
function revisions(scratch: string, count: number): string[] {
  return [
    write(scratch, 'before', count, (index) => team(index, false)),
    write(scratch, 'after', count, (index) => team(index % 20 === 1 ? index + count : index, index % 20 === 0)),
  ];
}

/** Buckets that all have one external name, before and after each is renamed. */
function renamedOwners(scratch: string, count: number): string[] {
  return ['old', 'new'].map((age) =>
    write(scratch, `owners-${age}`, count, (index) =>
      Array.from({ length: TEAM_SIZE }, (_, n) => ({
        apiVersion: 's3.aws.m.upbound.io/v1beta1',
        kind: 'Bucket',
        metadata: {
          name: `${age}-${index}-${n}`,
          namespace: 'team',
          annotations: { 'crossplane.io/external-name': 'same' },
        },
        spec: { forProvider: { region: 'eu-west-1' } },
      })),
    ),
  );
}

export const bench: Bench = function* (scratch): Iterable<Row> {
  const large = revisions(scratch, 10_000);
  const allEdited = write(scratch, 'edited', 10_000, (index) => team(index, true));
  const commands = [
    [BIN, 'plan', ...large],
    [BIN, 'plan', large[0], allEdited],
    ['-e', PARSE, ...large],
  ];
  const [ours, allChanged, baseline] = measureInTurns(commands, { exitCodes: [0, 1], runs: 7 });
  yield {
    name: 'plan, 10,000 objects, a tenth changed',
    baselineName: 'parsing both revisions',
    ours,
    baseline,
    target: 'CPU at most 3x',
  };
  yield {
    name: 'plan, 10,000 objects, all changed',
    baselineName: 'parsing both revisions',
    ours: allChanged,
    baseline,
    target: 'CPU at most 3x',
  };
  const [tenfold, once] = measureInTurns(
    [revisions(scratch, 100_000), large].map((files) => [BIN, 'plan', ...files]),
    { exitCodes: [1] },
  );
  yield {
    name: 'plan, 100,000 objects, a tenth changed',
    baselineName: 'planning 10,000',
    ours: tenfold,
    baseline: once,
    target: 'CPU at most 10x',
  };
  const [many, few] = measureInTurns(
    [4000, 400].map((count) => [BIN, 'plan', ...renamedOwners(scratch, count)]),
    { exitCodes: [1] },
  );
  yield {
    name: 'plan, 4,000 owners of one name, all renamed',
    baselineName: '400 of them',
    ours: many,
    baseline: few,
    target: 'CPU at most 10x',
  };
};
