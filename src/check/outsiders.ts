import { blameOf } from './composed-faults';
import { withInputFirst } from './violations';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { linesOf, Rule, Violation } from '../rules/rule';

const ownModels = new WeakMap<Model, Model>();

/** Runs a rule on a model that has objects from a snapshot, and gives only the faults that are the input's. */
export function* checkInput(rule: Rule, model: Model): Iterable<Violation> {
  for (const violation of rule.check(rule.seesOutsiders ? model : ownModelOf(model))) {
    const declared = violation.objects.filter((object) => object.declared);
    const blame = blameOf(violation);
    const isError = (violation.severity ?? rule.severity) === 'error';
    if (blame?.composition.isOutsider) {
      // The input cannot correct that Composition, but must know if its own composite is going to fail.
      if (isError && !blame.composite.delivered.isOutsider) {
        yield violation;
      }
    } else if (!rule.seesOutsiders) {
      if (!declared[0]?.isOutsider) {
        yield violation;
      }
    } else if (declared.some(({ isOutsider }) => !isOutsider)) {
      const mayBeRemoved = isError && !model.live?.knowsRemovals && declared.filter(isOwn).length < 2;
      yield withInputFirst(mayBeRemoved && declared.some(isRival) ? asWarning(violation) : violation);
    }
  }
}

function isOwn({ declared, isOutsider }: ModelObject): boolean {
  return declared && !isOutsider;
}

function isRival({ isOutsider, role }: ModelObject): boolean {
  return isOutsider && role !== 'usage';
}

/** `check` sees one revision, so an object that only the cluster has may be one that this revision has just dropped. */
function asWarning(violation: Violation): Violation {
  const fix = [...linesOf(violation.fix), 'if this change removes the other object, plan --live shows that'];
  return { ...violation, severity: 'warning', fix };
}

/** The input, with the outsiders that protect its objects and the composites that use its Compositions. */
function ownModelOf(model: Model): Model {
  let own = ownModels.get(model);
  if (!own) {
    const isKept = (object: ModelObject): boolean =>
      !object.isOutsider ||
      object.role === 'usage' ||
      object.group === 'admissionregistration.k8s.io' ||
      object.kind === 'ManagedResourceActivationPolicy' ||
      model.renderingOf(object)?.composition?.isOutsider === false;
    const objects = [...model.objects, ...[...model.index.repeats.values()].flat()];
    own = new Model(objects.filter(isKept), { ...model.options, catalog: model.catalog });
    ownModels.set(model, own);
  }
  return own;
}
