import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { againstKubeconform } from './kubeconform';
import { Bench, ROOT, Row, measureInTurns } from './measure';

const BIN = join(ROOT, 'lib/cli/bin.js');
const PARSE = 'require("js-yaml").loadAll(require("node:fs").readFileSync(process.argv[1], "utf8"))';
const TEAM_SIZE = 100;

/** A team's credentials, config, network, buckets and Usages, with references by name and by selector. */
function team(index: number): object[] {
  const namespace = `team-${index}`;
  const managed = (group: string, kind: string, name: string, forProvider: object): object => ({
    apiVersion: `${group}.aws.m.upbound.io/v1beta1`,
    kind,
    metadata: { name, namespace, labels: { 'app.kubernetes.io/part-of': namespace, 'tier': name } },
    spec: {
      providerConfigRef: { kind: 'ProviderConfig', name: 'aws' },
      forProvider: { region: 'eu-west-1', ...forProvider, tags: { team: namespace, name } },
    },
  });
  const usage = (name: string): object => ({
    apiVersion: 'protection.crossplane.io/v1beta1',
    kind: 'Usage',
    metadata: { name, namespace },
    spec: {
      reason: 'holds data',
      of: { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket', resourceRef: { name } },
    },
  });
  const times = (count: number, make: (n: number) => object): object[] =>
    Array.from({ length: count }, (_, n) => make(n));
  return [
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'aws', namespace }, stringData: { ini: '[default]' } },
    {
      apiVersion: 'aws.m.upbound.io/v1beta1',
      kind: 'ProviderConfig',
      metadata: { name: 'aws', namespace },
      spec: { credentials: { source: 'Secret', secretRef: { name: 'aws', namespace, key: 'ini' } } },
    },
    ...times(8, (n) => managed('ec2', 'VPC', `vpc-${n}`, { cidrBlock: `10.${n}.0.0/16` })),
    ...times(40, (n) =>
      managed('ec2', 'Subnet', `subnet-${n}`, {
        cidrBlock: `10.${n % 8}.${n}.0/24`,
        vpcIdRef: { name: `vpc-${n % 8}` },
      }),
    ),
    ...times(20, (n) =>
      managed('ec2', 'SecurityGroup', `group-${n}`, { vpcIdSelector: { matchLabels: { tier: `vpc-${n % 8}` } } }),
    ),
    ...times(20, (n) => managed('s3', 'Bucket', `${namespace}-bucket-${n}`, {})),
    ...times(10, (n) => usage(`${namespace}-bucket-${n}`)),
  ];
}

function writeManifests(scratch: string, count: number): string {
  const file = join(scratch, `${count}.yaml`);
  const objects = Array.from({ length: Math.ceil(count / TEAM_SIZE) }, (_, index) => team(index))
    .flat()
    .slice(0, count);
  writeFileSync(file, objects.map((object) => dump(object)).join('---\n'));
  return file;
}

export const bench: Bench = function* (scratch): Iterable<Row> {
  const [small, large, huge] = [12, 10_000, 100_000].map((count) => writeManifests(scratch, count));
  const [start, bareNode] = measureInTurns(
    [
      [BIN, 'check', small],
      ['-e', ''],
    ],
    { runs: 25 },
  );
  yield {
    name: 'check, 12 objects',
    baselineName: 'starting node',
    ours: start,
    baseline: bareNode,
    target: 'CPU at most 5x',
  };
  const [ours, parsing] = measureInTurns(
    [
      [BIN, 'check', large],
      ['-e', PARSE, large],
    ],
    { runs: 7 },
  );
  yield {
    name: 'check, 10,000 objects',
    baselineName: 'parsing them',
    ours,
    baseline: parsing,
    target: 'CPU at most 2.5x',
  };
  const [many, fewer] = measureInTurns([huge, large].map((file) => [BIN, 'check', file]));
  yield {
    name: 'check, 100,000 objects',
    baselineName: 'checking 10,000',
    ours: many,
    baseline: fewer,
    target: 'CPU at most 10x, under 1,500 MB',
  };
  if (process.env.CROSSPLANE_DATA) {
    yield againstKubeconform(large, process.env.CROSSPLANE_DATA, scratch);
    const crds = join(process.env.CROSSPLANE_DATA, 'crds/aws');
    const [withCrds, without] = measureInTurns(
      [
        [BIN, 'check', large, '--crds', crds],
        [BIN, 'check', large],
      ],
      { runs: 5 },
    );
    yield {
      name: 'check, 10,000 objects, all AWS CRDs',
      baselineName: 'the same without CRDs',
      ours: withCrds,
      baseline: without,
    };
  }
};
