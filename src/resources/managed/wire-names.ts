import type { ApiObject } from 'cdk8s';
import { ANY_KEY } from '../../catalog/imported-kind-data';
import { isMapping } from '../../catalog/schema';
import { misuse } from '../misuse';
import type { Json, Path } from '../render';

type WireNames = Readonly<Record<string, string>>;

/**
 * Changes the props that the importer had to rename back to their names in the schema. It edits the rendered manifest
 * in place.
 */
export function restoreWireNames(owner: ApiObject, manifest: Json, wireNames: WireNames): void {
  for (const [path, wireName] of Object.entries(wireNames)) {
    const steps = path.split('.');
    const prop = steps.pop()!;
    for (const holder of mappingsAt(manifest, steps)) {
      if (!Object.hasOwn(holder, prop)) {
        continue;
      }
      if (Object.hasOwn(holder, wireName)) {
        throw misuse(owner, `${path} and ${wireName} are the same field, so one would be lost: set only ${prop}`);
      }
      Object.defineProperty(holder, wireName, {
        value: holder[prop],
        enumerable: true,
        writable: true,
        configurable: true,
      });
      delete holder[prop];
    }
  }
}

/** A path of props as the schema spells it, without list indexes. */
export function wirePathOf(path: Path, wireNames: WireNames): string[] {
  const props = path.filter((step): step is string => typeof step === 'string');
  return props.map((prop, index) => wireNames[props.slice(0, index + 1).join('.')] ?? prop);
}

function mappingsAt(value: unknown, steps: readonly string[]): Json[] {
  if (Array.isArray(value)) {
    return value.flatMap((item) => mappingsAt(item, steps));
  }
  if (!isMapping(value)) {
    return [];
  }
  if (steps.length === 0) {
    return [value];
  }
  const [step, ...rest] = steps;
  return mappingsAt(step === ANY_KEY ? Object.values(value) : value[step], rest);
}
