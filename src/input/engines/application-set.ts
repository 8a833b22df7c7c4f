import { readApplication } from './argo-application';
import { Context, Declaration, nameIn, namespaceOf, unitName } from './declaration';
import { Generators } from './generators';
import { fillIn, merged, valuesMentionedIn } from './parameters';
import { RESOURCES_FINALIZER } from '../../model/engines/argo-cd';
import { Fields, fieldsOf, isFields, listOf, Manifest, Origin, SourceDocument, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { unseenRecipe } from '../recipes/recipe';
import { parseIfValid } from '../repository';

/** The units of the Applications that an ApplicationSet generates, and one more for what cannot be seen of them. */
export function readApplicationSet(set: SourceDocument, context: Context): Declaration[] {
  const spec = fieldsOf(set.manifest.spec);
  const generators = new Generators(context, spec.goTemplate === true);
  const preserves = valueAt(spec, 'syncPolicy', 'preserveResourcesOnDeletion') === true;
  const origin: Origin = {
    file: set.origin.file,
    line: set.origin.line,
    unit: set.origin.unit,
    lineOf: (path) => set.origin.lineOf?.(['spec', 'template', ...path]),
  };
  const unresolved: unknown[] = [];
  const declarations = listOf(spec.generators).flatMap((generator) => {
    const own = Object.values(fieldsOf(generator)).find((each) => isFields(valueAt(each, 'template')));
    const template = merged(spec.template, valueAt(own, 'template'));
    return generators.parametersOf(fieldsOf(generator)).map((parameters) => {
      const filled = fillIn([template, spec.templatePatch ?? ''], parameters, spec.goTemplate === true);
      const [application, patch] = filled.value as [unknown, string];
      if (!filled.isComplete) {
        unresolved.push(filled.value, parameters);
      }
      const fields = fieldsOf(merged(application, parseIfValid('', String(patch))[0]?.fields));
      const manifest = applicationOf(fields, namespaceOf(set), preserves);
      const declaration = readApplication({ manifest, origin }, context);
      // A name that cannot be worked out would be the same for all the Applications of the set.
      const values = valuesMentionedIn(nameIn(manifest), parameters);
      return values.length ? { ...declaration, name: `${declaration.name}(${values.join(',')})` } : declaration;
    });
  });

  // The template decides what the Applications that we cannot see deliver.
  const unseen = generators.unseen.map((each) =>
    generators.missesApplications
      ? { ...each, fingerprint: fingerprintOf(each.fingerprint, spec.template, spec.templatePatch) }
      : each,
  );
  if (unresolved.length) {
    unseen.push({
      what: 'the template',
      reason: 'some of its parameters are not known here, so they were left as they are written',
      remedy: 'run argocd appset generate, and keep or check the Applications that it prints',
      fingerprint: fingerprintOf(unresolved),
    });
  }
  return [...declarations, ...(unseen.length ? [unseenPart(set, unseen, !preserves)] : [])];
}

function applicationOf(template: Fields, namespace: string | undefined, preserves: boolean): Manifest {
  const metadata = fieldsOf(template.metadata);
  const finalizers = metadata.finalizers ?? (preserves ? [] : [RESOURCES_FINALIZER]);
  return {
    ...template,
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { ...metadata, namespace, finalizers },
  };
}

function unseenPart(set: SourceDocument, unseen: readonly Unseen[], cascades: boolean): Declaration {
  return {
    name: unitName('ApplicationSet', nameIn(set.manifest), namespaceOf(set)),
    kind: 'application',
    engine: 'argo-cd',
    prunes: true,
    cascades,
    folders: [],
    revisions: [],
    recipe: async () => ({ ...unseenRecipe(unseen[0]), unseen }),
  };
}
