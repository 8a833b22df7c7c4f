import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { Bench, measureInTurns, ROOT, Row } from './measure';

const BIN = join(ROOT, 'lib/cli/bin.js');
/** JSON is left out: it lists an edge for each pair, so its output alone grows a hundredfold. */
const FORMATS = ['text', 'mermaid', 'dot', 'html'];

/** Subnets, and as many SubnetGroups that each select them all. */
function write(scratch: string, objects: number): string {
  const managed = (service: string, kind: string, name: string, forProvider: object): object => ({
    apiVersion: `${service}.aws.m.upbound.io/v1beta1`,
    kind,
    metadata: { name, namespace: 'network', labels: { tier: 'private' } },
    spec: { forProvider: { region: 'eu-west-1', ...forProvider } },
  });
  const manifests = Array.from({ length: objects / 2 }, (_, item) => [
    managed('ec2', 'Subnet', `subnet-${item}`, {}),
    managed('rds', 'SubnetGroup', `group-${item}`, { subnetIdSelector: { matchLabels: { tier: 'private' } } }),
  ]).flat();
  const file = join(scratch, `selectors-${objects}.yaml`);
  writeFileSync(file, manifests.map((manifest) => dump(manifest)).join('---\n'));
  return file;
}

export const bench: Bench = function* (scratch): Iterable<Row> {
  const files = [write(scratch, 4_000), write(scratch, 400)];
  for (const format of FORMATS) {
    const [ours, baseline] = measureInTurns(files.map((file) => [BIN, 'graph', file, '--format', format]));
    yield {
      name: `graph as ${format}, 2,000 selectors that each match 2,000 objects`,
      baselineName: '200 of each',
      ours,
      baseline,
      target: 'CPU at most 10x',
    };
  }
};
