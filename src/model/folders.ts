import { dirname } from 'node:path';
import { ModelObject } from './model-object';

/** The folder an object was read from. At synth it is the same for all. */
export function folderOf({ origin }: ModelObject): string {
  return dirname(origin.file ?? '');
}

const ENVIRONMENT_WORD =
  /(^|[^a-z])(overlays?|envs?|environments?|clusters?|dev(elopment)?|test(ing)?|qa|uat|stag(e|ing)|sandbox|(pre|non)?prod(uction)?)([^a-z]|$)/i;

/**
 * Whether two objects sit in folders that look like different environments, and so may never meet in one cluster.
 * Only the parts where the two paths differ count, and the folder that they branch from.
 */
export function mayNeverMeet(left: ModelObject, right: ModelObject): boolean {
  const [leftParts, rightParts] = [left, right].map((object) => folderOf(object).split(/[\\/]/));
  let shared = 0;
  while (shared < leftParts.length && leftParts[shared] === rightParts[shared]) {
    shared++;
  }
  if (shared === leftParts.length && shared === rightParts.length) {
    return false;
  }
  const parts = [...leftParts.slice(shared), ...rightParts.slice(shared)];
  return (
    parts.some((part) => ENVIRONMENT_WORD.test(part)) ||
    /^(overlays|envs?|environments|clusters)$/i.test(leftParts[shared - 1] ?? '')
  );
}
