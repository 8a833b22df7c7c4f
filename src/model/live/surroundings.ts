import { Model } from '../model';
import { ModelObject } from '../model-object';

/** The input, with only those outsiders that use it, directly or not, and those that it needs. */
export function withoutBystanders(model: Model): Model {
  const users = new Set(model.objects.filter((object) => !object.isOutsider));
  const needed = new Set(users);
  for (const object of users) {
    model.neededBy(object).forEach(({ from }) => users.add(from));
    model.usagesOf(object).forEach((usage) => users.add(usage.object));
  }
  for (const object of needed) {
    model.needs(object).forEach(({ to }) => needed.add(to));
  }
  const isKept = (object: ModelObject): boolean => users.has(object) || needed.has(object);
  const repeats = [...model.index.repeats.values()].flat();
  return new Model([...model.objects.filter(isKept), ...repeats], { ...model.options, catalog: model.catalog });
}
