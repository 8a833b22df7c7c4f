// The files that `App.synth` writes. cdk8s keeps this private, so it is repeated here, and tests compare the two.
import { ApiObject, App, Chart, DependencyGraph, Names, YamlOutputType } from 'cdk8s';
import { Fields, Manifest, valueAt } from '../../model/manifest';
import { oneLineError } from '../mistake';

/** The name of the one file under `FILE_PER_APP`. */
export const APP_STEM = 'app';

const CDK8S_TO_JSON = Chart.prototype.toJson;

/** A file of manifests. */
export interface ManifestFile {
  /** The path below the output folder, with forward slashes and without the extension. */
  readonly stem: string;
  readonly manifests: readonly (Manifest | undefined)[];
}

/** Renders a chart at a time. If two files have one name, the later one counts. */
export function* filesOfCharts(app: App, charts: readonly Chart[]): Iterable<ManifestFile> {
  const stems = chartStemsOf(charts);
  const filePerObject = (folder: string, manifests: readonly (Manifest | undefined)[]): ManifestFile[] =>
    manifests
      .filter((manifest) => manifest !== undefined)
      .map((manifest) => ({ stem: folder + objectStemOf(manifest), manifests: [manifest] }));
  switch (app.yamlOutputType) {
    case YamlOutputType.FILE_PER_APP:
      if (charts.length) {
        yield { stem: APP_STEM, manifests: manifestsOf(charts) };
      }
      return;
    case YamlOutputType.FILE_PER_CHART:
      for (const [index, chart] of charts.entries()) {
        yield { stem: stems[index], manifests: render(chart, charts) };
      }
      return;
    case YamlOutputType.FILE_PER_RESOURCE:
      for (const chart of charts) {
        yield* filePerObject('', render(chart, charts));
      }
      return;
    case YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE:
      for (const [index, chart] of charts.entries()) {
        // Here cdk8s does not call the chart's own `toJson`, and names a file before any JSON patch is applied.
        for (const object of apiObjectsOf(chart)) {
          yield { stem: `${stems[index]}/${objectStemOf(object)}`, manifests: [object.toJson()] };
        }
      }
      return;
    default:
      throw oneLineError(
        `cdk8s-crossplane cannot write the yamlOutputType ${JSON.stringify(app.yamlOutputType)}: leave it unset, or ` +
          'use FILE_PER_APP, FILE_PER_CHART, FILE_PER_RESOURCE or FOLDER_PER_CHART_FILE_PER_RESOURCE of YamlOutputType',
      );
  }
}

/** The manifests of all the app's charts, in order. */
export function manifestsOf(charts: readonly Chart[]): (Manifest | undefined)[] {
  return charts.flatMap((chart) => render(chart, charts));
}

/**
 * cdk8s' `Chart.toJson` first validates the whole app and works out all its dependencies again, which makes a synth
 * quadratic. Once is enough to cover what validations and lazy values have added, so only the first chart does it.
 */
function render(chart: Chart, charts: readonly Chart[]): (Manifest | undefined)[] {
  return chart === charts[0] || chart.toJson !== CDK8S_TO_JSON
    ? Object.values(chart.toJson())
    : apiObjectsOf(chart).map((object) => object.toJson());
}

/** The name of a chart's file or folder, without its number. */
export function chartLabelOf(chart: Chart): string {
  return Names.toDnsLabel(chart);
}

/** Whether cdk8s could have given this name to the file or folder of one of these charts. */
export function isChartStem(stem: string, labels: ReadonlySet<string>): boolean {
  return labels.has(stem) || labels.has(stem.replace(/^\d{4,}-/, ''));
}

/** The name of an object's own file. */
export function objectStemOf(object: Fields | ApiObject): string {
  return `${object.kind}.${valueAt(object.metadata, 'name')}`.replace(/[^\w.-]/g, '');
}

/** Charts are numbered if any depends on another. cdk8s has by now turned every dependency between charts into one. */
function chartStemsOf(charts: readonly Chart[]): string[] {
  const isNumbered = charts.some((chart) =>
    chart.node.dependencies.some((other) => other !== chart && Chart.isChart(other)),
  );
  return charts.map((chart, index) => (isNumbered ? `${String(index).padStart(4, '0')}-` : '') + chartLabelOf(chart));
}

function apiObjectsOf(chart: Chart): ApiObject[] {
  return new DependencyGraph(chart.node)
    .topology()
    .filter((each): each is ApiObject => ApiObject.isApiObject(each) && Chart.of(each) === chart);
}

/** The file that the cdk8s command line asks for, to show construct paths in its validation reports. */
export function constructMetadataOf(app: App, charts: readonly Chart[]): [path: string, text: string][] {
  if (!(app as unknown as { recordConstructMetadata?: boolean }).recordConstructMetadata) {
    return [];
  }
  const resources = Object.fromEntries(
    charts.flatMap(apiObjectsOf).map((object) => [object.name, { path: object.node.path }]),
  );
  return [['construct-metadata.json', JSON.stringify({ version: '1.0.0', resources })]];
}
