import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant, listed } from '../wording';

export const compositionNotFound: Rule = {
  id: 'composition-not-found',
  severity: 'warning',
  summary: 'A composite whose reference or selector matches no Composition waits forever.',
  *check(model) {
    for (const { composite, choice } of model.renderings) {
      // Without any Composition for the kind, they are all kept elsewhere.
      if (!choice || choice.candidates.length || !choice.available.length || choice.by === 'earlier choice') {
        continue;
      }
      const { name, by, available, selector } = choice;
      if (hasPlaceholder(name ?? JSON.stringify(selector))) {
        continue;
      }
      const source = by === 'reference' ? 'its compositionRef' : `the ${by}CompositionRef of its XRD`;
      const subject = name
        ? `${composite} needs the Composition ${name}, which ${source} names and which is not in these manifests`
        : `${composite} has a compositionSelector that matches no Composition here, not even ${listed(available)}`;
      const meant =
        name &&
        likelyMeant(
          name,
          available.map((each) => each.name),
        );
      yield {
        objects: [composite],
        field: [
          'spec',
          ...(composite.spec.crossplane ? ['crossplane'] : []),
          name ? 'compositionRef' : 'compositionSelector',
        ],
        outcome: 'stuck',
        message: `${subject}: unless another repository has one, nothing is composed for it`,
        fix: meant
          ? `did you mean ${meant}?`
          : `correct the ${name ? 'name' : 'labels'}; if the Composition is kept elsewhere, add that path to the input`,
      };
    }
  },
};
