import { fieldsOf, formatPath, hasPlaceholder, listOf, scalarText } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { openSelectorsOf } from '../../model/parameters/resolved';
import { Rule } from '../rule';

export const selectorMatchesNothing: Rule = {
  id: 'selector-matches-nothing',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'A resource whose selector matches nothing waits forever.',
  seesOutsiders: true,
  *check(model) {
    for (const resource of model.linkingResources) {
      const { object } = resource;
      for (const { path, body, kind, targets, namespace, lacksController } of openSelectorsOf(resource)) {
        if (fieldsOf(body.policy).resolution === 'Optional') {
          continue;
        }
        const base = { objects: [object], field: path, outcome: 'stuck' } as const;
        const subject = (): string => `${object} has ${formatPath(path.slice(1))}`;
        if (lacksController) {
          if (listOf(object.metadata.ownerReferences).length) {
            continue;
          }
          yield {
            ...base,
            message:
              `${subject()} with matchControllerRef, but only composed resources have a controller, ` +
              'so it never matches',
            fix: 'remove matchControllerRef and select by label, or refer by name',
          };
        } else if (kind && !targets.length && !Object.values(fieldsOf(body.matchLabels)).some(hasPlaceholder)) {
          const others = model.index.selectFor(object, kind, namespace, { ...body, matchLabels: {} });
          const mayMatch = (other: ModelObject): boolean =>
            Object.entries(fieldsOf(body.matchLabels)).every(
              ([key, value]) => other.label(key) === scalarText(value) || hasPlaceholder(other.label(key)),
            );
          if (others.some(mayMatch)) {
            continue;
          }
          if (model.live?.showsAllOf(kind) && (namespace || !object.namespaced) && !object.composed?.incomplete) {
            const message = `${subject()}, which matches no ${kind.kind} here or in the cluster, so it waits forever`;
            yield { ...base, severity: 'error', message, fix: 'correct the labels, or refer by name' };
            continue;
          }
          // All that a composite makes is known, so a selector among those cannot match anything elsewhere.
          const amongSiblings = body.matchControllerRef === true && !object.composed?.incomplete;
          const consequence = others.length
            ? `not even ${others[0]}, so it may wait forever`
            : amongSiblings
              ? 'since its composite makes none'
              : 'so it was not checked';
          yield {
            ...base,
            severity: others.length || amongSiblings ? 'warning' : 'note',
            message: `${subject()}, which matches no ${kind.kind} here, ${consequence}`,
            fix:
              others.length || amongSiblings
                ? 'correct the labels, or refer by name'
                : 'if its target is kept elsewhere, add that path to the input',
          };
        }
      }
    }
  },
};
