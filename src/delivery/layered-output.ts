import { App, Chart, YamlOutputType } from 'cdk8s';
import { layerHeading } from '../input/synthesized/output-record';
import { groupBy } from '../model/collections/multimap';
import { LAYER_ANNOTATION } from '../model/keys';
import { Manifest, textOf, valueAt } from '../model/manifest';
import { onBypass } from '../synth/cdk8s-compat/app-methods';
import { manifestsOf } from '../synth/cdk8s-compat/file-layout';
import { listItemsOf } from '../synth/list-items';
import { oneLineError } from '../synth/mistake';
import { FormatChanges, OutputFile } from '../synth/output/writer';
import { Synthesis } from '../synth/synthesis';

/** Where the layers go. Files are relative to the output folder and have no extension. */
export interface Layout {
  /** Layers that are written even when they are empty. */
  readonly always: readonly string[];
  /** The layer of a manifest that a chart's own `toJson` added. */
  readonly fallback: string;
  /** The comment at the top of each file. `layerNamedIn` recognizes a layer's file by the start of that comment. */
  readonly advice: string;
  fileOf(layer: string): string;
}

/** Makes `app.synth()` write layers instead of charts. */
export function writeByLayer(app: App, caller: string, layout: Layout): FormatChanges {
  if (app.yamlOutputType !== YamlOutputType.FILE_PER_CHART) {
    throw oneLineError(
      `${caller} writes a file per layer, so the app's yamlOutputType would be ignored: leave it unset`,
    );
  }
  Synthesis.of(app);
  onBypass(app, () => {
    throw oneLineError(
      `${caller} could not split the output by layer, so it is not safe to deliver: ` +
        'if the app overrides synth(), call the inherited one',
    );
  });
  return {
    filesOf: (charts) => layersOf(charts, layout),
    synthYamlWarning:
      `synthYaml() joins the layers of ${caller} into one stream, which loses their order: ` +
      'deliver the files that synth() writes',
  };
}

function layersOf(charts: readonly Chart[], layout: Layout): OutputFile[] {
  const manifests = manifestsOf(charts)
    .flatMap((manifest) => listItemsOf(manifest) ?? [manifest])
    .filter((manifest): manifest is Manifest => Boolean(manifest));
  const layers = groupBy(
    manifests,
    (manifest) => textOf(valueAt(manifest, 'metadata', 'annotations', LAYER_ANNOTATION)) ?? layout.fallback,
  );
  return [...new Set([...layout.always, ...layers.keys()])].map((layer) => ({
    stem: layout.fileOf(layer),
    heading: layerHeading(layer, layout.advice),
    manifests: layers.get(layer) ?? [],
  }));
}
