import { isPinned, restingOn } from './known-versions';
import { builtInKinds } from '../../catalog/built-in';
import { providerOf } from '../../catalog/groups';
import { hasPlaceholder } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';
import { likelyMeant } from '../wording';

export const misspelledKind: Rule = {
  id: 'misspelled-kind',
  severity: 'error',
  summary: 'A kind is misspelled or has the wrong capitals, so the API server does not recognize it.',
  *check(model) {
    const kindsByGroup = new Map<string, readonly string[]>();
    for (const object of model.objects) {
      if (model.catalog.factsOf(object.group, object.kind)) {
        continue;
      }
      const kinds = kindsByGroup.get(object.group) ?? model.catalog.kindsOf(object.group);
      kindsByGroup.set(object.group, kinds);
      const meant = kinds.find((kind) => kind.toLowerCase() === object.kind.toLowerCase());
      if (!meant) {
        yield* ofUnknownKind(model, object);
        continue;
      }
      yield {
        objects: [object],
        field: ['kind'],
        outcome: 'rejected',
        message: `${object} has a kind that ${object.group} spells ${meant}, so the API server rejects it`,
        fix: `write kind: ${meant}`,
      };
    }
  },
};

/**
 * An unknown kind may come from a newer release. It is reported only if it resembles a known one, or a Provider pins
 * our release.
 */
function* ofUnknownKind(model: Model, object: ModelObject): Iterable<Violation> {
  const release = providerOf(object.group);
  const kinds = release && !hasPlaceholder(object.kind) ? builtInKinds(object.group) : [];
  if (!release || !kinds.length) {
    return;
  }
  const meant = likelyMeant(object.kind, kinds);
  const certain = isPinned(model, object.group, release);
  if (meant || certain) {
    yield restingOn(
      { release, certain },
      {
        objects: [object],
        field: ['kind'],
        outcome: 'rejected',
        message: `${object} has a kind that ${object.group} does not have, so the API server rejects it`,
        fix: meant ? `did you mean ${meant}?` : 'correct the kind or its group, or upgrade the provider',
      },
    );
  }
}
