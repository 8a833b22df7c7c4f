import { isDeepStrictEqual } from 'node:util';
import { isKubernetesGroup } from '../../catalog/groups';
import { Pair } from '../../model/collections/pair';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { SourceDocument } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject, Role } from '../../model/model-object';
import { PLATFORM } from '../units/left-out';
import { UnitSource } from '../units/unit-source';

/** Objects use these without naming them. */
const IMPLICIT_ROLES: readonly Role[] = ['config', 'provider', 'definition', 'composition'];
const GUARD = /ValidatingAdmissionPolicy/;

/**
 * Tells which unchanged units of a cluster have to be built all the same, because their objects may need, protect or
 * compose one that changes. It goes by the words in their files, and errs on the side of building.
 *
 * @param changed the objects of the cluster's changed units
 */
export function neighbourTest(changed: Pair<readonly SourceDocument[]>): (source: UnitSource) => boolean {
  const [before, after] = [changed.before, changed.after].map((documents) => new Model(documents));
  const differing = (model: Model, other: Model): ModelObject[] =>
    model.objects.filter(({ key, manifest, origin }) => {
      const twin = other.index.get(key);
      return (
        !twin?.declared || twin.origin.unit?.name !== origin.unit?.name || !isDeepStrictEqual(twin.manifest, manifest)
      );
    });
  const [old, current] = [differing(before, after), differing(after, before)];
  const objects = [...old, ...current];
  if (!objects.length) {
    return () => false;
  }
  const isPlatform = ({ kind }: ModelObject): boolean => PLATFORM.test(`kind: ${kind}`);
  const isImplicit = ({ role, namespace }: ModelObject): boolean => IMPLICIT_ROLES.includes(role) && !namespace;
  const mayBeComposite = objects.some(
    ({ role, group }) => ['composite', 'other'].includes(role) && !isKubernetesGroup(group),
  );
  const needed = [...old.flatMap((each) => before.needs(each)), ...current.flatMap((each) => after.needs(each))];
  const clues = [
    ...objects.flatMap(cluesTo),
    ...needed.filter(({ to }) => !to.declared).map(({ to }) => [to.kind, to.name]),
  ];
  const distinct = [...new Map(clues.map((words) => [words.join('\n'), words])).values()];
  const touchesAll = old.some(isImplicit) || objects.some(isPlatform);
  const removesResources = old.some(({ key }) => !after.index.get(key)?.declared);
  return (source) => {
    // A template can make up a name that none of its files spells out.
    const isChart = source.recipe.files.some((file) => file.endsWith('Chart.yaml'));
    const text = [source.unit.namespace ?? '', ...source.texts].join('\n');
    return (
      touchesAll ||
      (removesResources && (isChart || GUARD.test(text))) ||
      (mayBeComposite && PLATFORM.test(text)) ||
      distinct.some((words) => words.every((word) => hasWord(text, word)))
    );
  };
}

/** Sets of words, of which a file that refers to the object, or claims its external resource, has one in full. */
function cluesTo(object: ModelObject): string[][] {
  const place = object.namespace ? [object.namespace] : [];
  const externalName = object.annotation(EXTERNAL_NAME_ANNOTATION);
  const labels = object.role === 'other' ? [] : Object.keys(object.labels);
  return [
    object.role === 'config' && object.namespace ? place : [object.name, ...place],
    ...(externalName ? [[externalName]] : []),
    ...labels.map((key) => ['matchLabels', key, object.label(key) ?? '', ...place]),
  ];
}

function hasWord(text: string, word: string): boolean {
  for (let index = word ? text.indexOf(word) : -1; index >= 0; index = text.indexOf(word, index + 1)) {
    if (!/[a-z\d]/i.test(text[index - 1] ?? '') && !/[a-z\d]/i.test(text[index + word.length] ?? '')) {
      return true;
    }
  }
  return false;
}
