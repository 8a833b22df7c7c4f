import { Fields, isFields } from '../../model/manifest';
import { sameValue } from '../../model/parameters/same-value';
import { Composition, textIn } from '../composition';

const TEMPLATE_ACTION = /\{\{(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?\}\}/g;
/** A status that is used as a whole, and not through a field that is named there and then. */
const WHOLE_STATUS = /\bstatus\b(?!"?\)?\.\w|" +"\w)/;

/** The composite, or all that a template is given, with no field of it named. */
const WHOLE_COMPOSITE =
  /\.composite(?:\.resource)?\b(?!\)?\.)|getCompositeResource|(?:Json|Yaml) +(?:\$|\$?\.(?:observed)?)(?![\w.])|(?:[\s{(]|\$)\.(?:observed)? *\|/;
/** It is given all that is observed, but its result comes from the composed resources. */
const DIG_IN_RESOURCES = /\bdig +"resources"(?: +(?:"[^"\\]*"|\$\w+))+ +\$?\.observed(?= *\|)/g;
const COMPOSITE_VARIABLE = /(\$\w+) *:?= *\$?\.observed\.composite\.resource\b(?!\.)/g;

/**
 * Gives a test of whether a pipeline may see a change of its composite's status. Most only write the status, and need
 * not run again for it. In doubt the answer is yes.
 */
export function statusChangeTest(composition: Composition, isOpaque: boolean): (was: Fields, is: Fields) => boolean {
  const text = composition.steps.map(({ input }) => readingTextOf(input)).join('\n');
  const readsAll = isOpaque || WHOLE_STATUS.test(text) || usesWholeComposite(text);
  const words = new Set(text.match(/\w+/g));
  const mayRead = (field: string): boolean => readsAll || words.has(field) || /\W/.test(field);
  return (was, is) =>
    Object.keys({ ...was, ...is }).some((field) => mayRead(field) && !sameValue(was[field], is[field]));
}

function usesWholeComposite(text: string): boolean {
  const variables = Array.from(text.matchAll(COMPOSITE_VARIABLE), ([, name]) => name);
  const uses = text.replace(COMPOSITE_VARIABLE, '');
  return (
    WHOLE_COMPOSITE.test(uses.replace(DIG_IN_RESOURCES, '')) ||
    (uses.match(/\$\w+\b(?!\.)/g) ?? []).some((name) => variables.includes(name))
  );
}

/** The parts of a step's input in which it can name a field to read. */
function readingTextOf(input: Fields): string {
  if (input.kind !== 'GoTemplate') {
    return withoutWrites(input);
  }
  const isPlain = input.source === 'Inline' && !input.delims;
  return isPlain ? (textIn(input).match(TEMPLATE_ACTION) ?? []).join('\n') : 'status';
}

function withoutWrites(value: unknown): string {
  const members = isFields(value)
    ? Object.keys(value).flatMap((key) => (key === 'base' || key === 'toFieldPath' ? [] : [value[key]]))
    : value;
  return Array.isArray(members) ? members.map(withoutWrites).join('\n') : textIn(value);
}
