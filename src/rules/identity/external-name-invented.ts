import { providerOf } from '../../catalog/groups';
import { loreOf } from '../../catalog/lore/kind-lore';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { hasBeenFound } from '../../model/live/status';
import { hasPlaceholder } from '../../model/manifest';
import { Managed } from '../../model/views/managed';
import { Rule } from '../rule';

export const externalNameInvented: Rule = {
  id: 'external-name-invented',
  severity: 'warning',
  errorIf: 'with --live',
  summary:
    "The cloud assigns this kind's id, so a made-up external name makes the provider lose track of the resource.",
  *check(model) {
    for (const resource of model.annotatedResources) {
      const { object, writtenExternalName: name, liveExternalName: id, inCluster } = resource;
      if (inCluster && id === name && hasBeenFound(inCluster)) {
        continue;
      }
      if (resource.naming === 'name' && name && !object.metadata.uid && providerOf(object.group)?.fullId?.test(name)) {
        yield {
          objects: [object],
          field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
          outcome: 'stuck',
          message:
            `${object} has a full id as its external name, ` +
            'but this kind takes the plain name and builds the id itself, so nothing may be found',
          fix: `write only the name, ${JSON.stringify(name.split(/[/:]/).at(-1))}, and the rest as parameters`,
        };
      }
      if (
        resource.naming !== 'provider' ||
        !name ||
        hasPlaceholder(name) ||
        object.metadata.uid ||
        couldBeId(resource, name)
      ) {
        continue;
      }
      const realId = id === name ? undefined : id;
      const consequence = resource.allows('Create')
        ? 'the provider replaces it with the real id, the next sync puts it back, and the resource is lost'
        : 'nothing will be found under it';
      yield {
        objects: [object],
        field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
        ...(realId && { severity: 'error' }),
        outcome: resource.allows('Create') ? 'leaked' : 'stuck',
        message:
          `${object} has the external name ${JSON.stringify(name)}, ` +
          `which does not look like an id that the cloud assigned: ${consequence}`,
        fix: realId
          ? `write the id that it has in the cluster, ${JSON.stringify(realId)}`
          : 'write the id of an existing resource, ' +
            'or remove the annotation and name a new one through its parameters or tags',
      };
    }
  },
};

function couldBeId({ object, forProvider, references }: Managed, name: string): boolean {
  const shape = loreOf(object).idShape;
  if (shape) {
    return shape.test(name);
  }
  // Other ids are often built from parameters or from a parent's name. Plain words that come from neither are made up.
  if (!/^[a-z]+(-[a-z]+)*$/.test(name) || references.length || Object.keys(forProvider).length < 2) {
    return true;
  }
  return Object.values(forProvider).some((value) => typeof value === 'string' && name.includes(value.toLowerCase()));
}
