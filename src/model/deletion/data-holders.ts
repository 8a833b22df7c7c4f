import { providerOf, typeOf } from '../../catalog/groups';
import { OWNER_PARAMETERS } from '../../catalog/lore/conventions';
import { holdsDataOf, kindsWithDataOf, loreOf } from '../../catalog/lore/kind-lore';
import { groupBy, pushTo } from '../collections/multimap';
import { isResource } from '../is-resource';
import { textOf } from '../manifest';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { idsWrittenFor, isNearby } from '../parameters/literal-links';
import { isShadowed, resolvedTargets } from '../parameters/parameters';
import { mayNeverMeet } from '../sources/folders';
import { Managed } from '../views/managed';

/**
 * For each declared parent that the caller asks about, such as a database server or a bucket, the resources that store
 * its data.
 */
export function dataHoldersOf(model: Model, isWanted: (parent: ModelObject) => boolean): Map<ModelObject, Managed[]> {
  const candidates = model.resources.filter(({ object }) => loreOf(object).dataIn);
  // Most inputs have no such parent or no such child, so this returns before reading any parameters.
  const parents = childrenFor(model, candidates).length ? candidates.filter(({ object }) => isWanted(object)) : [];
  const children = childrenFor(model, parents);
  const parentsByName = groupBy(parents, ({ object, externalName }) =>
    externalName === undefined ? undefined : nameIn(externalName, object),
  );

  const holders = new Map<ModelObject, Managed[]>();
  const add = (child: Managed, found: readonly ModelObject[]): void => {
    for (const parent of new Set(found.filter((each) => each.declared && isWanted(each)))) {
      pushTo(holders, parent, child);
    }
  };
  for (const child of children) {
    const linked = [...referredToBy(child), ...namedBy(child, parentsByName)];
    add(
      child,
      linked.filter((parent) => holdsDataOf(child.object, parent)),
    );
  }
  for (const child of model.resources.filter(({ object }) => loreOf(object).holdsServerData)) {
    add(child, serversOf(model, child));
  }
  return holders;
}

/** The resources of the kinds that can hold these parents' data. */
function childrenFor(model: Model, parents: readonly Managed[]): Managed[] {
  const kinds = new Set([...new Set(parents.map(({ object }) => loreOf(object)))].flatMap(kindsWithDataOf));
  return kinds.size ? model.resources.filter(({ object }) => kinds.has(object.kind)) : [];
}

/** Only a top-level reference names a parent. A nested one, such as a foreign key's, names some other resource. */
function referredToBy({ references }: Managed): ModelObject[] {
  return references
    .filter((reference) => reference.path.length === 3 && !isShadowed(reference))
    .flatMap(resolvedTargets);
}

/** The parents that the child names by a literal name or id, instead of by a reference. */
function namedBy(child: Managed, parentsByName: ReadonlyMap<string, readonly Managed[]>): ModelObject[] {
  const withId = (id: unknown): ModelObject[] =>
    (parentsByName.get(nameIn(textOf(id) ?? '', child.object)) ?? [])
      .filter((parent) => mayBeParent(parent, child))
      .map(({ object }) => object);
  const { parentParameter } = loreOf(child.object);
  const inPlaceOfReferences = (child.object.facts?.references ?? []).flatMap((reference) => {
    const { path, target } = reference;
    const found = path.includes('.') ? [] : idsWrittenFor(child, reference).flatMap(withId);
    return found.filter((parent) => target && typeOf(parent) === typeOf(target));
  });
  return [...inPlaceOfReferences, ...(parentParameter ? withId(child.forProvider[parentParameter]) : [])];
}

/** The name at the end of a full id. Some plain names have slashes too, as a log group's does, and stay whole. */
function nameIn(id: string, object: ModelObject): string {
  const name = providerOf(object.group)?.fullId?.test(id) ? id.slice(id.lastIndexOf('/') + 1) : id;
  return name.toLowerCase();
}

function mayBeParent(parent: Managed, child: Managed): boolean {
  if (loreOf(parent.object).identity?.global) {
    return true;
  }
  const hasOtherOwner = OWNER_PARAMETERS.some((parameter) => {
    const [ofParent, ofChild] = [parent, child].map(({ forProvider }) => textOf(forProvider[parameter])?.toLowerCase());
    return ofParent && ofChild && ofParent !== ofChild;
  });
  return !hasOtherOwner && isNearby(parent, child) && !mayNeverMeet(parent.object, child.object);
}

/**
 * The servers that a database is in. A server is found as the resource that writes the Secret which the database's
 * config logs in with, or as the target of a Usage by the database.
 */
function serversOf(model: Model, database: Managed): ModelObject[] {
  const needed = (object: ModelObject, wanted: string): ModelObject[] =>
    model.needs(object).flatMap(({ kind, to }) => (kind === wanted ? to : []));
  const servers: ModelObject[] = [];
  const clients = new Set([database]);
  for (const { object, config } of clients) {
    const used = (config ? [object, config] : [object]).flatMap((user) => needed(user, 'usage'));
    servers.push(...used.filter((each) => loreOf(each).isDatabaseServer));
    const secrets = config ? needed(config, 'credentials') : [];
    for (const writer of secrets.flatMap((secret) => needed(secret, 'writer')).filter(isResource)) {
      const login = providerOf(writer.group)?.hostedIn === 'server' && model.managed(writer);
      if (login) {
        // A role or user that writes the Secret is in the same server, so follow its own config to find that server.
        clients.add(login);
      } else if (loreOf(writer).delivers !== 'manifest') {
        servers.push(writer);
      }
    }
  }
  // An instance of a database cluster stores nothing itself: the data is in the cluster.
  const clustersOf = (server: ModelObject): ModelObject[] =>
    needed(server, 'reference').filter(({ kind }) => kind === loreOf(server).servesDataOf);
  return servers.flatMap((server) => [server, ...clustersOf(server)]);
}
