import { CompositeDefinition, crossplaneFieldsOf } from './definition';
import { hasLabels } from './library';
import { CompositionChoice, Rendering } from '../../model/composed';
import { LiveComposite } from '../../model/live/composites';
import { Live } from '../../model/live/live';
import { Fields, fieldsOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';

const REVISION = { group: 'apiextensions.crossplane.io', kind: 'CompositionRevision' };
export const COMPOSITION_NAME_LABEL = 'crossplane.io/composition-name';

/**
 * What a snapshot shows of a composite, in the form of an earlier revision. So its resources keep their names, and it
 * keeps its Composition, just as they do from one revision of a plan to the next.
 */
export function renderingInCluster(composite: ModelObject, { settings, resources }: LiveComposite): Rendering {
  const name = textOf(valueAt(settings, 'compositionRef', 'name'));
  const choice: CompositionChoice = { by: 'earlier choice', name, candidates: [], available: [] };
  const objects = Array.from(resources, ([entry, resource]) => {
    const { status: _status, ...manifest } = resource.manifest;
    const { name: own, generateName, namespace, labels, annotations, ownerReferences } = resource.metadata;
    const metadata = { name: own, generateName, namespace, labels, annotations, ownerReferences };
    const origin = { ...resource.origin, composed: { composite, entry, pattern: entry } };
    const written = Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined));
    return new ModelObject({ manifest: { ...manifest, metadata: written }, origin }, resource, true);
  });
  return { composite, choice, objects, gaps: [], unseenEntries: [], remarks: [] };
}

/** Why a composite in the cluster does not follow its Composition, and the revision that it runs if the snapshot has it. */
export interface LivePin {
  readonly by: 'policy' | 'selector';
  readonly revision?: ModelObject;
}

/** One composite, in the revision that is being rendered and, in a plan, the one before. */
export interface PinSubject {
  readonly composite: ModelObject;
  readonly earlier?: ModelObject;
  readonly definition?: CompositeDefinition;
  /** The Composition that it has chosen, as this revision has it. */
  readonly composition: ModelObject;
}

/** Undefined if the composite follows its Composition, or if it is only now being pinned, which may come too late. */
export function pinInCluster(live: Live, { settings }: LiveComposite, subject: PinSubject): LivePin | undefined {
  const { composite, earlier, definition, composition } = subject;
  const [own, was] = [composite, earlier].map((each) => (each ? crossplaneFieldsOf(each, definition) : {}));
  // An apply leaves a field alone unless the manifest has it, or had it before.
  const setting = (field: string): unknown => own[field] ?? (was[field] === undefined ? settings[field] : undefined);
  const revisions = live.ofType(REVISION);
  const named = (reference: unknown): ModelObject | undefined =>
    revisions.find(({ name }) => name === valueAt(reference, 'name'));

  const policy = setting('compositionUpdatePolicy') ?? definition?.xrd?.spec.defaultCompositionUpdatePolicy;
  if (policy === 'Manual') {
    const reference = own.compositionRevisionRef ?? settings.compositionRevisionRef;
    const isInForce = settings.compositionUpdatePolicy === 'Manual' || own.compositionRevisionRef !== undefined;
    return isInForce && reference ? { by: 'policy', revision: named(reference) } : undefined;
  }
  const labels = labelsIn(setting('compositionRevisionSelector'));
  if (hasLabels(composition, labels) || !settings.compositionRevisionSelector) {
    return undefined;
  }
  const [newest] = revisions
    .filter((each) => each.label(COMPOSITION_NAME_LABEL) === composition.name && hasLabels(each, labels))
    .sort((left, right) => Number(right.spec.revision) - Number(left.spec.revision));
  return { by: 'selector', revision: newest };
}

function labelsIn(selector: unknown): Fields {
  const { [COMPOSITION_NAME_LABEL]: _name, ...labels } = fieldsOf(valueAt(selector, 'matchLabels'));
  return labels;
}
