import { generationOf } from '../../catalog/groups';
import { formatPath, hasPlaceholder, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { isShadowed } from '../../model/parameters/parameters';
import { NearMisses } from '../near-misses';
import { Rule } from '../rule';

export const referenceNotFound: Rule = {
  id: 'reference-not-found',
  severity: 'warning',
  summary: 'A reference names a resource that does not exist with the expected kind, API generation and namespace.',
  *check(model) {
    const nearMisses = new NearMisses(model);
    for (const { object, references } of model.linkingResources) {
      for (const reference of references) {
        const [target] = reference.targets;
        if (
          reference.form !== 'name' ||
          !target ||
          target.declared ||
          hasPlaceholder(target.key) ||
          isShadowed(reference)
        ) {
          continue;
        }
        if (valueAt(reference.body, 'policy', 'resolution') === 'Optional') {
          continue;
        }
        const near = nearMisses.of(target) ?? nearMisses.byExternalName(target) ?? otherKind(model, object, target);
        const subject =
          `${object} refers in ${formatPath(reference.path.slice(1))} to ${target} of ${target.group}, ` +
          'which is not in these manifests';
        const advice =
          near?.kind === target.kind && near.group === target.group
            ? `such as ${near}`
            : `or set ${reference.facts?.valueField ?? 'the value'} directly`;
        yield near && near !== object
          ? {
              objects: [object, near],
              field: reference.path,
              outcome: 'wrong-target',
              message: `${subject}; it cannot resolve to ${near} of ${near.group}, so it waits forever`,
              fix: `name a ${generationOf(target.group)} ${target.kind}, ${advice}`,
            }
          : {
              objects: [object],
              field: reference.path,
              severity: 'note',
              outcome: 'stuck',
              message: `${subject}, so the reference was not checked`,
              fix: 'if it is kept elsewhere, add that path to the input',
            };
      }
    }
  },
};

/** The only other resource with that name. If several have it, the name is a convention and proves nothing. */
function otherKind(model: Model, source: ModelObject, target: ModelObject): ModelObject | undefined {
  const namesakes = model.index
    .named(target.name, target.namespace)
    .slice(0, 50)
    .filter(({ role }) => role === 'managed');
  return namesakes.length === 1 && namesakes[0] !== source ? namesakes[0] : undefined;
}
