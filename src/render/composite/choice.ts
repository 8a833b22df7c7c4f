import { CompositeDefinition, crossplaneFieldsOf } from './definition';
import { hasLabels, Library } from './library';
import { CompositionChoice } from '../../model/composed';
import { fieldsOf, isFields, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Composition } from '../composition';

/** The Compositions that Crossplane chooses from for a new composite resource or claim. */
export function chooseComposition(
  composite: ModelObject,
  definition: CompositeDefinition | undefined,
  library: Library,
): CompositionChoice {
  const available = library.compositionsFor(definition ?? composite, composite);
  const byName = (by: CompositionChoice['by'], reference: unknown): CompositionChoice | undefined => {
    const name = textOf(valueAt(reference, 'name'));
    return name ? { by, name, available, candidates: available.filter((each) => each.name === name) } : undefined;
  };
  const xrd = definition?.xrd?.spec;
  const { compositionRef, compositionSelector } = crossplaneFieldsOf(composite, definition);
  const named =
    byName('enforced', xrd?.enforcedCompositionRef) ??
    byName('reference', compositionRef) ??
    (isFields(compositionSelector) ? undefined : byName('default', xrd?.defaultCompositionRef));
  if (named) {
    return named;
  }

  const labelled = available.filter((each) => hasLabels(each, fieldsOf(valueAt(compositionSelector, 'matchLabels'))));
  const version = definition?.version ?? composite.version;
  const ofVersion = labelled.filter((each) => Composition.of(each).type.version === version);
  // A rule reports a Composition for the wrong version. Rendering it all the same shows what else is wrong with it.
  const candidates = ofVersion.length ? ofVersion : labelled;
  return {
    ...(isFields(compositionSelector) ? { by: 'selector', selector: compositionSelector } : { by: 'type' }),
    available,
    candidates,
  };
}

/** Crossplane stores its choice in the composite, so only a name moves one that exists to another Composition. */
export function keepChoice(fresh: CompositionChoice, earlier: CompositionChoice | undefined): CompositionChoice {
  if (fresh.by === 'enforced' || fresh.by === 'reference' || !earlier) {
    return fresh;
  }
  const names = earlier.name ? [earlier.name] : earlier.candidates.map(({ name }) => name);
  if (!names.length) {
    return fresh;
  }
  const candidates = fresh.available.filter(({ name }) => names.includes(name));
  const isSame =
    candidates.length === fresh.candidates.length && candidates.every((each) => fresh.candidates.includes(each));
  const name = names.length === 1 ? names[0] : undefined;
  return isSame && candidates.length ? fresh : { by: 'earlier choice', name, available: fresh.available, candidates };
}

/** Why a composite that exists does not move to the newest revision of its Composition, if it does not. */
export function pinOf(
  composite: ModelObject,
  definition: CompositeDefinition | undefined,
  composition: ModelObject,
): 'policy' | 'selector' | undefined {
  const own = crossplaneFieldsOf(composite, definition);
  const xrd = definition?.xrd?.spec;
  if ((own.compositionUpdatePolicy ?? xrd?.defaultCompositionUpdatePolicy) === 'Manual') {
    return 'policy';
  }
  const selector = own.compositionRevisionSelector ?? xrd?.defaultCompositionRevisionSelector;
  // A revision has the labels that its Composition had when the revision was made, and one with its name.
  const { 'crossplane.io/composition-name': _name, ...labels } = fieldsOf(valueAt(selector, 'matchLabels'));
  return hasLabels(composition, labels) ? undefined : 'selector';
}
