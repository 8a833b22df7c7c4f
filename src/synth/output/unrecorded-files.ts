import { Contents } from './contents';
import { NewOutput, textIn } from './folder';
import { layerNamedIn } from '../../input/synthesized/output-record';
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
 *
 * @param isInApp whether any of these objects is in the new output
 */
export function judgeUnrecorded(
  paths: readonly string[],
  output: NewOutput,
  isInApp: (keys: readonly string[]) => boolean,
): Verdict {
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
      candidates.push(candidateOf(path, stem, new Contents(text), charts, isInApp));
    }
  }

  // If the app has changed its Delivery, the files that still name the old one belong to charts that were removed.
  const ofApp = candidates.filter(({ isOfApp }) => isOfApp);
  const formerDeliveries = new Set(ofApp.map(({ contents }) => contents.delivery));
  formerDeliveries.delete(output.delivery);
  formerDeliveries.delete(undefined);
  // One synth writes no object twice, so a file that repeats one is somebody's copy.
  const keysOfApp = new Set(ofApp.flatMap(({ contents }) => contents.keys));
  const isOfLostChart = ({ isSynthesized, contents }: Candidate): boolean =>
    isSynthesized && formerDeliveries.has(contents.delivery) && !contents.keys.some((key) => keysOfApp.has(key));

  const verdict: Verdict = { outdated: layers.filter(isLeft), doubtful: [] };
  for (const candidate of candidates.filter(({ path }) => isLeft(path))) {
    const { path, contents, isOfApp, isNamedForApp } = candidate;
    if (isOfApp || isOfLostChart(candidate)) {
      verdict.outdated.push(path);
    } else if (contents.delivery || (isNamedForApp && !contents.isEmpty)) {
      verdict.doubtful.push(path);
    }
  }
  return verdict;
}

function candidateOf(
  path: string,
  stem: string,
  contents: Contents,
  charts: ReadonlySet<string>,
  isInApp: (keys: readonly string[]) => boolean,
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
      ? contents.delivery !== undefined || isInApp(contents.keys)
      : isNamedForAnyApp && isInApp(contents.managedKeys));
  return { path, contents, isOfApp, isSynthesized, isNamedForApp };
}
