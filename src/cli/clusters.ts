import { InputOptions } from './check/options';
import { loadCustomRules } from './check/rule-modules';
import { ClusterModel, ignoringSnapshot, liveByCluster, modelCluster } from './cluster-model';
import { Configuration, loadConfiguration } from './configuration/configuration';
import type { LiveInput } from './live';
import { withProgress } from './progress';
import { Terminal } from './terminal';
import { loadCatalog } from '../input/crds';
import { Delivered, readUnits } from '../input/units/read-units';
import { ModelOptions } from '../model/model';
import { identityOf, Unseen } from '../model/sources/unseen';
import { Rule } from '../rules/rule';

export type Reader = Pick<Terminal, 'stdin'> & Partial<Terminal>;

export interface Clusters {
  readonly configuration: Configuration;
  readonly customRules: readonly Rule[];
  readonly delivered: Delivered;
  readonly modelOptions: ModelOptions;
  readonly clusters: readonly (ClusterModel & { readonly name: string })[];
  /** What could not be read or rendered at any stage, without duplicates. */
  readonly unseen: readonly Unseen[];
}

/** Reads the configuration, what some paths deliver and its CRDs, and gives the graph of each cluster. */
export async function readClusters(
  paths: readonly string[],
  options: InputOptions,
  terminal: Reader,
  { isApplied }: Pick<LiveInput, 'isApplied'> = {},
): Promise<Clusters> {
  const customRules = await loadCustomRules(options.rules);
  const configuration = loadConfiguration(options.config, customRules);
  const { units, assumedGuards } = configuration;
  const ignores = ignoringSnapshot(configuration.ignores, options, paths);
  const delivered = await withProgress(terminal, (onProgress) =>
    readUnits(paths, { stdin: terminal.stdin, ignores, units, onProgress }, options.unit),
  );
  const catalog = await loadCatalog(options.crds, delivered.documents, terminal);
  const modelOptions = { catalog, assumedGuards, external: options.external };
  const lives = await liveByCluster(options, { ...delivered, paths, catalog, isApplied }, terminal);
  const clusters = delivered.clusters.map(({ name, revisions }) => ({
    name,
    ...modelCluster(revisions[0], { ...modelOptions, live: lives.get(name) }),
  }));
  const unseen = [...delivered.unseen, ...clusters.flatMap((cluster) => cluster.unseen)];
  const distinct = [...new Map(unseen.map((each) => [identityOf(each), each])).values()];
  return { configuration, customRules, delivered, modelOptions, clusters, unseen: distinct };
}
