import { Discovery } from './discover';
import { UnitSource } from './unit-source';
import { BASELINE_FORMAT } from '../../check/baseline';
import { SourceDocument } from '../../model/manifest';
import { Unseen } from '../../model/unseen';
import { declaresUnits } from '../engines/declaration';

const CROSSPLANE_TEXT = /crossplane\.io\/|upbound\.io\/|\bforProvider\b|\bcomposition(Ref|Selector)\b/;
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

/** The folders of Crossplane objects that are not judged: those that no unit reaches, and examples. */
export function unseenFolders(discovery: Discovery): Unseen[] {
  const { unreached, examples } = discovery;
  if (!unreached.length && !examples.length) {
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
  ];
}

/** Whether any object was judged, other than those that only say where to find more. */
export function hasSubstance(documents: readonly SourceDocument[]): boolean {
  const isPointer = ({ manifest }: SourceDocument): boolean =>
    declaresUnits(manifest) || /^(source\.toolkit\.fluxcd\.io|argoproj\.io)\//.test(manifest.apiVersion);
  return !documents.every(isPointer);
}
