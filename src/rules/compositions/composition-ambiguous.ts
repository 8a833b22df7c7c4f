import { Rule } from '../rule';
import { listed } from '../wording';

export const compositionAmbiguous: Rule = {
  id: 'composition-ambiguous',
  severity: 'warning',
  summary: 'When several Compositions fit a composite, Crossplane picks one at random.',
  *check(model) {
    for (const { composite, choice } of model.renderings) {
      if (!choice || choice.candidates.length < 2 || composite.origin.sample) {
        continue;
      }
      const how = choice.by === 'selector' ? 'selects' : 'names no Composition, and can get';
      yield {
        objects: [composite, ...choice.candidates],
        field: ['spec'],
        outcome: 'wrong-target',
        message: `${composite} ${how} ${listed(choice.candidates)}: Crossplane picks one at random, and keeps it`,
        fix: 'name one in compositionRef, select labels that only one has, or give the XRD a defaultCompositionRef',
      };
    }
  },
};
