import { App, Chart } from 'cdk8s';
import { EarlierOutput } from './earlier-output';
import { exactTextIn } from './folder';
import { fingerprintOf, formatRecord, RECORD_FILE } from '../../input/synthesized/output-record';
import { replaceFiles } from '../../input/synthesized/replace-files';
import { Manifest } from '../../model/manifest';
import { yamlOf } from '../../model/yaml-text';
import { printable } from '../../report/escape';
import {
  chartLabelOf,
  constructMetadataOf,
  filesOfCharts,
  ManifestFile,
  manifestsOf,
} from '../cdk8s-compat/file-layout';

/** A file of manifests, and the comment that it starts with. */
export interface OutputFile extends ManifestFile {
  readonly heading?: string;
}

/** How a Delivery's output differs from what cdk8s would write. */
export interface FormatChanges {
  /** The ids of charts that the Delivery adds to every app, and which so do not tell one app from another. */
  readonly addedCharts?: readonly string[];
  /** Printed when the output is asked for as one text. */
  readonly synthYamlWarning?: string;
  /** Divides the manifests among files, instead of the app's `yamlOutputType`. */
  filesOf?(charts: readonly Chart[]): Iterable<OutputFile>;
  /** Gives the YAML of one document. */
  stringify?(manifest: Manifest | undefined): string;
}

export interface OutputFormat extends FormatChanges {
  /** The engine, or `none`. */
  readonly delivery: string;
}

export const PLAIN_FORMAT: OutputFormat = { delivery: 'none' };

/** Replaces the app's earlier output with its files as they are now. If anything fails, the folder stays as it was. */
export function writeOutput(app: App, format: OutputFormat): void {
  const { charts, outdir, outputFileExtension: extension } = app;
  const texts = new Map<string, string>();
  const outputFiles: Iterable<OutputFile> = format.filesOf?.(charts) ?? filesOfCharts(app, charts);
  for (const { stem, manifests, heading = '' } of outputFiles) {
    texts.set(stem + extension, heading + textOf(manifests, format));
  }
  const output = {
    delivery: format.delivery,
    charts: charts
      .filter(({ node }) => !format.addedCharts?.includes(node.path))
      .map(chartLabelOf)
      .sort(),
    files: [...texts.keys()].sort().map((path) => ({ path, ...fingerprintOf(texts.get(path) as string) })),
  };

  const earlier = new EarlierOutput({ ...output, outdir, extension, texts });
  const recorded = [...earlier.ofOtherApps, output].filter(({ files }) => files.length);
  const files = new Map([...texts, ...constructMetadataOf(app, charts), [RECORD_FILE, formatRecord(recorded)]]);
  const changed = [...files].filter(([path, text]) => exactTextIn(outdir, path) !== text);
  replaceFiles(outdir, new Map(changed), earlier.outdated);
  for (const warning of earlier.warnings) {
    console.warn(`cdk8s-crossplane: ${printable(warning)}`);
  }
}

/** The whole output as one text. */
export function outputText(app: App, format: OutputFormat): string {
  if (format.synthYamlWarning) {
    console.warn(`cdk8s-crossplane: ${format.synthYamlWarning}`);
  }
  return textOf(manifestsOf(app.charts), format);
}

function textOf(manifests: ManifestFile['manifests'], format: OutputFormat): string {
  return manifests.map((manifest) => format.stringify?.(manifest) ?? yamlOf(manifest)).join('---\n');
}
