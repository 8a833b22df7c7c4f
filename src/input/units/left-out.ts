import { join, relative } from 'node:path';
import { Discovery } from './discover';
import { UnitSource } from './unit-source';
import { unusedValues } from './unused-values';
import { BASELINE_FORMAT } from '../../check/baseline';
import { SourceDocument } from '../../model/manifest';
import { Unseen } from '../../model/sources/unseen';
import { declaresUnits } from '../engines/declaration';
import { CROSSPLANE_TEXT } from '../files';
import { fingerprintOfFiles } from '../recipes/recipe';

/** The kinds that decide what a composite makes. */
export const PLATFORM = /kind["']?: *["']?(Composition|CompositeResourceDefinition|Function|EnvironmentConfig)\b/;
const BASELINE_START = new RegExp(`^\\s*\\{\\s*"format": *"${BASELINE_FORMAT}"`);
const DEFINED_GROUP = /^ {2,4}group: *["']?([\w.-]+\.[\w-]+)/gm;

/** Tells the texts that seem to hold Crossplane objects, or composites of the kinds that the repository defines. */
export function crossplaneTest({ units, unreached }: Discovery): (text: string) => boolean {
  const texts = [...units, ...unreached].flatMap(({ recipe, repository }) =>
    recipe.files.map((file) => repository.textOf(file)),
  );
  const definitions = [...new Set(texts.filter((text) => text.includes('CompositeResourceDefinition')))];
  const groups = [
    ...new Set(definitions.flatMap((text) => Array.from(text.matchAll(DEFINED_GROUP), ([, group]) => group))),
  ];
  return (text) =>
    !BASELINE_START.test(text) && (CROSSPLANE_TEXT.test(text) || groups.some((group) => text.includes(`${group}/`)));
}

/**
 * What is not judged: the folders of Crossplane objects that no unit reaches, examples, and values that no unit uses.
 *
 * @param other the other revision of a plan
 */
export function unseenFolders(discovery: Discovery, other?: Discovery): Unseen[] {
  const { examples, units } = discovery;
  const unreached = discovery.unreached.filter((source) => !other || !isDeliveredAsItIs(source, other));
  const charts = units.filter(({ unit }) => unit.kind === 'chart');
  if (!unreached.length && !examples.length && !charts.length) {
    return [];
  }
  const isCrossplane = crossplaneTest(discovery);
  const describe = (source: UnitSource, reason: string): Unseen[] => {
    const what = `the folder ${source.unit.name}`;
    const remedy = 'if it is delivered, list it under units in the configuration, or name it on the command line';
    const change = `${what} has changed, and was not judged: ${reason}`;
    const file = source.repository.show(source.folder as string);
    return source.hasText(isCrossplane)
      ? [{ what, reason, remedy, change, file, fingerprint: source.fingerprint, removesNothing: true }]
      : [];
  };
  return [
    ...unreached.flatMap((source) => describe(source, 'nothing in this repository delivers it')),
    ...examples.flatMap((source) => describe(source, 'its name says that it holds examples or tests')),
    ...unusedValues(
      discovery,
      charts.filter((chart) => chart.hasText(isCrossplane)),
    ),
  ];
}

/** Whether a folder only gains or loses the Application that delivers it, which is no change to the folder. */
function isDeliveredAsItIs(
  { unit, recipe, repository }: UnitSource,
  { unreached, repository: other }: Discovery,
): boolean {
  const twins = recipe.files.map((file) => join(other.start, relative(repository.start, file)));
  return (
    !unreached.some((each) => each.unit.name === unit.name) &&
    twins.every((file) => other.isFile(file)) &&
    fingerprintOfFiles(other, twins) === fingerprintOfFiles(repository, recipe.files)
  );
}

/** Whether any object was judged, other than those that only say where to find more. */
export function hasSubstance(documents: readonly SourceDocument[]): boolean {
  const isPointer = ({ manifest }: SourceDocument): boolean =>
    declaresUnits(manifest) || /^(source\.toolkit\.fluxcd\.io|argoproj\.io)\//.test(manifest.apiVersion);
  return !documents.every(isPointer);
}
