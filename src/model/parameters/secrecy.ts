import { Fields, isFields } from '../manifest';
import { BUILT_IN_PROVIDERS } from '../../catalog/providers';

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
  // Environment variables and Helm's `set` keep the telling word beside the value.
  const name = field === 'value' ? String(parent.name ?? parent.key ?? '') : field;
  if (field === 'value' && SECRET_DATA_PATH.test(name)) {
    return true;
  }
  return (
    SENSITIVE_NAME.test(name) && !(POINTER.test(name) && (field !== 'credentials' || isSourceBlock(parent[field])))
  );
}

/** Whether this field of this mapping has a credential for certain. `hidesField` also hides on a suspicion. */
export function isCredential(parent: Fields, field: string): boolean {
  const value = parent[field];
  if (typeof value !== 'number' && (typeof value !== 'string' || value === '')) {
    return false;
  }
  const name = field === 'value' ? String(parent.name ?? parent.key) : field;
  return CREDENTIAL_FIELD.test(name) || isSecretParameter(parent, field);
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
  return typeof value === 'string' && SENSITIVE_TEXT.test(value.replace(/\barn:[\w-]+:\S*/g, ''));
}
