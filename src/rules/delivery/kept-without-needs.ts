import { needsOf } from './needs';
import { pushTo } from '../../model/collections/multimap';
import { Protection } from '../../model/deletion/protection';
import { isKept } from '../../model/engines';
import { Occasion, OCCASIONS } from '../../model/engines/engine';
import { isResource } from '../../model/is-resource';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { folderOf } from '../../model/sources/folders';
import { Rule } from '../rule';
import { listed } from '../wording';

export const keptWithoutNeeds: Rule = {
  id: 'kept-without-needs',
  severity: 'warning',
  summary: 'An object is annotated so that the engine keeps it, but something that it needs is still deleted.',
  *check(model) {
    const protection = new Protection(model);
    const exposed = new Map<ModelObject, { kept: ModelObject; occasions: Occasion[] }[]>();
    for (const kept of model.objects) {
      const keptOn =
        isResource(kept) || kept.role === 'config' || kept.role === 'secret'
          ? OCCASIONS.filter((occasion) => isKept(kept, occasion))
          : [];
      for (const { needed } of keptOn.length ? needsOf(model, kept) : []) {
        // A config or Secret is kept for the sake of the resources that use it. Only the deletion of its own Namespace
        // defeats that.
        const matters = isResource(kept) || (needed.role === 'namespace' && needed.name === kept.namespace);
        const occasions = keptOn.filter((occasion) => !isKept(needed, occasion));
        if (!matters || !occasions.length || folderOf(kept) !== folderOf(needed)) {
          continue;
        }
        if (!protection.isHeld(kept, needed) && !isGuarded(model, kept, needed)) {
          pushTo(exposed, needed, { kept, occasions });
        }
      }
    }
    for (const [needed, entries] of exposed) {
      const kept = entries.map((entry) => entry.kept);
      const [occasion, both] = new Set(entries.flatMap(({ occasions }) => occasions));
      const when = both ? '' : occasion === 'prune' ? ' in a prune' : ' when the whole app is deleted';
      const takesAlong =
        ['provider', 'definition'].includes(needed.role) ||
        (needed.role === 'namespace' && kept.some(({ namespace }) => namespace === needed.name));
      const consequence = takesAlong
        ? 'deleting it deletes what was kept as well'
        : 'what was kept cannot work without it';
      yield {
        objects: [needed, ...kept],
        outcome: takesAlong ? 'unprotected' : 'stuck',
        message: `${listed(kept)} would be kept${when}, but not ${needed}: ${consequence}`,
        fix: `give ${needed} the same keep annotation; a Delivery does this for you`,
      };
    }
  },
};

function isGuarded(model: Model, kept: ModelObject, needed: ModelObject): boolean {
  if (needed.role === 'namespace') {
    return (
      kept.role === 'managed' &&
      kept.namespace === needed.name &&
      model.guards.namespaceGuard(needed, kept) !== undefined
    );
  }
  const config = model.managed(kept)?.config;
  return (
    needed.role === 'secret' &&
    config !== undefined &&
    model.needs(config).some(({ to }) => to === needed) &&
    model.guards.credentialsGuard(config, needed) !== undefined
  );
}
