import { deletionOf, PolicyDefinition } from './admission-policy';
import { isKnownConfigGroup, splitApiVersion } from '../catalog/groups';
import { SECRET_FREE_SOURCES, SECRET_SLOTS } from '../catalog/lore/credentials';
import { SecretSlot } from '../catalog/lore/lore';
import { readsOwnNamespace } from '../model/views/config-secrets';

const ADVICE =
  'and without it the resources of that config could not be deleted: ' +
  'delete the config first, and wait until it is gone';

/** The top-level spec fields under which a Secret can be named. */
const BLOCKS = [...new Set(SECRET_SLOTS.map(({ path }) => path[0]))];

/**
 * Refuses to delete a Secret that a config of this kind reads. It also refuses to delete that Secret's Namespace,
 * unless the config is in the same Namespace.
 */
export function credentialsGuard(apiVersion: string, kind: string): PolicyDefinition {
  const { group } = splitApiVersion(apiVersion);
  const ignoresNamespace = ({ path }: SecretSlot): boolean => readsOwnNamespace(group, path);
  const namespacePrefix = "(variables.own != '' ? variables.own + '/' : '')";
  const holder = `'${kind} ' + ${namespacePrefix} + params.metadata.name + ' of ${group}'`;
  return {
    guard: 'credentials',
    subject: `${kind.toLowerCase()}.${group}`,
    paramKind: { apiVersion, kind },
    matchConstraints: deletionOf('secrets', 'namespaces'),
    // An error in an expression lets the request through, so each of these must work on a config of any shape.
    variables: {
      own: "params.metadata.?namespace.orValue('')",
      secretFreeSources: `[${SECRET_FREE_SOURCES.map((source) => `'${source}'`).join(', ')}]`,
      ...Object.fromEntries(
        BLOCKS.map((block) => [block, `[params.?spec.?${block}.orValue({})].map(b, type(b) == list ? b : [b])[0]`]),
      ),
      // An unknown provider may use the namespace in the reference or ignore it, so both possible Secrets are guarded.
      besideConfig: referencesIn(SECRET_SLOTS.filter((slot) => ignoresNamespace(slot) || !isKnownConfigGroup(group))),
      asWritten: referencesIn(SECRET_SLOTS.filter((slot) => !ignoresNamespace(slot))),
      secrets:
        'variables.besideConfig.map(r, has(r.name), ' +
        "[variables.own != '' ? variables.own : r.?namespace.orValue(''), r.name])" +
        ' + variables.asWritten.map(r, has(r.name), ' +
        "[r.?namespace.orValue('') != '' ? r.namespace : variables.own, r.name])",
    },
    validations: [
      {
        expression:
          "request.kind.kind != 'Secret'" +
          ' || !([oldObject.metadata.namespace, oldObject.metadata.name] in variables.secrets)',
        message: `a ${kind} of ${group} reads this Secret, ${ADVICE}`,
        messageExpression:
          `${holder} + ' reads Secret ' + oldObject.metadata.namespace + '/'` +
          ` + oldObject.metadata.name + ', ${ADVICE}'`,
      },
      {
        expression:
          "request.kind.kind != 'Namespace' || variables.own == oldObject.metadata.name" +
          ' || !variables.secrets.exists(s, s[0] == oldObject.metadata.name)',
        message: `a ${kind} of ${group} reads a Secret in this namespace, ${ADVICE}`,
        messageExpression:
          `${holder} + ' reads Secret ' + oldObject.metadata.name + '/'` +
          ` + variables.secrets.filter(s, s[0] == oldObject.metadata.name)[0][1] + ', ${ADVICE}'`,
      },
    ],
  };
}

/**
 * CEL for the list of Secret references that the provider reads from these fields. A field that is not used gives an
 * empty reference.
 */
function referencesIn(slots: readonly SecretSlot[]): string {
  const lists = slots.map(({ path: [block, ...below], bySource }) => {
    const field = (path: readonly string[]): string => ['b', ...path].join('.?');
    const isRead = bySource
      ? `!(${field([...below.slice(0, -1), 'source'])}.orValue('') in variables.secretFreeSources), `
      : '';
    return `variables.${block}.map(b, ${isRead}${field(below)}.orValue({}))`;
  });
  return lists.join(' + ') || '[]';
}
