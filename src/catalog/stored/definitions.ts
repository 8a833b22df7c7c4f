import { builtInVersions } from './schemas';
import { builtInFacts } from '../built-in';
import { KindDefinition } from '../definitions';
import { GroupKind } from '../facts';

/** A built-in provider's kind as its CRD defines it, without the descriptions. */
export function builtInDefinition({ group, kind }: GroupKind): KindDefinition | undefined {
  const facts = builtInFacts({ group, kind });
  const versions = facts && builtInVersions(facts);
  if (!facts || !versions) {
    return undefined;
  }
  const { plural, namespaced, category } = facts;
  return { group, kind, plural, namespaced, category, versions, storedFacts: facts };
}
