import { ReferenceFacts } from '../../catalog/facts';
import { FieldPath, fieldsOf, formatPath, hasPlaceholder, isFields, textOf } from '../../model/manifest';
import { Rule } from '../rule';

export const invalidReference: Rule = {
  id: 'invalid-reference',
  severity: 'error',
  summary:
    'A reference is `{ name }` and a selector is `{ matchLabels }`; only namespaced resources may add a namespace.',
  *check(model) {
    for (const { object, links, forProvider } of model.resources) {
      // If the CRD is known, the schema rules report this with a better message.
      if (!object.facts?.references.length || model.catalog.servedVersions(object.group, object.kind)) {
        continue;
      }
      for (const { path, valueField } of object.facts.references) {
        const value = forProvider[valueField];
        if (
          typeof value !== 'object' ||
          path.includes('.') ||
          ![value].flat().some((entry) => textOf(fieldsOf(entry).name))
        ) {
          continue;
        }
        const message =
          `${object} has a reference in forProvider.${valueField}, which takes plain values, ` +
          'so the API server refuses it';
        yield {
          objects: [object],
          field: ['spec', 'forProvider', valueField],
          outcome: 'rejected',
          message,
          fix: `write ${path} in its place`,
        };
      }
      for (const { path, value, facts } of links) {
        const flaw = flawOf(path, value, facts, Boolean(object.namespaced));
        if (!flaw) {
          continue;
        }
        const message = `${object} has ${formatPath(path.slice(1))} ${flaw.why}`;
        yield { objects: [object], field: path, outcome: 'rejected', message, fix: flaw.fix };
      }
    }
  },
};

function flawOf(
  path: FieldPath,
  value: unknown,
  facts: ReferenceFacts,
  namespaced: boolean,
): { why: string; fix: string } | undefined {
  if (value === null || hasPlaceholder(value)) {
    return undefined;
  }
  const isSelector = path.at(-1) === facts.selectorField;
  const many = facts.many && !isSelector;
  const shape = isSelector ? '{ matchLabels: { ... } }' : many ? '[{ name: ... }]' : '{ name: ... }';
  const fix = `write ${path.at(-1)}: ${shape}`;
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  if (Array.isArray(value) !== many || !entries.every((entry) => isFields(entry) || hasPlaceholder(entry))) {
    return { why: 'in the wrong shape, so the API server refuses it', fix };
  }
  const allowed = [
    ...(isSelector ? ['matchLabels', 'matchControllerRef'] : ['name']),
    'policy',
    ...(namespaced ? ['namespace'] : []),
  ];
  const stray = entries
    .map((entry) => Object.keys(fieldsOf(entry)).find((key) => !allowed.includes(key)))
    .find(Boolean);
  if (stray) {
    const consequence = isSelector ? ', leaving a selector that matches more than was meant' : '';
    return {
      why: `with the unknown field ${JSON.stringify(stray)}, which the API server refuses or drops${consequence}`,
      fix,
    };
  }
  return !isSelector && entries.some((entry) => isFields(entry) && !textOf(entry.name))
    ? { why: 'without a name that is a string, so it refers to nothing', fix }
    : undefined;
}
