import { Chart, YamlOutputType } from 'cdk8s';
import { groupBy } from '../../model/collections/multimap';
import { ModelObject } from '../../model/model-object';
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
 * A message for each file that cdk8s would write twice. cdk8s names a file by the object's kind and name alone, and
 * relies on the hash in its generated names to keep files apart. Our names have no hash, and an object that is missing
 * from the output gets pruned.
 */
export function sharedFiles(written: readonly Written[], outputType: YamlOutputType | undefined): string[] {
  const fileOf = ({ object }: Written): string => objectStemOf(object.manifest);
  const folderOf = ({ chart }: Written): string =>
    outputType === YamlOutputType.FILE_PER_RESOURCE ? '' : chart.node.path;
  return [...groupBy(written, (each) => `${folderOf(each)}/${fileOf(each)}`).values()]
    .filter((sharers) => sharers.some(({ object }) => object.key !== sharers[0].object.key))
    .map((sharers) => {
      const paths = sharers.map(({ object }) => object.origin.constructPath);
      return (
        `${listed(paths, 5)} would be written to one file, ${fileOf(sharers[0])}, ` +
        "so all but the last would be lost, and pruned: leave the app's yamlOutputType unset, " +
        'or put them in different charts and use FOLDER_PER_CHART_FILE_PER_RESOURCE'
      );
    });
}
