import { BUILT_IN_PROVIDERS } from '../../catalog/providers';
import { Fields, isFields } from '../manifest';

// What is never shown, whatever the flags. By default far more is hidden: see plan/changes/public-values.ts.

/** All that may be shown of a Secret. */
const PUBLIC_SECRET_FIELDS: readonly string[] = ['apiVersion', 'kind', 'metadata', 'type', 'immutable'];
/** Under any other kind, `data` may be the template of a Secret. */
const PLAIN_DATA_KINDS: readonly unknown[] = ['ConfigMap', 'EnvironmentConfig'];
/** Annotations that hold a copy of a whole manifest. */
const COPIES = /last-applied|^kapp\.k14s\.io\/original|^objectset\.rio\.cattle\.io\/applied$/;
/** Fields that hold a Secret's values under any kind. */
const SECRET_DATA = /^(string|encrypted|secret)Data$/;
/** Fields that hold a credential itself, and never the name of one. */
const CREDENTIAL_FIELD =
  /(pass(word|wd|phrase)|(^|auth|access|api|bearer)[-_.]?token|client[-_.]?secret|(private|api|secret[-_.]?access)[-_.]?key)$/i;
/** The same for environment variables. In camelCase, `secretKey` and `tlsSecret` often name a key or a Secret. */
const CREDENTIAL_VARIABLE =
  /^[A-Z\d_]*(_TOKEN|_PASS|_PWD|SECRET_KEY|SECRET_KEY_BASE|(JWT|APP|API|SESSION|WEBHOOK)_SECRET)$/;
/** A private key, or a password in a URL. A value that starts like a placeholder is filled in later. */
const CREDENTIAL_IN_TEXT = /PRIVATE KEY-----|:\/\/[^/\s:@]*:[^/\s@$%{<][^/\s@]*@/;
/** A setting in a file, a flag or a connection string. */
const CREDENTIAL_SETTING =
  /(pass(word|wd|phrase)|client_?secret|(account|api[-_]?|secret_access_|SharedAccess)key)["']?[ \t]*[:=][ \t]*["']?(?!true\b|false\b|null\b)[\w+/]/i;
/** A path, as a patch or Helm's `set` writes it, that may lead into a Secret. */
const SECRET_DATA_PATH = /(^|\.)(data|stringData)[.[]/;
/** These count under any kind, because a resource may be written inside a Composition or a wrapped manifest. */
const SECRET_PARAMETERS = BUILT_IN_PROVIDERS.flatMap(({ secretParameters = [] }) => secretParameters);
const SENSITIVE_NAME =
  /pass(word|wd|phrase)|secret|token|credential|kubeconfig|(private|api|access|license|account|shared)[-_.]?key|connection[-_.]?string/i;
/** Fields that only say where a secret is kept. */
const POINTER = /(Refs?|Selector|Name|Id|Arn)$|^(credentials|tokenConfig|(image|package)PullSecrets)$/;
const SENSITIVE_TEXT =
  /kind["'\s]*[:=]["'\s]*Secret\b|PRIVATE KEY-----|:\/\/[^/\s:@]*:[^/\s@]+@|(pass(word|wd)|secret|token|key)["']?\s*[:=]\s*["']?[^\s"':*]/i;

/** Whether nothing at or below this field of this mapping may be shown. */
export function hidesField(parent: Fields, field: string): boolean {
  if (!Object.hasOwn(parent, field)) {
    return false;
  }
  if (
    parent.kind === 'Secret' &&
    !('resourceRef' in parent || 'resourceSelector' in parent) &&
    !PUBLIC_SECRET_FIELDS.includes(field)
  ) {
    return true;
  }
  if (
    COPIES.test(field) ||
    SECRET_DATA.test(field) ||
    (field === 'data' && isFields(parent[field]) && !PLAIN_DATA_KINDS.includes(parent.kind))
  ) {
    return true;
  }
  if (isSecretParameter(parent, field)) {
    return true;
  }
  if (['transforms', 'combine'].includes(field) && SECRET_DATA_PATH.test(String(parent.toFieldPath))) {
    return true;
  }
  return (field === 'value' && SECRET_DATA_PATH.test(nameOf(parent, field))) || hasSensitiveName(parent, field);
}

/** Whether the name of this field of this mapping suggests a credential. */
export function hasSensitiveName(parent: Fields, field: string): boolean {
  const name = nameOf(parent, field);
  return (
    SENSITIVE_NAME.test(name) && !(POINTER.test(name) && (field !== 'credentials' || isSourceBlock(parent[field])))
  );
}

/** Environment variables and Helm's `set` keep the telling word beside the value. */
function nameOf(parent: Fields, field: string): string {
  return field === 'value' ? String(parent.name ?? parent.key ?? '') : field;
}

/** Whether this field of this mapping has a credential for certain. `hidesField` also hides on a suspicion. */
export function isCredential(parent: Fields, field: string): boolean {
  const value = parent[field];
  if (typeof value !== 'number' && (typeof value !== 'string' || value === '')) {
    return false;
  }
  const name = nameOf(parent, field);
  return CREDENTIAL_FIELD.test(name) || CREDENTIAL_VARIABLE.test(name) || isSecretParameter(parent, field);
}

/**
 * Whether a text has a credential written out in it. `hidesText` also hides on a suspicion.
 *
 * @param options.mayBeCode whether `password = x` may name a variable, as it does in the source of a function
 */
export function spellsOutCredential(text: string, options: { mayBeCode: boolean }): boolean {
  return CREDENTIAL_IN_TEXT.test(text) || (!options.mayBeCode && CREDENTIAL_SETTING.test(withoutArns(text)));
}

/** Whether an annotation of this key has a copy of the whole manifest. */
export function isCopyOfManifest(key: string): boolean {
  return COPIES.test(key);
}

function isSecretParameter(parent: Fields, field: string): boolean {
  return SECRET_PARAMETERS.some((each) => each.names.includes(field) && parent[each.field] === each.value);
}

function isSourceBlock(value: unknown): boolean {
  return [value].flat().every((block) => isFields(block) && 'source' in block);
}

/** Whether a text looks as if it embeds a secret: a Secret manifest, a key, or a password in a URL or a setting. */
export function hidesText(value: unknown): boolean {
  return typeof value === 'string' && SENSITIVE_TEXT.test(withoutArns(value));
}

function withoutArns(text: string): string {
  return text.replace(/\barn:[\w-]+:\S*/g, '');
}
