import { generationOf } from '../../catalog/groups';
import { formatPath, hasPlaceholder, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { isShadowed } from '../../model/parameters/parameters';
import { isSettled } from '../../model/parameters/resolved';
import { NearMisses } from '../near-misses';
import { Rule } from '../rule';

export const referenceNotFound: Rule = {
  id: 'reference-not-found',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'A reference names a resource that does not exist with the expected kind, API generation and namespace.',
  *check(model) {
    const nearMisses = new NearMisses(model);
    for (const resource of model.linkingResources) {
      const { object, references } = resource;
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
        if (isSettled(resource, reference) || model.live?.keptElsewhere(target)) {
          continue;
        }
        const isAbsent = model.live?.lacks(target);
        const near = nearMisses.of(target) ?? nearMisses.byExternalName(target) ?? otherKind(model, object, target);
        const subject =
          `${object} refers in ${formatPath(reference.path.slice(1))} to ${target} of ${target.group}, ` +
          `which is ${isAbsent ? 'neither in these manifests nor in the cluster' : 'not in these manifests'}`;
        const advice =
          near?.kind === target.kind && near.group === target.group
            ? `such as ${near}`
            : `or set ${reference.facts?.valueField ?? 'the value'} directly`;
        yield near && near !== object
          ? {
              objects: [object, near],
              field: reference.path,
              ...(isAbsent && { severity: 'error' }),
              outcome: 'wrong-target',
              message: `${subject}; it cannot resolve to ${near} of ${near.group}, so it waits forever`,
              fix: `name a ${generationOf(target.group)} ${target.kind}, ${advice}`,
            }
          : {
              objects: [object],
              field: reference.path,
              severity: isAbsent ? 'error' : 'note',
              outcome: 'stuck',
              message: `${subject}, so ${isAbsent ? 'it waits forever' : 'the reference was not checked'}`,
              fix: isAbsent ? `declare ${target}, ${advice}` : 'if it is kept elsewhere, add that path to the input',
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
