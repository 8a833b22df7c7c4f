import { Fields, isFields } from '../model/manifest';

/** All that may be shown of a Secret. */
const PUBLIC_SECRET_FIELDS: readonly string[] = ['apiVersion', 'kind', 'metadata', 'type', 'immutable'];
/** Annotations that hold a copy of a whole manifest, and fields that hold a Secret's values under any kind. */
const COPIES =
  /last-applied|^kapp\.k14s\.io\/original|^objectset\.rio\.cattle\.io\/applied$|^(string|encrypted|secret)Data$/;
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
  if (COPIES.test(field) || (field === 'data' && isFields(parent[field]) && parent.kind !== 'ConfigMap')) {
    return true;
  }
  // Environment variables and Helm's `set` keep the telling word beside the value.
  const name = field === 'value' ? String(parent.name ?? parent.key ?? '') : field;
  return (
    SENSITIVE_NAME.test(name) && !(POINTER.test(name) && (field !== 'credentials' || isSourceBlock(parent[field])))
  );
}

function isSourceBlock(value: unknown): boolean {
  return [value].flat().every((block) => isFields(block) && 'source' in block);
}

/** Whether a text looks as if it embeds a secret: a Secret manifest, a key, or a password in a URL or a setting. */
export function hidesText(value: unknown): boolean {
  return typeof value === 'string' && SENSITIVE_TEXT.test(value.replace(/\barn:[\w-]+:\S*/g, ''));
}
