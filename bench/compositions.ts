import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { Bench, measureInTurns, ROOT, Row } from './measure';

const BIN = join(ROOT, 'lib/cli/bin.js');
const COMPOSITES = 1000;
const TEXT = { type: 'string' };

interface Values {
  readonly region: string;
  readonly team: string;
  readonly revision: string;
}

/** A network and its buckets: ten resources, by the names of their entries. The edit changes a tag on all of them. */
function resources({ region, team, revision }: Values): [string, { spec: object }][] {
  const managed = (group: string, kind: string, forProvider: object): { spec: object } =>
    ({
      apiVersion: `${group}.aws.m.upbound.io/v1beta1`,
      kind,
      spec: { forProvider: { region, ...forProvider, tags: { team, revision } } },
    }) as { spec: object };
  const inVpc = { vpcIdSelector: { matchControllerRef: true } };
  const times = (count: number, name: string, make: (n: number) => { spec: object }): [string, { spec: object }][] =>
    Array.from({ length: count }, (_, n) => [`${name}-${n}`, make(n)]);
  return [
    ...times(1, 'vpc', () => managed('ec2', 'VPC', { cidrBlock: '10.0.0.0/16' })),
    ...times(4, 'subnet', (n) => managed('ec2', 'Subnet', { cidrBlock: `10.0.${n}.0/24`, ...inVpc })),
    ...times(2, 'group', () => managed('ec2', 'SecurityGroup', inVpc)),
    ...times(3, 'bucket', () => managed('s3', 'Bucket', {})),
  ];
}

const XRD = {
  apiVersion: 'apiextensions.crossplane.io/v2',
  kind: 'CompositeResourceDefinition',
  metadata: { name: 'networks.example.org' },
  spec: {
    group: 'example.org',
    names: { kind: 'Network', plural: 'networks' },
    versions: [
      {
        name: 'v1',
        served: true,
        referenceable: true,
        schema: {
          openAPIV3Schema: {
            type: 'object',
            properties: {
              spec: { type: 'object', properties: { region: { ...TEXT, default: 'eu-west-1' }, team: TEXT } },
              status: { type: 'object', properties: { vpcId: TEXT } },
            },
          },
        },
      },
    ],
  },
};

/** Every resource takes two values from the composite, and the VPC publishes its id. */
function patchSteps(revision: string): object[] {
  const patches = [
    { fromFieldPath: 'spec.region', toFieldPath: 'spec.forProvider.region' },
    { fromFieldPath: 'spec.team', toFieldPath: 'spec.forProvider.tags.team' },
  ];
  const publish = { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.vpcId' };
  const entries = resources({ region: '', team: '', revision }).map(([name, base], n) => ({
    name,
    base,
    patches: n ? patches : [...patches, publish],
  }));
  const input = { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources: entries };
  return [{ step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }];
}

/** Publishes the VPC's id, as the patches do. The template then has to run again once the resources exist. */
const PUBLISH_ID = `---
apiVersion: example.org/v1
kind: Network
status:
  vpcId: {{ dig "resources" "vpc-0" "resource" "status" "atProvider" "id" "" .observed | quote }}
`;

function templateSteps(revision: string, ending = ''): object[] {
  const documents = resources({ region: 'REGION', team: 'TEAM', revision }).map(([name, resource]) =>
    dump({
      ...resource,
      metadata: { annotations: { 'gotemplating.fn.crossplane.io/composition-resource-name': name } },
    }),
  );
  const body = documents
    .join('---\n')
    .replaceAll('REGION', '{{ $spec.region }}')
    .replaceAll('TEAM', '{{ $spec.team | quote }}');
  const inline = { template: `{{- $spec := .observed.composite.resource.spec }}\n${body}${ending}` };
  const input = { apiVersion: 'gotemplating.fn.crossplane.io/v1beta1', kind: 'GoTemplate', source: 'Inline', inline };
  return [
    { step: 'template', functionRef: { name: 'function-go-templating' }, input },
    { step: 'ready', functionRef: { name: 'function-auto-ready' } },
  ];
}

function forEachTeam(make: (team: string) => object[]): object[] {
  return Array.from({ length: COMPOSITES }, (_, n) => make(`team-${n}`)).flat();
}

function composed(pipeline: object[]): object[] {
  const composition = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'network' },
    spec: { compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Network' }, pipeline },
  };
  const composites = forEachTeam((team) => [
    { apiVersion: 'example.org/v1', kind: 'Network', metadata: { name: team, namespace: team }, spec: { team } },
  ]);
  return [XRD, composition, ...composites];
}

/** The same resources as one would write them, with a reference in place of the selector. */
function writtenOut(revision: string): object[] {
  return forEachTeam((team) =>
    resources({ region: 'eu-west-1', team, revision }).map(([name, resource]) => {
      const text = JSON.stringify(resource).replace(/"vpcIdSelector":\{[^}]*\}/, `"vpcIdRef":{"name":"${team}-vpc-0"}`);
      return { ...JSON.parse(text), metadata: { name: `${team}-${name}`, namespace: team } };
    }),
  );
}

export const bench: Bench = function* (scratch): Iterable<Row> {
  const planOf = (name: string, make: (revision: string) => object[]): string[] => [
    BIN,
    'plan',
    ...['first', 'second'].map((revision) => {
      const file = join(scratch, `${name}-${revision}.yaml`);
      writeFileSync(
        file,
        make(revision)
          .map((object) => dump(object, { noRefs: true }))
          .join('---\n'),
      );
      return file;
    }),
  ];
  const [baseline, patched, templated, observing] = measureInTurns(
    [
      planOf('written', writtenOut),
      planOf('patched', (revision) => composed(patchSteps(revision))),
      planOf('templated', (revision) => composed(templateSteps(revision))),
      planOf('observing', (revision) => composed(templateSteps(revision, PUBLISH_ID))),
    ],
    { runs: 5 },
  );
  const row = { baselineName: 'planning the 10,000 written out', baseline, target: 'CPU at most 2x' };
  yield { ...row, name: 'plan, one edit of patches, 1,000 composites', ours: patched };
  yield { ...row, name: 'plan, one edit of a template, 1,000 composites', ours: templated };
  yield { ...row, name: 'the same, if the template reads observed resources', ours: observing };
};
