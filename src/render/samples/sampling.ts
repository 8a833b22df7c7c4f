import { conditionsAdded, EntrySite, entrySitesOf } from './entry-conditions';
import { SampleValues, Variant } from './values';
import { isAlwaysSampled, Rendering, RenderingGap, SampleOrigin } from '../../model/composed';
import { Manifest } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { nearest } from '../composite/library';
import { entriesNamedIn, mayMake } from '../composite/unseen-entries';
import { Composition } from '../composition';
import { Renderer } from '../renderer';
import { unknownValue } from '../unknown';

/** Each sample costs a few runs of the pipeline, and the first ones are the most telling. */
const MOST_SAMPLES = 100;
/** Many combinations give the same sample, such as those of the fields of a group that is left out. */
const MOST_TRIES = 10_000;
const TOO_MANY: RenderingGap = {
  reason: `its XRD has more choices and optional fields than ${MOST_SAMPLES} samples can try`,
  remedy: 'add the path that has its composite resources to the input',
};

/** A sample composite before it belongs to a revision. */
interface Sample extends SampleOrigin {
  readonly manifest: Manifest;
}

/** Renders samples for each Composition that no composite in the input uses, or that always asks for them. */
export function sampleOne(real: Renderer): Renderer | undefined {
  const used = new Set(ofInput(real).map(({ composition }) => composition));
  const sampled = real.library.compositions.filter(
    (each) => !each.isOutsider && (!used.has(each) || isAlwaysSampled(each)),
  );
  if (!sampled.length) {
    return undefined;
  }
  const renderer = new Renderer(real.model);
  sampled.forEach((composition, position) =>
    render(renderer, composition, samplesOf(real, composition, `${position}`), used.has(composition)),
  );
  return renderer;
}

/**
 * Renders samples for each Composition that the change may affect, unless a composite in both revisions uses it and
 * it does not ask for them. Those made from the earlier XRD stand for existing composites, so both revisions have them.
 */
export function sampleTwo(was: Renderer, is: Renderer): [Renderer, Renderer] | undefined {
  const before = new Renderer(was.model);
  const after = new Renderer(is.model, before);
  const renderings = ofInput(is);
  const used = new Set(renderings.map(({ choice }) => choice?.candidates[0]));
  const usedInBoth = new Set(
    renderings.map(({ composite, choice }) => was.counterpartOf(composite) && choice?.candidates[0]),
  );
  const reachesAll = changesSurroundings(was, is);

  is.library.compositions.forEach((composition, position) => {
    const copies = was.library.compositions.filter(({ key }) => key === composition.key);
    const earlier = copies.length ? nearest(copies, composition) : undefined;
    const xrds = [was, is].map(
      ({ library }) => library.definitionOf(Composition.of(composition).type, composition)?.xrd?.spec,
    );
    const isAffected = reachesAll || !sameValue(earlier?.spec, composition.spec) || !sameValue(xrds[0], xrds[1]);
    const isUsed = (earlier ? usedInBoth : used).has(composition);
    if (!isAffected || composition.isOutsider || (isUsed && !isAlwaysSampled(composition))) {
      return;
    }
    const existing = earlier ? samplesOf(was, earlier, `${position}`, composition) : [];
    if (earlier) {
      render(before, earlier, existing, isUsed);
      addEntriesNotReached(before, earlier, composition);
    }
    const isNewSchema = !earlier || !sameValue(xrds[0], xrds[1]);
    render(
      after,
      composition,
      [...existing, ...(isNewSchema ? samplesOf(is, composition, `${position}-new`) : [])],
      isUsed,
    );
  });
  return after.renderings.size ? [before, after] : undefined;
}

/** A snapshot may show only some of the composites that are kept elsewhere, so those do not take the place of samples. */
function ofInput({ renderings }: Renderer): Rendering[] {
  return [...renderings.values()].filter(({ composite }) => !composite.delivered.isOutsider);
}

/**
 * No sample meets a condition on a label, a key of a map or the length of a list, but a real composite may. So an entry
 * that no sample makes still needs approval when its name leaves the template, or when it gets a further condition.
 */
function addEntriesNotReached({ renderings }: Renderer, earlier: ModelObject, later: ModelObject): void {
  const samples = [...renderings.values()].filter(({ composition }) => composition === earlier);
  const reached = new Set(
    samples.flatMap(({ objects, unseenEntries }) => [
      ...objects.map(({ composed }) => composed?.entry),
      ...unseenEntries,
    ]),
  );
  const [was, is] = [earlier, later].map(Composition.of);
  const templates = was.steps.filter(({ listsResources }) => !listsResources);
  const removed = [...new Set(entriesNamedIn(templates))].filter(
    (entry) => !reached.has(entry) && (!mayMake(is.steps, entry) || conditionsAdded(was, is, entry).length > 0),
  );
  for (const sample of removed.length ? samples : []) {
    renderings.set(sample.composite, { ...sample, unseenEntries: [...sample.unseenEntries, ...removed] });
  }
}

/** Whether anything that a Composition may read or use is edited or removed. */
function changesSurroundings(was: Renderer, is: Renderer): boolean {
  return was.library.objects.some((object) => {
    if (was.renderings.has(object) || ['managed', 'composition', 'definition'].includes(object.role) || !object.name) {
      return false;
    }
    const next = is.model.index.find(object);
    const copies = next ? [next, ...(is.model.index.repeats.get(next) ?? [])] : [];
    return !copies.some(({ manifest }) => sameValue(manifest, object.manifest));
  });
}

/** @param later the Composition in the later revision, which may read fields that this one does not */
function samplesOf({ library }: Renderer, object: ModelObject, label: string, later?: ModelObject): Sample[] {
  const composition = Composition.of(object);
  const { group, version, kind } = composition.type;
  if (!kind) {
    return [];
  }
  const definition = library.definitionOf(composition.type, object);
  const isMentioned = (name: string): boolean =>
    [object, later ?? object].some((each) => name.split(/\W/).every((word) => Composition.of(each).mentions(word)));
  const values = new SampleValues(definition?.authoredSpec ?? {}, isMentioned);
  // Where an XRD offers claims, its Compositions count on the name and namespace of one.
  const sampleKind = definition?.claimKind ?? kind;
  const isNamespaced = definition?.scope === 'Namespaced' || sampleKind !== kind;
  const samples = new Map<string, Sample>();
  let tries = 0;
  for (const variant of variantsOf(values, object, later)) {
    const content = JSON.stringify(values.build(variant, '').spec);
    if ((samples.size === MOST_SAMPLES && !samples.has(content)) || ++tries > MOST_TRIES) {
      return [...samples.values()].map((sample, position) => (position ? sample : { ...sample, gap: TOO_MANY }));
    }
    if (!samples.has(content)) {
      const own = `sample-${label}-${samples.size}`;
      const namespace = isNamespaced ? { namespace: unknownValue(`${own}.namespace`) } : {};
      const { spec, values: described } = values.build(variant, own);
      const metadata = { name: unknownValue(own), ...namespace };
      samples.set(content, {
        manifest: { apiVersion: `${group}/${version}`, kind: sampleKind, metadata, spec },
        values: described,
      });
    }
  }
  return [...samples.values()];
}

/** The usual samples, and then every combination of the fields that the conditions of one entry read. */
function* variantsOf(values: SampleValues, object: ModelObject, later?: ModelObject): Iterable<Variant> {
  yield* values.variants();
  const [was, is] = [object, later ?? object].map((each) => entrySitesOf(Composition.of(each)));
  const conditionsOf = (sites: readonly EntrySite[], name: string): string =>
    sites.flatMap((site) => (site.name === name ? site.conditions.map(({ text }) => text) : [])).join(' ');
  for (const name of new Set(was.map((site) => site.name))) {
    const [earlier, current] = [conditionsOf(was, name), conditionsOf(is, name)];
    if (earlier !== current || isAlwaysSampled(object)) {
      yield* values.combinations(new Set(`${earlier} ${current}`.match(/\w+/g)));
    }
  }
}

function render(renderer: Renderer, composition: ModelObject, samples: readonly Sample[], isUsed: boolean): void {
  const { file, line, constructPath } = composition.origin;
  for (const { manifest, ...sample } of samples) {
    const origin = { file, line, constructPath, sample: { ...sample, besideComposites: isUsed } };
    const classification = {
      role: 'composite',
      namespaced: renderer.model.index.classify(manifest).namespaced,
    } as const;
    renderer.renderTree(new ModelObject({ manifest, origin }, classification, true), composition);
  }
}
