import { Renderer } from './renderer';
import { sampleOne, sampleTwo } from './samples/sampling';
import { unseenBetween, unseenIn } from './unseen';
import { Pair } from '../model/collections/pair';
import { Composed } from '../model/composed';
import { Model } from '../model/model';

export function renderModel(model: Model): Model {
  const renderer = new Renderer(model).renderInput();
  const sampled = once(() => sampleOne(renderer));
  return modelOf(renderer, {
    samples: once(() => sampleModelOf(sampled())),
    unseen: () => unseenIn([renderer, sampled() ?? []].flat()),
  });
}

export function renderRevisions(was: Model, is: Model): Pair<Model> {
  const before = new Renderer(was).renderInput();
  const after = new Renderer(is, before).renderInput();
  const sampled = sampleTwo(before, after);
  const [samplesBefore, samplesAfter] = sampled?.map(sampleModelOf) ?? [];
  const unseen = unseenBetween([[before, after], ...(sampled && !is.live?.showsAllUsers ? [sampled] : [])]);
  return {
    before: modelOf(before, { samples: () => samplesBefore, unseen: () => unseen.before }),
    after: modelOf(after, { samples: () => samplesAfter, unseen: () => unseen.after }),
  };
}

function modelOf({ model, library, given, renderings }: Renderer, more: Pick<Composed, 'samples' | 'unseen'>): Model {
  const written = library.objects.filter((object) => !given.has(object));
  const composed = [...renderings.values()].flatMap(({ objects }) => objects);
  return new Model([...written, ...composed], { ...model.options, composed: { source: model, renderings, ...more } });
}

/** The samples and what they compose, among the objects that they may refer to. */
function sampleModelOf(renderer: Renderer | undefined): Model | undefined {
  if (!renderer) {
    return undefined;
  }
  const { model, library, given, renderings } = renderer;
  const surroundings = library
    .oneOfEach()
    .filter((object) => !['composite', 'composition'].includes(object.role) && !given.has(object));
  const samples = [...renderings.values()].flatMap(({ composite, objects }) =>
    composite.composed ? objects : [composite, ...objects],
  );
  const composed: Composed = { source: model, renderings, samples: () => undefined, unseen: () => [] };
  return new Model([...surroundings, ...samples], { ...model.options, composed });
}

function once<T>(compute: () => T): () => T {
  let result: [T] | undefined;
  return () => (result ??= [compute()])[0];
}
