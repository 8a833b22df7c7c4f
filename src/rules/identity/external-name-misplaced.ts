import { memoized } from '../../catalog/memoized';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { Fields, FieldPath } from '../../model/manifest';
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

const looksLikeExternalName = memoized(
  (key: string): boolean =>
    (key.startsWith('cr') && likelyMeant(key, [EXTERNAL_NAME_ANNOTATION]) !== undefined) ||
    /^([\w.]*crossplane\.\w+\/)?external[-_]?name$/i.test(key),
);

function misplacedName({ annotations, labels, metadata, spec }: ModelObject): FieldPath | undefined {
  const pathIn = (fields: Fields, ...path: string[]): FieldPath | undefined => {
    const key = Object.keys(fields).find(
      (each) => looksLikeExternalName(each) && !(fields === annotations && each === EXTERNAL_NAME_ANNOTATION),
    );
    return key === undefined ? undefined : [...path, key];
  };
  return (
    pathIn(annotations, 'metadata', 'annotations') ??
    pathIn(labels, 'metadata', 'labels') ??
    pathIn(metadata, 'metadata') ??
    pathIn(spec, 'spec')
  );
}
