import { FieldPath, valueAt } from '../../model/manifest';
import { Composition, ListedEntry, splitFieldPath, Step } from '../composition';

/** The line of a Composition's file that sets a field of a composed resource, or that comes closest to it. */
export function lineOfField(
  composition: Composition,
  step: Step | undefined,
  entry: string,
  path: FieldPath,
): number | undefined {
  const { origin } = composition.object;
  const listed = composition.entries.filter(({ name }) => name === entry);
  if (step && !step.listsResources && !listed.some((each) => patchOf(each, path))) {
    return lineInTemplate(composition, step, entry, path);
  }
  const field = fieldInEntries(listed, path) ?? step?.field;
  return field && origin.lineOf?.(field);
}

function fieldInEntries(listed: readonly ListedEntry[], path: FieldPath): FieldPath | undefined {
  const patch = listed
    .map((entry) => patchOf(entry, path))
    .filter(Boolean)
    .at(-1);
  const withBase = listed.filter(({ written }) => written.base).at(-1);
  return patch ?? (withBase && (path.length ? [...withBase.field, 'base', ...path] : withBase.field));
}

/** The last patch that writes the field. If the base lacks the field, one that writes below it counts too. */
function patchOf({ patches, written }: ListedEntry, path: FieldPath): FieldPath | undefined {
  const inBase = valueAt(written.base, ...path) !== undefined;
  const writes = (to: FieldPath): boolean =>
    (to.length <= path.length || !inBase) && to.every((step, depth) => depth >= path.length || step === path[depth]);
  const found = patches.filter(({ target, to }) => target === 'resource' && to && writes(splitFieldPath(to)));
  return path.length ? found.at(-1)?.field : undefined;
}

/** Templates are text, so this looks for the document that names the entry, and in it for each key of the path in turn. */
function lineInTemplate(
  { object: { origin } }: Composition,
  step: Step,
  entry: string,
  path: FieldPath,
): number | undefined {
  const inline = valueAt(step.input, 'inline', 'template');
  const start = origin.lineOf?.([...step.inputField, 'inline', 'template']);
  if (typeof inline !== 'string' || start === undefined) {
    return origin.lineOf?.(step.field);
  }
  const lines = inline.split('\n');
  const namesEntry = (line: string): boolean => /resource-?name/i.test(line) && line.split(/[\s"']+/).includes(entry);
  const named = lines.map(namesEntry).lastIndexOf(true);
  if (named < 0) {
    return start;
  }
  const isBorder = (line: string): boolean => line.trim() === '---';
  const first = lines.slice(0, named).map(isBorder).lastIndexOf(true) + 1;
  const length = lines.slice(first).findIndex(isBorder);
  const document = lines.slice(first, length < 0 ? undefined : first + length);
  let found: number | undefined;
  for (const key of path.filter((each) => typeof each === 'string')) {
    const next = document.findIndex((line, index) => index >= (found ?? 0) && line.includes(`${key}:`));
    found = next < 0 ? found : next;
  }
  // The text of a block scalar starts on the line after its key.
  return start + 1 + (found === undefined ? named : first + found);
}
