import { fieldsOf, listOf, Manifest, textOf, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';

const bases = new WeakMap<Model, ReadonlyMap<ModelObject, Model>>();

/** Makes a rule about policies judge the resources that Compositions spell out, too. */
export function alsoInCompositions(rule: Rule): Rule {
  return {
    ...rule,
    *check(model): Iterable<Violation> {
      yield* rule.check(model);
      for (const [composition, composed] of basesOf(model)) {
        for (const violation of rule.check(composed)) {
          yield {
            ...violation,
            objects: [composition],
            field: ['spec'],
            message: `in ${composition}, ${violation.message}`,
          };
        }
      }
    },
  };
}

function basesOf(model: Model): ReadonlyMap<ModelObject, Model> {
  let models = bases.get(model);
  if (!models) {
    models = new Map(
      model.withRole('composition').map((composition) => {
        const inputs = [composition.spec, ...listOf(composition.spec.pipeline).map((step) => valueAt(step, 'input'))];
        const manifests = inputs.flatMap((input) => listOf(valueAt(input, 'resources'))).flatMap(manifestOf);
        return [
          composition,
          new Model(
            manifests.map((manifest) => ({ manifest, origin: {} })),
            { catalog: model.catalog },
          ),
        ];
      }),
    );
    bases.set(model, models);
  }
  return models;
}

/** An entry's base under the entry's name, unless a patch may replace its policies. */
function manifestOf(entry: unknown, position: number): Manifest[] {
  const { name, base, patches } = fieldsOf(entry);
  const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => textOf(valueAt(base, field)));
  const patched = listOf(patches).some(
    (patch) =>
      valueAt(patch, 'type') === 'PatchSet' ||
      /^spec\.(deletionPolicy|managementPolicies)/.test(
        textOf(valueAt(patch, 'toFieldPath') ?? valueAt(patch, 'fromFieldPath')) ?? '',
      ),
  );
  if (!apiVersion || !kind || patched) {
    return [];
  }
  return [
    {
      ...fieldsOf(base),
      apiVersion,
      kind,
      metadata: { ...fieldsOf(valueAt(base, 'metadata')), name: textOf(name) ?? `#${position + 1}` },
    },
  ];
}
