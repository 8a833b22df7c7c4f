import { PAUSED_ANNOTATION } from '../../model/keys';
import { hasPlaceholder, scalarText } from '../../model/manifest';
import { Rule } from '../rule';

export const pauseIgnored: Rule = {
  id: 'pause-ignored',
  severity: 'warning',
  summary: 'Only the annotation `crossplane.io/paused` with the exact text `"true"` pauses a resource.',
  *check(model) {
    for (const { object, actions } of model.resources) {
      const annotation = object.annotations[PAUSED_ANNOTATION] ?? undefined;
      const written = annotation ?? object.labels[PAUSED_ANNOTATION] ?? undefined;
      if (
        written === undefined ||
        annotation === 'true' ||
        actions?.length === 0 ||
        /^(false|)$/i.test(scalarText(written) ?? '') ||
        hasPlaceholder(written)
      ) {
        continue;
      }
      const mistake = annotation === undefined ? 'a label' : `${JSON.stringify(annotation)} rather than "true"`;
      yield {
        objects: [object],
        field: ['metadata', annotation === undefined ? 'labels' : 'annotations', PAUSED_ANNOTATION],
        outcome: 'ignored',
        message:
          `${object} looks paused, but has ${PAUSED_ANNOTATION} as ${mistake}, ` +
          'so the provider may keep changing it',
        fix: `write the annotation ${PAUSED_ANNOTATION}: "true", with the quotes`,
      };
    }
  },
};
