import { Chart, YamlOutputType } from 'cdk8s';
import { ModelObject } from '../../model/model-object';
import { groupBy } from '../../model/multimap';
import { listed } from '../../rules/wording';
import { objectStemOf } from '../cdk8s-compat/file-layout';

/** A rendered document, and the chart that writes it. */
export interface Written {
  readonly object: ModelObject;
  readonly chart: Chart;
}

export function writesFilePerObject(outputType: YamlOutputType | undefined): boolean {
  return (
    outputType === YamlOutputType.FILE_PER_RESOURCE || outputType === YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE
  );
}

/**
 * A message for each file that cdk8s would write twice. It names a file by kind and name alone, and counts on its hashed
 * names to keep them apart. Ours have no hash, and an object that drops out of the output is pruned.
 */
export function sharedFiles(written: readonly Written[], outputType: YamlOutputType | undefined): string[] {
  const fileOf = ({ object }: Written): string => objectStemOf(object.manifest);
  const folderOf = ({ chart }: Written): string =>
    outputType === YamlOutputType.FILE_PER_RESOURCE ? '' : chart.node.path;
  return [...groupBy(written, (each) => `${folderOf(each)}/${fileOf(each)}`).values()]
    .filter((sharers) => sharers.some(({ object }) => object.key !== sharers[0].object.key))
    .map(
      (sharers) =>
        `${listed(
          sharers.map(({ object }) => object.origin.constructPath),
          5,
        )} would be written to one file, ${fileOf(sharers[0])}, ` +
        "so all but the last would be lost, and pruned: leave the app's yamlOutputType unset, or put them in different charts and use " +
        'FOLDER_PER_CHART_FILE_PER_RESOURCE',
    );
}
