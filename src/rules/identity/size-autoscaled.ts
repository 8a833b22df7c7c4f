import { loreOf } from '../../catalog/lore/kind-lore';
import { rivalriesIn } from '../../model/identity/rivalries';
import { FieldPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { givenAt, isBlank, writtenAt } from '../../model/parameters/parameter-paths';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

export const sizeAutoscaled: Rule = {
  id: 'size-autoscaled',
  severity: 'warning',
  summary: 'A size that an autoscaler sets must not be in forProvider too, or the provider keeps setting it back.',
  *check(model) {
    for (const resource of model.resources) {
      const { object } = resource;
      const { autoscaled } = loreOf(object);
      if (!autoscaled || !resource.allows('Update') || resource.paused) {
        continue;
      }
      const [size] = writtenAt(object, autoscaled.size);
      if (size && givenAt(object, autoscaled.by).some(({ value }) => isOn(value))) {
        yield violation([object], autoscaled.size, size.path, `its ${autoscaled.by}`);
      }
    }
    for (const { rival, owner, others, field } of rivalriesIn(model)) {
      if (rival.type === 'scaled' && field && owner.allows('Update')) {
        const scalers = others.map(({ object }) => object).sort((left, right) => (left.key < right.key ? -1 : 1));
        yield violation([owner.object, ...scalers], field.name, field.path, listed(scalers));
      }
    }
  },
};

function isOn(value: unknown): boolean {
  return value === true || (typeof value === 'object' && !isBlank(value));
}

function violation(objects: ModelObject[], size: string, field: FieldPath, scaler: string): Violation {
  return {
    objects,
    field,
    outcome: 'adopted',
    message: `${objects[0]} sets ${size}, which is also set by ${scaler}: whenever the autoscaler changes the size, the provider sets it back`,
    fix: `move ${size} to initProvider, and leave LateInitialize out of managementPolicies`,
  };
}
