import { groupBy } from '../../model/collections/multimap';
import { isXrd, readXrd } from '../../render/composite/definition';
import { Composition } from '../../render/composition';
import { Rule } from '../rule';
import { listed } from '../wording';

export const compositionWrongVersion: Rule = {
  id: 'composition-wrong-version',
  severity: 'error',
  summary: 'A composite can use only a Composition for the referenceable version of its XRD.',
  *check(model) {
    const byType = groupBy(
      model.withRole('composition').map(Composition.of),
      ({ type }) => `${type.group}/${type.kind}`,
    );
    const inUse = new Set(
      model.renderings.flatMap(({ composite, composition }) => (composite.origin.sample ? [] : [composition])),
    );
    for (const xrd of model.withRole('definition').filter(isXrd)) {
      const { group, kind, version } = readXrd(xrd);
      const all = byType.get(`${group}/${kind}`) ?? [];
      const wrong = all.filter(({ type }) => type.version !== version).map(({ object }) => object);
      const objects = wrong.length === all.length ? wrong : wrong.filter((object) => inUse.has(object));
      if (!objects.length || !version || model.index.repeats.has(xrd)) {
        continue;
      }
      const [are, them] = objects.length > 1 ? ['are', 'them'] : ['is', 'it'];
      yield {
        objects: [...objects, xrd],
        field: ['spec', 'compositeTypeRef', 'apiVersion'],
        outcome: 'stuck',
        message:
          `the referenceable version of ${xrd} is ${version}, but ${listed(objects)} ${are} for another version, ` +
          `so no ${kind} can be composed with ${them}`,
        fix:
          `compositeTypeRef cannot change: add a Composition for ${group}/${version} under a new name and name it ` +
          'in each compositionRef, or keep the old version referenceable',
      };
    }
  },
};
