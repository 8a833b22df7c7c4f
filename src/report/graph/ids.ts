import { splitApiVersion } from '../../catalog/groups';
import { FindingObject } from '../../check/finding';
import { groupBy } from '../../model/collections/multimap';
import { textOf } from '../../model/manifest';
import { Model } from '../../model/model';
import { Identity, ModelObject } from '../../model/model-object';

/** `Kind.group/namespace/name`. */
export function idOf({ group, kind, namespace, name }: Identity): string {
  return `${kind}${group ? `.${group}` : ''}/${namespace ? `${namespace}/` : ''}${name}`;
}

export function nodeNameOf({ shownName: name, metadata }: ModelObject): string {
  return name || `${textOf(metadata.generateName) ?? ''}*`;
}

export function idOfObject(object: ModelObject): string {
  const { group, kind, namespace } = object;
  return idOf({ group, kind, namespace, name: nodeNameOf(object) });
}

/** The id of an object that a finding or a change names. */
export function idOfMention(object: FindingObject): string {
  return idOf({ ...object, group: splitApiVersion(object.apiVersion).group });
}

/** Every node of the graph, with its id. Objects with only `generateName` may share one, so later ones are numbered. */
export function idsOf(model: Model): Map<ModelObject, string> {
  const objects = new Set([
    ...model.objects,
    ...model.edges.flatMap(({ from, to }) => [from, to]),
    ...model.usages.flatMap(({ blocks, of }) => (blocks && of.target) || []),
  ]);
  return new Map(
    [...groupBy(objects, idOfObject)].flatMap(([id, alike]) =>
      alike.map((object, index) => [object, index ? `${id}#${index + 1}` : id] as const),
    ),
  );
}
