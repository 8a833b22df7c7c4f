import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { App, Names, Yaml, YamlOutputType } from 'cdk8s';
import { globSync } from 'tinyglobby';
import { LAYER_ANNOTATION } from '../model/keys';
import { Manifest, textOf, valueAt } from '../model/manifest';
import { groupBy } from '../model/multimap';
import { listItemsOf } from '../synth/list-items';

/** Where the layers go. Files are relative to the output folder and have no extension. */
export interface Layout {
  /** Layers that are written even when they are empty. */
  readonly always: readonly string[];
  /** The layer of a manifest that a chart's own `toJson` added. */
  readonly fallback: string;
  /** Heads each file. */
  readonly advice: string;
  fileOf(layer: string): string;
  /** Whether an earlier synth may have left this file behind. */
  owns(file: string): boolean;
}

/**
 * Makes `app.synth()` write layers instead of charts. cdk8s has no hook for output. jsii looks a method up on the object's
 * class, so the app gets a class of its own: a method set on the instance would be missed from Python, Java and Go.
 */
export function writeByLayer(app: App, caller: string, layout: Layout): void {
  if (app.yamlOutputType !== YamlOutputType.FILE_PER_CHART) {
    throw new Error(`${caller} writes a file per layer, so the app's yamlOutputType would be ignored: leave it unset`);
  }
  class LayeredApp extends (app.constructor as typeof App) {
    public synth(): void {
      writeLayers(
        this,
        layout,
        renderInsteadOfWriting(this, caller, () => super.synth()),
      );
    }

    public synthYaml(): string {
      console.warn(
        `cdk8s-crossplane: synthYaml() joins the layers of ${caller} into one stream, which loses their order: deliver the files that synth() writes`,
      );
      return super.synthYaml();
    }
  }
  Object.setPrototypeOf(app, LayeredApp.prototype);
}

/**
 * `App.synth` reads its output type once it has validated, and writes nothing for an unknown one. Rendering at that moment,
 * rather than afterwards, saves judging the whole app again for every chart.
 */
function renderInsteadOfWriting(app: App, caller: string, synth: () => void): Manifest[] {
  let rendered: Manifest[][] | undefined;
  const original = Object.getOwnPropertyDescriptor(app, 'yamlOutputType') as PropertyDescriptor;
  Object.defineProperty(app, 'yamlOutputType', {
    configurable: true,
    get: () => {
      rendered = [];
      for (const chart of app.charts) {
        rendered.push(chart.toJson());
      }
      return undefined;
    },
  });
  try {
    synth();
  } finally {
    Object.defineProperty(app, 'yamlOutputType', original);
  }
  if (!rendered) {
    throw new Error(
      `${caller} could not split the output by layer, so it is not safe to deliver: if the app overrides synth(), call the inherited one`,
    );
  }
  return rendered
    .flat()
    .flatMap((manifest) => listItemsOf(manifest) ?? [manifest])
    .filter((manifest): manifest is Manifest => Boolean(manifest));
}

function writeLayers(app: App, layout: Layout, manifests: readonly Manifest[]): void {
  const layers = groupBy(
    manifests,
    (manifest) => textOf(valueAt(manifest, 'metadata', 'annotations', LAYER_ANNOTATION)) ?? layout.fallback,
  );
  const texts = [...new Set([...layout.always, ...layers.keys()])].map((layer) => ({
    file: join(app.outdir, layout.fileOf(layer) + app.outputFileExtension),
    text: `# Layer ${layer}. ${layout.advice}\n${(layers.get(layer) ?? []).map((manifest) => Yaml.stringify(manifest)).join('---\n')}`,
  }));
  removeEarlierOutput(app, layout);
  for (const { file, text } of texts) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** Layers that are now empty, and the charts' files from before the Delivery, would deliver objects twice or for ever. */
function removeEarlierOutput(app: App, layout: Layout): void {
  const charts = new Set(app.charts.map((chart) => Names.toDnsLabel(chart)));
  for (const file of globSync(['*', '*/*'], { cwd: app.outdir }).filter((name) =>
    name.endsWith(app.outputFileExtension),
  )) {
    const stem = file.slice(0, file.length - app.outputFileExtension.length);
    if (layout.owns(stem) || charts.has(stem) || charts.has(stem.replace(/^\d{4}-/, ''))) {
      rmSync(join(app.outdir, file));
    }
  }
}
