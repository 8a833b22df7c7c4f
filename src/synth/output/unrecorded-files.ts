import { AppObjects } from './app-objects';
import { Contents } from './contents';
import { layerPathsOf, NewOutput, textIn } from './folder';
import { layerNamedIn } from '../../input/synthesized/output-record';
import { groupBy } from '../../model/collections/multimap';
import { PREFIX } from '../../model/keys';
import { APP_STEM, isChartStem, objectStemOf } from '../cdk8s-compat/file-layout';

/** Files that the new output does not overwrite. */
export interface Verdict {
  /** Their content shows that this app wrote them. */
  readonly outdated: string[];
  /** They look like this app's, but that cannot be shown. */
  readonly doubtful: string[];
}

interface Candidate {
  readonly path: string;
  readonly contents: Contents;
  /** Whether it has both the name and the content of a file of this app. */
  readonly isOfApp: boolean;
  /** Whether synth could have written it under this name for some app. */
  readonly isSynthesized: boolean;
  readonly isNamedForApp: boolean;
}

/**
 * Judges by their content the files that no record explains: those of an earlier release, of a folder whose record was
 * not kept, and the user's own. A name alone never makes a file ours.
 */
export function judgeUnrecorded(paths: readonly string[], output: NewOutput, objects: AppObjects): Verdict {
  const isLeft = (path: string): boolean => !output.texts.has(path);
  if (!paths.some(isLeft)) {
    return { outdated: [], doubtful: [] };
  }
  const charts = new Set(output.charts);
  const layers: string[] = [];
  const candidates: Candidate[] = [];
  for (const path of paths) {
    const text = textIn(output.outdir, path) ?? '';
    const stem = path.slice(0, path.length - output.extension.length);
    const layer = layerNamedIn(text);
    if (layer && [layer, `${layer}/${layer}`].includes(stem)) {
      layers.push(path);
    } else if (text.includes(PREFIX) || text.startsWith('apiVersion: ') || isChartStem(stem, charts)) {
      candidates.push(candidateOf(path, stem, new Contents(text), charts, objects));
    }
  }

  const ofApp = candidates.filter(({ isOfApp }) => isOfApp);
  const formerDeliveries = new Set(ofApp.map(({ contents }) => contents.delivery));
  formerDeliveries.delete(output.delivery);
  formerDeliveries.delete(undefined);
  const isOfFormerDelivery = ({ isSynthesized, contents }: Candidate): boolean =>
    isSynthesized && formerDeliveries.has(contents.delivery);
  // One synth writes no object twice, so a file that repeats one is somebody's copy.
  const keysOfApp = new Set(ofApp.flatMap(({ contents }) => contents.keys));
  const isReplaced = (candidate: Candidate): boolean =>
    isOfFormerDelivery(candidate) &&
    objects.includeAll(candidate.contents) &&
    !candidate.contents.keys.some((key) => keysOfApp.has(key));

  const left = candidates.filter(({ path }) => isLeft(path));
  const unexplained = left.filter((candidate) => !candidate.isOfApp && !isReplaced(candidate));
  // The engine's own configuration goes with the last file that needs it.
  const deliveriesInUse = new Set(
    unexplained.filter(({ contents }) => contents.keys.length).map(({ contents }) => contents.delivery),
  );
  const staying = new Set(
    unexplained.filter((each) => !isOfFormerDelivery(each) || deliveriesInUse.has(each.contents.delivery)),
  );

  const verdict = judgeLayers(layers.filter(isLeft), output, objects);
  for (const candidate of left) {
    const { path, contents, isNamedForApp } = candidate;
    if (!staying.has(candidate)) {
      verdict.outdated.push(path);
    } else if (contents.delivery || (isNamedForApp && !contents.isEmpty) || mayLackLabel(contents)) {
      verdict.doubtful.push(path);
    }
  }
  return verdict;
}

/** With `providerConfigLabel: false` and no Delivery, nothing tells our files from those of any other cdk8s app. */
function mayLackLabel(contents: Contents): boolean {
  return contents.managedKeys.length > 0 && contents.isAsCdk8sWrites;
}

/** Only one app in a folder can write the layers of each engine, so those of one engine stay or go together. */
function judgeLayers(paths: readonly string[], output: NewOutput, objects: AppObjects): Verdict {
  const engineOf = (path: string): string => (path.includes('/') ? 'flux' : 'kubectl');
  const written = new Set(layerPathsOf(output).map(engineOf));
  const verdict: Verdict = { outdated: [], doubtful: [] };
  for (const [engine, layers] of groupBy(paths, engineOf)) {
    const isOfApp =
      written.has(engine) || objects.succeed(layers.map((path) => new Contents(textIn(output.outdir, path) ?? '')));
    verdict[isOfApp ? 'outdated' : 'doubtful'].push(...layers);
  }
  return verdict;
}

function candidateOf(
  path: string,
  stem: string,
  contents: Contents,
  charts: ReadonlySet<string>,
  objects: AppObjects,
): Candidate {
  const [name, folder] = stem.split('/').reverse();
  const isNamedForObject = contents.firstObject !== undefined && name === objectStemOf(contents.firstObject);
  const hasNameOfCdk8s = isNamedForObject || (folder === undefined && /^[a-z0-9-]+$/.test(name));
  const isNamedForApp = hasNameOfCdk8s && isChartStem(folder ?? name, charts);
  const isSynthesized =
    hasNameOfCdk8s && (isNamedForApp || contents.delivery !== undefined) && contents.isAsCdk8sWrites;
  // These two names do not tell which chart the file is of.
  const isNamedForAnyApp = folder === undefined && (isNamedForObject || name === APP_STEM);
  const isOfApp =
    isSynthesized &&
    (isNamedForApp
      ? objects.succeed([contents]) || objects.includeAll(contents)
      : isNamedForAnyApp && objects.shareResourceWith(contents));
  return { path, contents, isOfApp, isSynthesized, isNamedForApp };
}
