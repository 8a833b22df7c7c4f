import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';
import { likelyMeant, listed } from '../wording';

const COMPOSITION = { group: 'apiextensions.crossplane.io', kind: 'Composition' };

export const compositionNotFound: Rule = {
  id: 'composition-not-found',
  severity: 'warning',
  errorIf: 'with --live',
  summary: 'A composite whose reference or selector matches no Composition waits forever.',
  *check(model) {
    for (const { composite, choice } of model.renderings) {
      const isProven = model.live?.showsAllOf(COMPOSITION) && !composite.origin.sample;
      // Without any Composition for the kind, they are all kept elsewhere.
      if (
        !choice ||
        choice.candidates.length ||
        !(choice.available.length || isProven) ||
        choice.by === 'earlier choice'
      ) {
        continue;
      }
      const { name, by, available, selector } = choice;
      if (hasPlaceholder(name ?? JSON.stringify(selector))) {
        continue;
      }
      const source = by === 'reference' ? 'its compositionRef' : `the ${by}CompositionRef of its XRD`;
      const subject = name
        ? `${composite} needs the Composition ${name}, which ${source} names and which is not in these manifests`
        : !available.length
          ? `there is no Composition for ${composite} in these manifests`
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
        ...(isProven && { severity: 'error' }),
        outcome: 'stuck',
        message: `${subject}: ${isProven ? 'the cluster has none either, so' : 'unless another repository has one,'} nothing is composed for it`,
        fix: meant
          ? `did you mean ${meant}?`
          : `correct the ${name ? 'name' : 'labels'}; if the Composition is kept elsewhere, add that path to the input`,
      };
    }
  },
};
