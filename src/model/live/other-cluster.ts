import { Live } from './live';
import { splitApiVersion } from '../../catalog/groups';
import { CLOUD_PLACE_PARAMETERS } from '../../catalog/lore/conventions';
import { statedAccountOf } from '../identity/external-identity';
import { fieldsOf, hasPlaceholder, textOf, valueAt } from '../manifest';
import { ModelObject, Role } from '../model-object';

/** Each group is tried by itself, because nearly every cluster has a config named `default` and the same Providers. */
const TELLING_ROLES: readonly (readonly Role[])[] = [
  ['managed', 'composite'],
  ['composition'],
  ['managed', 'composite', 'composition', 'config', 'provider'],
];

/**
 * A clause that says why a snapshot seems to be of another cluster, if it does.
 *
 * @param applied the objects that the right cluster is known to have
 */
export function signOfOtherCluster(live: Live, applied: readonly ModelObject[]): string | undefined {
  for (const roles of TELLING_ROLES) {
    const expected = applied.filter(({ role, name, key }) => roles.includes(role) && name && !hasPlaceholder(key));
    if (expected.length && expected.every((object) => live.coverage.covers(object) && !hasTraceOf(live, object))) {
      return `it lacks ${expected[0]}${expected.length > 1 ? ' and every other object of that sort' : ''}`;
    }
  }
  for (const object of applied) {
    const copy = live.copyOf(object);
    const there = copy ? placeOf(copy) : {};
    for (const [what, here] of Object.entries(placeOf(object))) {
      if (isKnown(here) && isKnown(there[what]) && spellingOf(here) !== spellingOf(there[what])) {
        return `${object} has the ${what} ${here} in the manifests, and ${there[what]} there`;
      }
    }
  }
  return undefined;
}

/** Its copy counts, in any namespace if it names none, and so does a composite of the kind that a Composition is for. */
function hasTraceOf(live: Live, object: ModelObject): boolean {
  const { apiVersion, kind } = fieldsOf(object.spec.compositeTypeRef);
  const composites = live.ofType({ group: splitApiVersion(String(apiVersion)).group, kind: String(kind) });
  const mayBeCopy = ({ name, namespace }: ModelObject): boolean =>
    name === object.name && namespace === (object.namespace ?? namespace);
  return composites.length > 0 || live.ofType(object).some(mayBeCopy);
}

function placeOf(object: ModelObject): Record<string, string | undefined> {
  if (object.role === 'config') {
    return { account: statedAccountOf(object) };
  }
  const parameters = object.role === 'managed' ? CLOUD_PLACE_PARAMETERS : [];
  return Object.fromEntries(parameters.map((field) => [field, textOf(valueAt(object.spec, 'forProvider', field))]));
}

function isKnown(value: string | undefined): value is string {
  return value !== undefined && !hasPlaceholder(value);
}

/** Azure takes `West Europe` for `westeurope`. */
function spellingOf(value: string): string {
  return value.toLowerCase().replaceAll(' ', '');
}
