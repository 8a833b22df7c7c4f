import { splitApiVersion } from '../catalog/groups';
import { Fields, fieldsOf, isFields, listOf, textOf, valueAt } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { deletesExternalResource } from '../model/policies';

/** One resource that a Composition makes for each composite. Its name is its identity. */
export interface Entry {
  readonly name: string;
  /** Group and kind, if they are written out. */
  readonly type?: string;
  /** The name of the provider config in its base, unless a patch may choose another. */
  readonly config?: string;
  /** `plain`: it has no external resource. */
  readonly fate: 'destroyed' | 'kept' | 'plain';
}

export interface Recipe {
  readonly entries: ReadonlyMap<string, Entry>;
  /** The steps that are programs, whose output only running them would show. */
  readonly programs: string;
}

const NAME_IN_PROGRAM =
  /(?:composition-resource-name["']?\s*[:=]\s*["']?|setResourceNameAnnotation\s+")([\w.-]+)(?:["']|[ \t]*$)/m;
const PLAIN_KINDS = /^((Cluster)?ProviderConfig|(Cluster)?Usage|EnvironmentConfig)$/;
const KUBERNETES_GROUP = /^[a-z]*$|\.k8s\.io$/;
const COMPOSITE_FIELDS = [
  'compositionRef',
  'compositionSelector',
  'compositionUpdatePolicy',
  'compositeDeletePolicy',
  'writeConnectionSecretToRef',
];

const recipes = new WeakMap<ModelObject, Recipe>();

/** What a Composition makes, as far as its text shows. */
export function recipeOf(composition: ModelObject): Recipe {
  let recipe = recipes.get(composition);
  if (!recipe) {
    const steps = listOf(composition.spec.pipeline).map(fieldsOf);
    const isList = (step: Fields): boolean => Array.isArray(valueAt(step, 'input', 'resources'));
    const listed = [composition.spec, ...steps.filter(isList).map(({ input }) => fieldsOf(input))].flatMap(
      ({ resources }) => listOf(resources),
    );
    const programs = steps.filter(
      (step) => !isList(step) && !/auto-?ready|environment-configs/.test(String(valueAt(step, 'functionRef', 'name'))),
    );
    const entries = [
      ...programs.flatMap(({ input }) => textsIn(input)).flatMap(entriesOfProgram),
      ...listed.flatMap(listedEntry),
    ];
    recipe = {
      entries: new Map(entries.map((entry) => [entry.name, entry])),
      programs: programs.length ? JSON.stringify(programs) : '',
    };
    recipes.set(composition, recipe);
  }
  return recipe;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') {
    return [value];
  }
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function listedEntry(written: unknown, position: number): Entry[] {
  const { name, base, patches } = fieldsOf(written);
  if (!isFields(base)) {
    return [];
  }
  const { group } = splitApiVersion(String(base.apiVersion));
  const spec = fieldsOf(base.spec);
  const patched = listOf(patches).map((patch) =>
    String(valueAt(patch, 'toFieldPath') ?? valueAt(patch, 'fromFieldPath')),
  );
  const patchesPolicy = patched.some((path) => /^spec\.(deletionPolicy|managementPolicies)/.test(path));
  const config = patched.some((path) => path.startsWith('spec.providerConfigRef'))
    ? undefined
    : (textOf(valueAt(spec, 'providerConfigRef', 'name')) ?? 'default');
  const actions = Array.isArray(spec.managementPolicies) ? spec.managementPolicies : ['*'];
  const destroys =
    patchesPolicy || deletesExternalResource(actions, group.includes('.m.') ? undefined : textOf(spec.deletionPolicy));
  const plain =
    PLAIN_KINDS.test(String(base.kind)) ||
    (KUBERNETES_GROUP.test(group) && !/^(Namespace|PersistentVolumeClaim)$/.test(String(base.kind)));
  const fate = plain ? 'plain' : destroys ? 'destroyed' : 'kept';
  return [
    {
      name: textOf(name) ?? `#${position + 1}`,
      type: `${group}/${base.kind}`,
      config: plain ? undefined : config,
      fate,
    },
  ];
}

/** Templates and KCL name what they compose in an annotation. Only literal names can be read. */
function entriesOfProgram(text: string): Entry[] {
  return text.split(/^\s*---\s*$/m).flatMap((document) => {
    const names = Array.from(document.matchAll(new RegExp(NAME_IN_PROGRAM, 'gm')), (match) => match[1]);
    const orphans =
      names.length === 1 &&
      (/managementPolicies\W*(?:(?:Observe|Create|Update|LateInitialize)[^\w*{]*)+(?![\w]*Delete)(?:$|[a-z])/.test(
        document,
      ) ||
        (/deletionPolicy\W+Orphan/.test(document) && !/\.m\.|managementPolicies/.test(document)));
    const fate = !document.includes('forProvider') ? 'plain' : orphans ? 'kept' : 'destroyed';
    return names.map((name): Entry => ({ name, fate }));
  });
}

/** The entries that composites lose, each with its external resource, when one recipe takes the place of another. */
export function lostEntries(before: Recipe, after: Recipe): Entry[] {
  return [...before.entries.values()].filter(({ name, type, fate }) => {
    const next = after.entries.get(name);
    if (fate === 'plain') {
      return false;
    }
    if (next) {
      return type !== undefined && next.type !== undefined && type !== next.type;
    }
    // A program may still arrive at the name in a way that cannot be read.
    return !after.programs.includes(`\\"${name}\\"`);
  });
}

/** The Compositions in the input that may build this composite resource or claim. */
export function compositionsOf(model: Model, composite: ModelObject): ModelObject[] {
  return model
    .needs(composite)
    .filter(({ kind }) => kind === 'composition')
    .map(({ to }) => to);
}

/** Whether the object is a composite resource or a claim. Without its XRD or Composition, only its fields can tell. */
export function isComposite(model: Model, object: ModelObject): boolean {
  if (object.role !== 'other') {
    return object.role === 'composite';
  }
  return (
    compositionsOf(model, object).length > 0 ||
    isFields(object.spec.crossplane) ||
    COMPOSITE_FIELDS.some((field) => field in object.spec)
  );
}

/** What deleting a composite does to the external resources behind it. */
export function fateOfComposite(model: Model, composite: ModelObject): 'destroyed' | 'kept' | 'unknown' {
  const candidates = compositionsOf(model, composite).map(recipeOf);
  const destroys = ({ entries, programs }: Recipe): boolean =>
    [...entries.values()].some(({ fate }) => fate === 'destroyed') ||
    (programs.includes('forProvider') && !/Orphan|managementPolicies/.test(programs));
  if (candidates.some(destroys)) {
    return 'destroyed';
  }
  return candidates.length && candidates.every(({ programs }) => !programs) ? 'kept' : 'unknown';
}
