// Template code that reads and tests the fields of a composite's spec.
import type { Context } from './context';
import { allOf, goLiteral } from './literals';
import type { FieldNode } from '../api/field-node';
import type { Test } from '../condition';
import { implies } from '../implication';

export function fieldCode(field: FieldNode, at: Context): string {
  const { list, path } = field;
  if (field.api !== at.subject.entries.blueprint.api) {
    throw at.mistake(`uses ${path} of the API at ${field.api.node.path}`, "use a field of this Composition's API");
  }
  if (field.isStatus) {
    throw at.mistake(`reads ${path}, which this Composition writes`, 'use the value that you publish there');
  }
  if (at.place.isIdentity && !field.isImmutable && !field.isItemKey) {
    throw at.mistake(
      `depends on ${path}, which can be edited, but Crossplane never renames or moves a composed resource`,
      'make the field immutable, or leave the name to the library',
    );
  }
  if (list && !at.subject.loops.includes(list)) {
    throw at.mistake(`uses an item of ${list.path} outside a loop over it`, 'create the object inside forEach');
  }
  const names = field.lineage.slice((list?.item ?? field.lineage[0]).lineage.length).map(({ name }) => name);
  return [list ? itemVariable(list) : '$spec', ...names].join('.');
}

export function testCode(test: Test, at: Context): string {
  if ('tests' in test) {
    const parts = test.tests.map((each) => testCode(each, at));
    return parts.length === 1 && test.is !== 'not' ? parts[0] : `(${test.is} ${parts.join(' ')})`;
  }
  const field = fieldCode(test.field, at);
  if (test.is === 'present') {
    return isSet(field);
  }
  if (typeof test.value !== 'number') {
    return `(eq ${field} ${goLiteral(test.value)})`;
  }
  // A whole number arrives as an integer, which Go does not compare with a fraction.
  const mayBeAbsent = test.field.lineage.some(({ settings }) => settings.optional);
  return allOf([mayBeAbsent ? isSet(field) : undefined, `(${test.is} (float64 ${field}) (float64 ${test.value}))`])!;
}

/** Tests whether the composite has the field. Undefined if it is certain to have it at this place. */
export function presenceCode(field: FieldNode, at: Context): string | undefined {
  const loopedOver = at.subject.loops.map((list): Test => ({ is: 'present', field: list }));
  const isCertain = implies([...at.place.facts, ...loopedOver], { is: 'present', field });
  return isCertain ? undefined : isSet(fieldCode(field, at));
}

export function itemVariable(list: FieldNode): string {
  const names = list.lineage.slice(1).flatMap(({ name }) => name || []);
  return `$${names.join('_')}_item`;
}

function isSet(code: string): string {
  return `(not (kindIs "invalid" ${code}))`;
}
