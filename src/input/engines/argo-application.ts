import { argoSourceRecipe } from './argo-source';
import { Context, Declaration, missingRecipe, nameIn, namespaceOf, remoteRecipe, unitName } from './declaration';
import { RESOURCES_FINALIZER } from '../../model/engines/argo-cd';
import { FieldPath, Fields, fieldsOf, isFields, listOf, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { joinRecipes, Recipe, withFinish, withoutCredentials } from '../recipes/recipe';

const OWN_CLUSTER = /^(in-cluster|https:\/\/kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?\/?)$/;

/** One source of an Application, and where it is written. */
export interface ArgoSource {
  readonly fields: Fields;
  readonly at: FieldPath;
  /** Its folder, if it is in this repository. */
  readonly folder?: string;
}

/** The unit of an Argo CD Application. */
export function readApplication(application: SourceDocument, context: Context): Declaration {
  const { manifest } = application;
  const spec = fieldsOf(manifest.spec);
  const target = textOf(valueAt(spec, 'destination', 'name')) ?? textOf(valueAt(spec, 'destination', 'server'));
  const automated = valueAt(spec, 'syncPolicy', 'automated');
  const isAutomated = isFields(automated) && automated.enabled !== false;
  const options = listOf(valueAt(spec, 'syncPolicy', 'syncOptions'));
  const finalizers = listOf(valueAt(manifest, 'metadata', 'finalizers'));
  const sources = sourcesOf(spec, context);
  const local = sources.filter(({ folder }) => folder);
  return {
    name: unitName('Application', nameIn(manifest), namespaceOf(application)),
    kind: 'application',
    engine: 'argo-cd',
    destination: target && !OWN_CLUSTER.test(target) ? withoutCredentials(target) : undefined,
    namespace: textOf(valueAt(spec, 'destination', 'namespace')),
    // Whoever syncs by hand is asked to prune, and the Application stays out of sync until they do.
    prunes: !isAutomated || automated.prune === true,
    cascades:
      finalizers.some((each) => String(each).startsWith(RESOURCES_FINALIZER)) && !options.includes('Delete=false'),
    folders: local.map(({ folder }) => folder as string),
    possibleFolders: sources.flatMap(({ fields }) => folderAboveParameter(fields, context) ?? []),
    revisions: local.map(({ fields }) => `${fields.repoURL} at ${textOf(fields.targetRevision) ?? 'HEAD'}`),
    recipe: async () => {
      const recipes = sources.flatMap((source) => recipeOf(source, sources, application, context) ?? []);
      return recipes.length === 1 ? recipes[0] : withFinish(joinRecipes(recipes), {}, withLastCopies);
    },
  };
}

function sourcesOf(spec: Fields, { sources }: Context): ArgoSource[] {
  const dry = valueAt(spec, 'sourceHydrator', 'drySource');
  const written = listOf(spec.sources).length
    ? listOf(spec.sources).map((source, index) => ({ source, at: ['spec', 'sources', index] }))
    : [{ source: dry ?? spec.source, at: dry ? ['spec', 'sourceHydrator', 'drySource'] : ['spec', 'source'] }];
  return written
    .filter(({ source }) => isFields(source))
    .map(({ source, at }) => {
      const fields = fieldsOf(source);
      const path = textOf(fields.path) ?? (fields.ref ? undefined : '.');
      const isReadable = path && !fields.chart && !path.includes('{{');
      return { fields, at, folder: isReadable ? sources.locate(String(fields.repoURL), path) : undefined };
    });
}

/** `clusters`, for the path `clusters/{{name}}/apps`. */
function folderAboveParameter({ repoURL, path }: Fields, { sources, repository }: Context): string | undefined {
  const start = /^([^{]*\w)\/[^/]*\{\{/.exec(textOf(path) ?? '')?.[1];
  const folder = start && sources.locate(String(repoURL), start);
  return folder && repository.tree.entryAt(folder) ? folder : undefined;
}

function recipeOf(
  source: ArgoSource,
  all: readonly ArgoSource[],
  application: SourceDocument,
  context: Context,
): Recipe | undefined {
  const { fields, folder } = source;
  if (fields.ref && !fields.path && !fields.chart) {
    return undefined;
  }
  if (folder && !context.repository.tree.entryAt(folder)) {
    return missingRecipe(String(fields.path));
  }
  const { recipe, valueFiles } = argoSourceRecipe(source, all, application, context);
  if (recipe) {
    return recipe;
  }
  const url = withoutCredentials(String(fields.repoURL));
  const what = fields.chart ? `the chart ${fields.chart}` : `the folder ${fields.path ?? '.'} of ${url}`;
  const texts = valueFiles.map((file) => context.repository.documentsIn(file).map((document) => document.fields));
  const destination = valueAt(application.manifest, 'spec', 'destination');
  return { ...remoteRecipe(what, [fields, destination, texts]), files: valueFiles };
}

/** Of the sources that give one object, the last wins. */
function withLastCopies<T extends { readonly documents: readonly SourceDocument[] }>(built: T): T {
  const keyOf = ({ manifest }: SourceDocument, position: number): string =>
    JSON.stringify([
      manifest.apiVersion.replace(/\/?v\d\w*$/, ''),
      manifest.kind,
      valueAt(manifest, 'metadata', 'namespace'),
      nameIn(manifest) || position,
    ]);
  return {
    ...built,
    documents: [...new Map(built.documents.map((each, index) => [keyOf(each, index), each])).values()],
  };
}
