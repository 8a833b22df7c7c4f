import { providerOf, splitApiVersion, typeOf } from '../../catalog/groups';
import { PLACE_PARAMETERS } from '../../catalog/lore/conventions';
import { ACCOUNT_FIELDS, ENDPOINT_FIELDS } from '../../catalog/lore/credentials';
import { loreOf } from '../../catalog/lore/kind-lore';
import { AccountField, KindLore, ProviderLore } from '../../catalog/lore/lore';
import { memoized, memoizedWeakly } from '../../catalog/memoized';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../manifest';
import { Model } from '../model';
import { ModelObject } from '../model-object';
import { parameterText, unresolvedText } from '../parameters/parameter-text';
import { secretsOfConfig } from '../views/config-secrets';
import { Managed } from '../views/managed';

/** Which thing in the outside world a managed resource stands for. It is the same in both API generations. */
export interface ExternalIdentity {
  /** Provider group and kind. */
  readonly type: string;
  /** The account or cluster. Equal texts are one account; different texts may or may not be. */
  readonly account: string;
  /** The fields that say where it lives, such as region or parent, with their values. */
  readonly location: Readonly<Record<string, string>>;
  /** Undefined if only the provider knows it. */
  readonly name?: string;
  /** Whether the name rests on a guess: the provider is unknown, and most default to `metadata.name`. */
  readonly guessed: boolean;
}

export function externalIdentityOf(model: Model, resource: Managed): ExternalIdentity {
  const { object, forProvider } = resource;
  const type = typeOf(object);
  const { delivers, identity } = loreOf(object);
  const account = accountOf(resource.config);
  if (delivers === 'manifest') {
    return { type, account, ...wrappedObjectOf(model, resource), guessed: false };
  }
  if (delivers === 'release') {
    return {
      type,
      account,
      location: { namespace: textOf(forProvider.namespace) ?? object.namespace ?? '' },
      name: resource.externalName,
      guessed: false,
    };
  }

  const guessed = isNameGuessed(resource);
  const name = nameOf(model, resource);
  if (isGlobal(resource)) {
    return { type, account: 'any', location: {}, name, guessed };
  }

  const location: Record<string, string> = {};
  const fields = identity?.withName ?? locatingFields(resource);
  for (const field of fields) {
    const value = parameterText(model, resource, field, fields) ?? unresolvedText(resource, field);
    if (value !== undefined) {
      location[field] = value;
    }
  }
  return { type, account, location, name, guessed };
}

/**
 * Like `externalIdentityOf`, but undefined if the name is not known. This saves work for resources whose id the cloud
 * assigns.
 */
export function namedIdentityOf(model: Model, resource: Managed): ExternalIdentity | undefined {
  const mayHaveName = loreOf(resource.object).delivers || nameOf(model, resource) !== undefined;
  const identity = mayHaveName ? externalIdentityOf(model, resource) : undefined;
  return identity?.name === undefined ? undefined : identity;
}

function isNameGuessed(resource: Managed): boolean {
  return resource.naming === 'unknown' && !resource.externalName;
}

function nameOf(model: Model, resource: Managed): string | undefined {
  const { nameField } = loreOf(resource.object);
  // The parameter goes before a snapshot's name, since an object that is not in the cluster yet has nothing else.
  const byParameter = nameField && !resource.externalNameByManifest && parameterText(model, resource, nameField, []);
  return isNameGuessed(resource) ? textOf(resource.object.name) : byParameter || resource.externalName;
}

/** One text for the whole identity, or undefined if the name is not known. */
export function externalKeyOf({ type, account, location, name }: ExternalIdentity): string | undefined {
  if (name === undefined) {
    return undefined;
  }
  const { accountParameter, ignoresCase } = comparisonOf(type);
  let parts = [type, account, location, name];
  // Where a resource names its own account, such as a project, that takes the place of its config's.
  if (accountParameter && location[accountParameter]) {
    const { [accountParameter]: ownAccount, ...rest } = location;
    parts = [type, `account ${ownAccount}`, rest, name];
  }
  return ignoresCase ? JSON.stringify(parts).toLowerCase() : JSON.stringify(parts);
}

type NameComparison = Pick<ProviderLore, 'accountParameter'> & Pick<KindLore, 'ignoresCase'>;

/** The lore that says when two identities of this type are one. */
const comparisonOf = memoized((type: string): NameComparison => {
  const [group, kind] = type.split('/');
  return { accountParameter: providerOf(group)?.accountParameter, ignoresCase: loreOf({ group, kind }).ignoresCase };
});

/** Whether neither its account nor its region tells it from another resource of the same name. */
export function isGlobal({ object, config }: Managed): boolean {
  return loreOf(object).identity?.global === true && !hasOwnEndpoint(config);
}

/** The parameters that seem to be part of the address of a kind whose identity we do not know, in a fixed order. */
function locatingFields({ object, forProvider }: Managed): readonly string[] {
  const known = object.facts?.identifierFields;
  if (known) {
    return [...known, 'project', 'zone'];
  }
  // Without facts, any parameter that names something else may be the parent.
  const parents = Object.keys(forProvider).filter(
    (field) => /(Name|Id|ID|Ref|Selector)$/.test(field) && !/SecretRef$/.test(field),
  );
  return [...PLACE_PARAMETERS, ...parents.map((field) => field.replace(/(Ref|Selector)$/, '')).sort()];
}

function wrappedObjectOf(model: Model, { object, forProvider }: Managed): Pick<ExternalIdentity, 'location' | 'name'> {
  const manifest = fieldsOf(forProvider.manifest);
  const metadata = fieldsOf(manifest.metadata);
  const clusterScoped = model.index.scopeOf(textOf(manifest.apiVersion) ?? '', textOf(manifest.kind) ?? '') === false;
  return {
    location: {
      group: splitApiVersion(textOf(manifest.apiVersion) ?? '').group,
      kind: textOf(manifest.kind) ?? '',
      namespace: clusterScoped ? '' : (textOf(metadata.namespace) ?? object.namespace ?? ''),
    },
    // A patch from another object can set the name, and `generateName` leaves it to the cluster.
    name: metadata.generateName || patchesIdentity(object.spec) ? undefined : (textOf(metadata.name) ?? object.name),
  };
}

function patchesIdentity(spec: Fields): boolean {
  return listOf(spec.references).some((entry) =>
    /^metadata\.name(space)?$/.test(
      textOf(valueAt(entry, 'toFieldPath') ?? valueAt(entry, 'patchesFrom', 'fieldPath')) ?? '',
    ),
  );
}

/** Names the account that a config leads to, as far as its manifest shows. */
export function accountOf(config: ModelObject | undefined): string {
  return config ? accountOfConfig(config) : 'unknown';
}

const accountOfConfig = memoizedWeakly((config: ModelObject): string =>
  config.declared ? accountOfDeclared(config) : `config ${config.key}`,
);

/** The account, project or subscription that a config names, if it names one. */
export function statedAccountOf({ spec }: ModelObject): string | undefined {
  return ACCOUNT_FIELDS.map((field) => accountIn(spec, field)).find(Boolean);
}

function accountOfDeclared(config: ModelObject): string {
  const { spec } = config;
  const stated = statedAccountOf(config);
  if (stated && !hasOwnEndpoint(config)) {
    return `account ${stated}`;
  }
  // With the same settings and the same Secrets, two configs log in to the same place.
  const secrets = secretsOfConfig(config).map(({ namespace, name, key }) => [namespace, name, key]);
  const settings = sortedJson(spec, ['secretRef', 'connectionSecretRef', 'reconciliationPolicy']);
  return `login ${JSON.stringify(secrets)} ${settings}`;
}

function accountIn(spec: Fields, { path, pattern }: AccountField): string | undefined {
  const lastOf = (value: unknown): unknown => (Array.isArray(value) ? value.at(-1) : value);
  const text = textOf(path.reduce((block: unknown, step) => valueAt(lastOf(block), step), spec));
  return text && (pattern?.exec(text)?.[1] ?? text);
}

/** An endpoint override leads to another cloud altogether, where names and account numbers mean something else. */
function hasOwnEndpoint(config: ModelObject | undefined): boolean {
  return ENDPOINT_FIELDS.some((field) => config?.spec[field]);
}

function sortedJson(value: unknown, omitted: readonly string[]): string {
  return JSON.stringify(value, (key, child: unknown) => {
    if (omitted.includes(key)) {
      return undefined;
    }
    return child && typeof child === 'object' && !Array.isArray(child)
      ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1)))
      : child;
  });
}
