import type { InputOptions } from './check/options';
import type { Reader } from './clusters';
import { HIDDEN } from './render/secrets';
import { redacted } from './snapshot/redactor';
import { Catalog } from '../catalog/catalog';
import { CommandError } from '../input/command-error';
import { readSnapshot, Snapshot } from '../input/snapshot/read-snapshot';
import { Cluster } from '../input/units/clusters';
import { Live } from '../model/live/live';
import { signOfOtherCluster } from '../model/live/other-cluster';
import { fieldsOf, listOf, Manifest, SourceDocument } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { ObjectIndex } from '../model/object-index';
import { describeGaps } from '../model/sources/coverage';
import { environmentIn, isPlain, mayNeverMeet } from '../model/sources/folders';
import { Unit } from '../model/sources/unit';
import { mapLeaves } from '../render/pipeline/values';
import { unknownValue } from '../render/unknown';
import { printable } from '../report/escape';
import { listed } from '../rules/wording';

/** What a snapshot is to be applied to. */
export interface LiveInput {
  readonly paths: readonly string[];
  /** With those that were not built, since they too show which clusters there are. */
  readonly units: readonly Unit[];
  readonly clusters: readonly Cluster[];
  readonly catalog: Catalog;
  /** Whether the cluster is known to have the input already. */
  readonly isApplied?: boolean;
}

const DAY_MILLIS = 24 * 60 * 60 * 1000;

/** Reads the snapshot that `--live` names, and gives what it says for each cluster that it is of, by name. */
export async function readLive(options: InputOptions, input: LiveInput, terminal: Reader): Promise<Map<string, Live>> {
  const { live: file, cluster: named, crds = [] } = options;
  if (!file) {
    throw new CommandError(`${named ? '--cluster goes with --live, which' : '--live'} needs the file of a snapshot`);
  }
  if (file === '-' && [...input.paths, ...crds].includes('-')) {
    throw new CommandError('standard input cannot be both the snapshot and the manifests');
  }
  const names = chooseClusters(input.units, named);
  const snapshot = await readSnapshot(file, terminal);
  const documents = withoutSecretValues(snapshot.documents);
  const lives = new Map<string, Live>();
  for (const { name, revisions } of input.clusters.filter((cluster) => names.includes(cluster.name))) {
    const live = new Live(documents, snapshot.coverage, revisions, input.catalog);
    const index = new ObjectIndex(revisions[0], input.catalog);
    refuseRepeats(index);
    if (!named) {
      refuseEnvironments(index, name);
    }
    // The earlier revision of a plan is what the cluster has.
    if (!named && (input.isApplied || live.knowsRemovals)) {
      refuseOtherCluster(live, index, file, name);
    }
    lives.set(name, live);
  }
  remarksOn(snapshot).forEach((remark) => terminal.err?.(`note: ${printable(remark)}\n`));
  return lives;
}

/** A snapshot is of one cluster, and nothing in it says which. So we never guess among several. */
function chooseClusters(units: readonly Unit[], named: readonly string[] | undefined): readonly string[] {
  const known = [...new Set(units.map(({ cluster }) => cluster))].sort();
  const unknown = named?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new CommandError(`the input has no cluster ${JSON.stringify(unknown)}; it has ${listed(known, 20)}`);
  }
  if (!named && known.length > 1) {
    throw new CommandError(
      `the input is for several clusters (${listed(known, 20)}), and a snapshot is of one: say which with --cluster NAME`,
    );
  }
  return named ?? known;
}

function refuseRepeats({ repeats }: ObjectIndex): void {
  for (const [first, later] of repeats) {
    const other = later.find((each) => mayNeverMeet(first, each));
    if (other && isCrossplanes(first)) {
      throw new CommandError(
        `${first} is in both ${first.origin.file} and ${other.origin.file}, which look like different environments, ` +
          'and a snapshot is of one: give the path of that environment',
      );
    }
  }
}

/** Plain files count as one cluster even when their folders are named after environments. */
function refuseEnvironments({ declared }: ObjectIndex, cluster: string): void {
  const plain = declared.filter((object) => isCrossplanes(object) && isPlain(object.origin.unit));
  const folderOf = ({ origin }: ModelObject): string => (origin.file ?? '').replace(/[^/\\]*$/, '');
  const byFolder = [...new Map(plain.map((object) => [folderOf(object), object])).values()];
  const environments = byFolder.flatMap((object) => (environmentIn(folderOf(object)) ? object : []));
  const other = environments.find((object) => mayNeverMeet(environments[0], object));
  if (other && environmentIn(folderOf(other)) !== environmentIn(folderOf(environments[0]))) {
    throw new CommandError(
      `${folderOf(environments[0])} and ${folderOf(other)} look like different environments, and a snapshot is of one: ` +
        `give the path of that environment, or pass --cluster ${cluster} if they share a cluster`,
    );
  }
}

function refuseOtherCluster(live: Live, { declared }: ObjectIndex, file: string, cluster: string): void {
  const sign = signOfOtherCluster(live, declared);
  if (sign) {
    throw new CommandError(
      `${file} seems to be of another cluster, or to be out of date: ${sign}; ` +
        `if it is the right one, pass --cluster ${cluster}`,
    );
  }
}

function isCrossplanes({ role }: ModelObject): boolean {
  return ['managed', 'config', 'composite', 'composition', 'provider'].includes(role);
}

/** What the snapshot hides becomes a value that is not known. */
function withoutSecretValues(documents: readonly SourceDocument[]): SourceDocument[] {
  const unknown = unknownValue('hidden');
  return redacted(documents).map(({ manifest, origin }) => ({
    manifest: mapLeaves(withoutHiddenSteps(manifest), (leaf) => (leaf === HIDDEN ? unknown : leaf)) as Manifest,
    origin,
  }));
}

/** A template that spells a Secret out is hidden as a whole. Its step then counts as one that we cannot run. */
function withoutHiddenSteps(manifest: Manifest): Manifest {
  const spec = fieldsOf(manifest.spec);
  const isHidden = (step: unknown): boolean => {
    const { inline, spec: program } = fieldsOf(fieldsOf(step).input);
    return JSON.stringify([inline, program]).includes(JSON.stringify(HIDDEN));
  };
  const pipeline = listOf(spec.pipeline).map((step) =>
    isHidden(step) ? { step: fieldsOf(step).step, functionRef: { name: 'whose input the snapshot hides' } } : step,
  );
  return pipeline.length ? { ...manifest, spec: { ...spec, pipeline } } : manifest;
}

function remarksOn({ coverage, takenAt }: Snapshot): string[] {
  const days = takenAt ? Math.floor((Date.now() - takenAt.getTime()) / DAY_MILLIS) : 0;
  return [
    ...describeGaps(coverage).map((gap) => `${gap}; so what it lacks may still exist`),
    ...(days > 0 ? [`the snapshot is more than ${days === 1 ? 'a day' : `${days} days`} old`] : []),
  ];
}
