import { isSample, LEFT_OUT, remarksOf } from '../../model/composed';
import { ModelObject } from '../../model/model-object';
import { Rule } from '../rule';

export const compositionFails: Rule = {
  id: 'composition-fails',
  severity: 'error',
  summary: 'When a step of a Composition fails, Crossplane changes nothing for that composite.',
  *check(model) {
    const isComplete = ({ origin }: ModelObject): boolean =>
      origin.sample !== undefined && ![...origin.sample.values.values()].includes(LEFT_OUT);
    const passing = model.renderings.filter(
      ({ composite, remarks }) => isComplete(composite) && remarks.every(({ type }) => type !== 'fatal'),
    );
    const working = new Set(passing.map(({ composition }) => composition));
    for (const { rendering, step, field, message, missingMapKey, proven, worked } of remarksOf(model, 'fatal')) {
      const { composite } = rendering;
      const composition = rendering.composition as ModelObject;
      // If a sample with every field passes, the invented values are not the cause.
      if (!proven && !(isSample(composite) && working.has(composition)) && !worked) {
        continue;
      }
      yield {
        objects: [composition, composite],
        field,
        severity: proven ? 'error' : 'warning',
        provenOnSamples: worked,
        // An edit elsewhere in a template moves its lines.
        cause: message.replace(/\bline \d+|\$\(unknown[^)]*\)/g, ''),
        outcome: 'stuck',
        message:
          `step ${JSON.stringify(step)} of ${composition} fails for ${composite}, ` +
          `so Crossplane cannot bring its resources up to date: ${message}`,
        fix:
          missingMapKey === undefined
            ? 'correct the step, or the value of the composite that it fails on'
            : 'add that value to the map, or list the values that the map has as an enum in the XRD',
      };
    }
  },
};
