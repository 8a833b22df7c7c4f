import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { FieldPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Rule } from '../rule';
import { likelyMeant } from '../wording';

export const externalNameMisplaced: Rule = {
  id: 'external-name-misplaced',
  severity: 'warning',
  summary: 'The external name is ignored unless it is in the annotation `crossplane.io/external-name`.',
  *check(model) {
    for (const { object, writtenExternalName } of model.resources) {
      const field = writtenExternalName ? undefined : misplacedName(object);
      if (!field) {
        continue;
      }
      yield {
        objects: [object],
        field,
        outcome: 'wrong-target',
        message:
          `${object} has its external name in ${field.join('.')}, where the provider does not look, ` +
          'so it makes or adopts a different resource',
        fix: `move it to the annotation ${EXTERNAL_NAME_ANNOTATION}`,
      };
    }
  },
};

function misplacedName({ annotations, labels, metadata, spec }: ModelObject): FieldPath | undefined {
  const places = [
    [['metadata', 'annotations'], annotations],
    [['metadata', 'labels'], labels],
    [['metadata'], metadata],
    [['spec'], spec],
  ] as const;
  for (const [path, fields] of places) {
    for (const key in fields) {
      if (key.length < 12 || (fields === annotations && key === EXTERNAL_NAME_ANNOTATION)) {
        continue;
      }
      const near = key.startsWith('cr') && likelyMeant(key, [EXTERNAL_NAME_ANNOTATION]);
      if (near || /^([\w.]*crossplane\.\w+\/)?external[-_]?name$/i.test(key)) {
        return [...path, key];
      }
    }
  }
  return undefined;
}
