import { join } from 'node:path';
import { Context, Declaration, nameIn, namespaceOf, unitName } from './declaration';
import { withCommonMetadata } from './flux-kustomization';
import { fluxDestination, readFluxSource, revisionsOf, unreadableSource } from './flux-source';
import { Fields, fieldsOf, listOf, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { CHART_FILE, helmRecipe } from '../recipes/helm';
import { valueByName, valuesInFile, valuesInObject, ValuesLayer } from '../recipes/helm-origins';
import { withFinish } from '../recipes/recipe';
import { isWithin } from '../trees/tree';

/** The fields that decide what a release holds. */
const CONTENT = ['chart', 'chartRef', 'releaseName', 'targetNamespace', 'values', 'postRenderers', 'commonMetadata'];

/** The unit of a Flux HelmRelease. */
export async function readHelmRelease(document: SourceDocument, context: Context): Promise<Declaration> {
  const { manifest, origin } = document;
  const spec = fieldsOf(manifest.spec);
  const chart = fieldsOf(valueAt(spec, 'chart', 'spec'));
  const ownNamespace = namespaceOf(document);
  const namespace = textOf(spec.targetNamespace) ?? ownNamespace;
  const path = textOf(chart.chart) ?? '.';
  const source = await readFluxSource(spec.chartRef ?? chart.sourceRef, path, ownNamespace, context);
  const releaseName = textOf(spec.releaseName) ?? [spec.targetNamespace, nameIn(manifest)].filter(Boolean).join('-');
  const storageNamespace = textOf(spec.storageNamespace) ?? ownNamespace;
  const chartName = source.folder && context.repository.documentsIn(join(source.folder, CHART_FILE))[0]?.fields.name;
  return {
    name: unitName('HelmRelease', nameIn(manifest), ownNamespace),
    kind: 'helm-release',
    engine: 'helm',
    destination: fluxDestination(spec),
    namespace,
    release: chartName ? JSON.stringify([releaseName, namespace, storageNamespace, chartName]) : undefined,
    prunes: true,
    cascades: spec.suspend !== true,
    folders: source.folder ? [source.folder] : [],
    revisions: revisionsOf(source),
    async recipe() {
      const { repository, sources } = context;
      const { layers, flags, unseen } = await valuesFrom(spec, ownNamespace, context);
      const content = [
        CONTENT.map((field) => spec[field]),
        storageNamespace,
        layers.map(({ text }) => text),
        flags,
        unseen,
      ];
      const what = `the chart ${chart.chart ?? valueAt(spec, 'chartRef', 'name')}`;
      const unreadable = unreadableSource(source, what, content, context);
      if (unreadable) {
        return unreadable;
      }
      const files = [...listOf(chart.valuesFiles), ...(chart.valuesFile ? [chart.valuesFile] : [])]
        .map((file) => join(sources.root, String(file)))
        .filter((file) => repository.isFile(file) && isWithin(sources.root, repository.realPathOf(file)));
      const recipe = helmRecipe(repository, source.folder as string, {
        name: releaseName,
        namespace,
        values: [
          ...files.map((file) => valuesInFile(repository, file)),
          ...layers,
          ...(spec.values ? [valuesInObject(spec.values, origin, ['spec', 'values'])] : []),
        ],
        flags,
        replacesDefaults: files.length > 0,
        skipsCrds: valueAt(spec, 'install', 'crds') === 'Skip',
        isComplete: !unseen.length && !JSON.stringify(spec.values ?? '').includes('${'),
      });
      const more = { settings: spec.commonMetadata, unseen: [...unseen, ...unseenPostRenderers(spec)] };
      return withFinish(recipe, more, (built) => withCommonMetadata(built, fieldsOf(spec.commonMetadata)));
    },
  };
}

async function valuesFrom(
  spec: Fields,
  namespace: string | undefined,
  context: Context,
): Promise<{ layers: ValuesLayer[]; flags: string[]; unseen: Unseen[] }> {
  const result = { layers: [] as ValuesLayer[], flags: [] as string[], unseen: [] as Unseen[] };
  for (const { kind, name, valuesKey = 'values.yaml', targetPath } of listOf(spec.valuesFrom).map(fieldsOf)) {
    const holder = await context.find(String(kind), String(name), namespace);
    const at = ['data', String(valuesKey)];
    const text = kind === 'ConfigMap' ? textOf(valueAt(holder?.manifest, ...at)) : undefined;
    if (!holder || text === undefined) {
      result.unseen.push({
        what: `the values in ${kind} ${name}`,
        reason: `${holder ? "a Secret's values are not used" : 'it is not in this repository'}, so the chart was rendered without them`,
        remedy:
          'set the values that decide which objects exist in the HelmRelease, or in a ConfigMap of this repository',
        fingerprint: fingerprintOf(holder?.manifest.data, holder?.manifest.stringData, valuesKey, targetPath),
      });
    } else if (targetPath) {
      result.layers.push(valueByName(String(targetPath), text, holder.origin, at));
      result.flags.push(`--set=${targetPath}=${text}`);
    } else {
      result.layers.push(valuesInObject(text, holder.origin, at));
    }
  }
  return result;
}

function unseenPostRenderers({ postRenderers }: Fields): Unseen[] {
  if (!listOf(postRenderers).length) {
    return [];
  }
  return [
    {
      what: 'the effect of postRenderers',
      reason: 'they are not applied, so the chart was judged without them',
      remedy: 'move what they change in Crossplane objects into the chart',
      fingerprint: fingerprintOf(postRenderers),
    },
  ];
}
