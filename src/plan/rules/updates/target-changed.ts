import { providerOf } from '../../../catalog/groups';
import { PLACE_PARAMETERS } from '../../../catalog/lore/conventions';
import { loreOf } from '../../../catalog/lore/kind-lore';
import { accountOf, ExternalIdentity, externalIdentityOf } from '../../../model/identity/external-identity';
import { EXTERNAL_NAME_ANNOTATION } from '../../../model/keys';
import { FieldPath, hasPlaceholder } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { hidesText } from '../../../model/parameters/secrecy';
import { compareSpellings } from '../../../model/parameters/spelling';
import { Managed } from '../../../model/views/managed';
import { wrappedBy } from '../../../model/views/wrapped';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { byKey, Pair } from '../../changes/pairing';
import { isPublicValue } from '../../changes/public-values';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits } from '../wording';

/** One part of an external resource's address that differs. */
interface Shift {
  readonly field: FieldPath;
  readonly what: string;
  readonly proven: boolean;
}

export const targetChanged: PlanRule = {
  id: 'target-changed',
  severity: 'error',
  summary:
    "Changing a resource's external name, region or account creates a new external resource and abandons the old.",
  *check(comparison) {
    for (const pair of comparison.editedResources) {
      const { before, after } = pair;
      if (!owns(before) || comparison.deletions.goes(before.object)) {
        continue;
      }
      const shifts = [...addressShifts(comparison, pair), ...configShift(comparison, pair)];
      if (!shifts.length || comparison.successors.holdersOf(before).some(({ writes }) => writes)) {
        continue;
      }
      yield {
        objects: [after.object],
        field: shifts[0].field,
        // Leaving the old one behind is what an orphaning resource is set up for.
        severity: shifts.some(({ proven }) => proven) && before.deletion.destroys ? 'error' : 'warning',
        outcome: 'leaked',
        message:
          `${after.object} changes ${listed(shifts.map(({ what }) => what))}: the provider ${after.allows('Create') ? 'creates or adopts' : 'looks for'} ` +
          'another external resource, and the old one stays with nothing to manage it',
        fix: commits(
          'undo the edit; or, to move',
          'add a second object for the new resource, and move the data',
          'remove the old object, which destroys or orphans the old resource',
        ),
      };
    }
    yield* movedAccounts(comparison);
  },
};

function owns(resource: Managed): boolean {
  return (resource.writes || resource.actions?.length === 0) && resource.deletion.hasExternalResource;
}

function shift(field: FieldPath, label: string, was: unknown, is: unknown, proven = true): Shift[] {
  if (was === undefined || is === undefined || was === null || is === null || String(was) === String(is)) {
    return [];
  }
  return [
    {
      field,
      what: [was, is].some(hidesText)
        ? `its ${label}`
        : `its ${label} from ${JSON.stringify(was)} to ${JSON.stringify(is)}`,
      proven: proven && ![was, is].some(hasPlaceholder),
    },
  ];
}

function addressShifts(comparison: Comparison, { before, after }: Pair<Managed>): Shift[] {
  const identities = (): ExternalIdentity[] => [
    externalIdentityOf(comparison.before, before),
    externalIdentityOf(comparison.after, after),
  ];
  if (wrappedBy(before)) {
    const [was, is] = identities();
    const field = ['spec', 'forProvider', 'manifest'];
    const places = ['group', 'kind', 'namespace'].flatMap((part) =>
      shift(
        field,
        `wrapped ${part}`,
        was.location[part],
        is.location[part],
        Boolean(was.location[part] && is.location[part]),
      ),
    );
    return [...shift(field, 'wrapped name', was.name, is.name), ...places];
  }
  const shifts = nameShifts(before, after);
  if (loreOf(before.object).delivers === 'release') {
    const [was, is] = identities();
    return [
      ...shifts,
      ...shift(['spec', 'forProvider', 'namespace'], 'namespace', was.location.namespace, is.location.namespace),
    ];
  }
  const provider = providerOf(before.object.group);
  const { replaceOnly } = loreOf(before.object);
  const places = PLACE_PARAMETERS.filter((field) => !provider?.notInAddress?.includes(field));
  const known =
    before.object.facts?.identifierFields ??
    (before.naming === 'parameters' ? provider?.identifyingParameters : undefined);
  // Only values as written count. A reference that is pointed elsewhere is not resolved again.
  const edited = places.concat(known ?? []).filter((field) => before.forProvider[field] !== after.forProvider[field]);
  return [
    ...shifts,
    ...[...new Set(edited)].flatMap((field) => {
      const [old, current] = [before, after].map(({ forProvider }) =>
        typeof forProvider[field] === 'object' ? undefined : forProvider[field],
      );
      if (compareSpellings(String(old), String(current), replaceOnly?.[field]) === 'same') {
        return [];
      }
      const isAddress = known ? known.includes(field) || field === 'region' || field === 'project' : field === 'region';
      const path = ['spec', 'forProvider', field];
      const quotable = isPublicValue(after.object, path, [old, current]);
      return shift(path, field, old, current, isAddress).map((found) =>
        quotable ? found : { ...found, what: `its ${field}` },
      );
    }),
  ];
}

function nameShifts(before: Managed, after: Managed): Shift[] {
  const field = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION];
  const guess = ({ naming, object }: Managed): string | undefined => (naming === 'unknown' ? object.name : undefined);
  const was = before.externalName ?? guess(before);
  // An apply takes a name that the manifest no longer has off the cluster's copy too.
  const is = (before.writtenExternalName ? after.externalNameByManifest : after.externalName) ?? guess(after);
  if (before.writtenExternalName && is === undefined) {
    const former = hidesText(was) ? '' : ` in place of ${JSON.stringify(was)}`;
    return [{ field, what: `to having no external name${former}`, proven: false }];
  }
  return shift(
    field,
    'external name',
    was,
    is,
    before.externalName !== undefined && after.writtenExternalName !== undefined,
  );
}

/** The resource names another config, which does not plainly lead to the same place. */
function configShift(comparison: Comparison, { before, after }: Pair<Managed>): Shift[] {
  const [was, is] = [before.config, after.config];
  if (!was || !is || was.key === is.key) {
    return [];
  }
  const [old, current] = [accountOf(was), accountOf(is)];
  if (old === current || accountOf(comparison.latest(was)) === current) {
    return [];
  }
  const proven = areStated(old, current);
  const what = proven
    ? `from ${old} to ${current}`
    : `from ${was} to ${is}, which may lead to another account or cluster`;
  return [{ field: ['spec', 'providerConfigRef'], what, proven }];
}

function areStated(...accounts: string[]): boolean {
  return accounts.every((account) => account.startsWith('account ') && !hasPlaceholder(account));
}

/** If a config is edited to point at another account, all the resources that use it move there. */
function* movedAccounts(comparison: Comparison): Iterable<Violation> {
  for (const { before, after } of comparison.edited) {
    if (before.role !== 'config') {
      continue;
    }
    const [old, current] = [accountOf(before), accountOf(after)];
    const users =
      old === current
        ? []
        : comparison.dependents(before, 'config').filter((user) => {
            const resource = comparison.before.managed(user);
            return resource?.config === before && owns(resource);
          });
    if (!users.length) {
      continue;
    }
    const objects: ModelObject[] = [after, ...users.map((user) => comparison.latest(user)).sort(byKey)];
    yield areStated(old, current)
      ? {
          objects,
          outcome: 'leaked',
          message:
            `${after} changes from ${old} to ${current}: ${listed(users)} ${agree(users, 'is', 'are')} looked for there, ` +
            'and what is in the old account stays with nothing to manage it',
          fix: commits(
            'undo the edit; or, to move',
            'add a second config, with new objects that use it',
            'remove the old objects',
            'remove the old config',
          ),
        }
      : {
          objects,
          severity: 'warning',
          outcome: 'leaked',
          message:
            `${after} has other credentials, and the manifests do not show whether they are for the same account or cluster: if not, ` +
            `the external resources of ${listed(users)} are left behind`,
          fix: 'make sure that the new credentials lead to the same place',
        };
  }
}
