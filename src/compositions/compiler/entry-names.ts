import type { ApiObject } from 'cdk8s';
import { composerOf } from '../../resources/composing';
import { kebabCase } from '../../resources/names';
import { apiObjectOf } from '../../resources/usages/usage-ends';
import { Mistake } from '../../synth/mistake';
import type { Blueprint } from '../blueprint';
import { hasToken, partsOf } from '../tokens';

/** A construct's address is a hash of its path. cdk8s-plus puts those of peers and subjects into ids. */
const ADDRESS = /c8[0-9a-f]{40}/g;

/**
 * The name of an object's entry: its id, after the name of the object that it is a part of. No other scope counts, so
 * that moving code does not replace resources.
 */
export function entryNameOf(object: ApiObject, blueprint: Blueprint): string {
  const given = blueprint.entryNames.get(object);
  if (given) {
    return given;
  }
  const scopes = object.node.scopes
    .slice(blueprint.scope.node.scopes.length)
    .filter((scope) => !blueprint.guards.has(scope));
  const own = scopes.find((scope) => apiObjectOf(scope) === object)!;
  const owner = scopes.slice(0, scopes.indexOf(own)).reverse().map(apiObjectOf).find(Boolean);
  const id = withoutAddresses(own.node.id, blueprint);
  const name = [...(owner ? [entryNameOf(owner, blueprint)] : []), kebabCase(id)].join('-');
  if (hasToken(id) || /\bxp-?token/i.test(name) || !/^[\w.-]+$/.test(name)) {
    throw new Mistake(
      object,
      'its id cannot be the name of an entry',
      'use an id of ASCII letters and digits without a token. In a loop, the item is added by itself',
    );
  }
  return name;
}

/** An address changes whenever code is moved, so the name of the construct that has it takes its place. */
function withoutAddresses(id: string, blueprint: Blueprint): string {
  const addresses = id.match(ADDRESS);
  if (!addresses) {
    return id;
  }
  const constructs = [...blueprint.scope.node.findAll(), ...blueprint.scope.node.root.node.findAll()];
  const names = addresses.map((address) => {
    const construct = constructs.find(({ node }) => node.addr === address);
    const object = construct && apiObjectOf(construct);
    const isComposed = object && composerOf(object) === blueprint;
    return isComposed ? entryNameOf(object, blueprint) : (construct?.node.id ?? address);
  });
  // Such an id may also have the peer's namespace, which is a token.
  const stem = partsOf(id.replace(ADDRESS, '')).filter((part) => typeof part === 'string');
  return [...stem, ...names.sort()].join('-');
}
