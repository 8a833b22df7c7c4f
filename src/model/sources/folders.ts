import { dirname } from 'node:path';
import { ModelObject } from '../model-object';
import { Unit } from './unit';
import { memoized } from '../../catalog/memoized';

/**
 * Whether a unit is plain files. Nothing in the repository says how those are applied, so only their folders tell which
 * belong together.
 */
export function isPlain(unit: Unit | undefined): boolean {
  return !unit || ['files', 'cdk8s', 'package'].includes(unit.kind);
}

export function isInPlainFile({ origin }: ModelObject): boolean {
  return isPlain(origin.unit);
}

/**
 * Identifies the set of objects that this one, or its composite, is applied with: its unit, or for a plain file its
 * folder. At synth it is the same for all objects.
 */
export function folderOf({ delivered: { origin } }: ModelObject): string {
  return origin.unit && !isPlain(origin.unit) ? origin.unit.name : folderOfFile(origin.file ?? '');
}

const folderOfFile = memoized(dirname);

const ENVIRONMENTS_WORD = /(^|[^a-z])(overlays?|envs?|environments?|clusters?)([^a-z]|$)/i;
const STAGE_WORD =
  /(^|[^a-z])(dev(elopment)?|test(ing)?|qa|uat|stag(e|ing)|sandbox|(pre|non)?prod(uction)?)([^a-z]|$)/i;

/** Whether a folder of this name has one subfolder for each environment. */
export function isEnvironmentFolder(name: string): boolean {
  return /^(overlays|envs?|environments|clusters)$/i.test(name);
}

export function looksLikeEnvironment(name: string): boolean {
  return STAGE_WORD.test(name);
}

/** The environment that a path names, if any: `north` in `clusters/north/apps`, or `prod` in `network/prod`. */
export function environmentIn(path: string): string | undefined {
  const names = path.split('/');
  return names.find((_, index) => isEnvironmentFolder(names[index - 1] ?? '')) ?? names.find(looksLikeEnvironment);
}

/**
 * Whether two objects sit in folders that look like different environments, and so may never meet in one cluster.
 * Only the parts where the two paths differ count, and the folder that they branch from.
 */
export function mayNeverMeet(left: ModelObject, right: ModelObject): boolean {
  if (left.delivered.origin.live || right.delivered.origin.live) {
    return false;
  }
  const [one, other] = [left.origin.unit, right.origin.unit];
  if (!isPlain(one) || !isPlain(other)) {
    // A unit's cluster is only certain if an object such as an Application declares the unit.
    return one?.name !== other?.name && !(one?.owner && other?.owner && one.cluster === other.cluster);
  }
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
    parts.some((part) => ENVIRONMENTS_WORD.test(part) || looksLikeEnvironment(part)) ||
    isEnvironmentFolder(leftParts[shared - 1] ?? '')
  );
}
