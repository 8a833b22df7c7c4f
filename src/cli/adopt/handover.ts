// What has to be done, or would go wrong, when the project takes over from whatever delivers the objects now.
import { join } from 'node:path';
import { Remark } from '../../codegen/adopt/objects/select';
import { CommandError } from '../../input/command-error';
import { UNNAMED_RELEASE } from '../../input/recipes/helm';
import { groupBy } from '../../model/collections/multimap';
import { RESOURCE_POLICY } from '../../model/engines/helm';
import { SourceDocument, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Unit } from '../../model/sources/unit';
import { listed } from '../../rules/wording';

const RENDER_CHART =
  'helm template NAME CHART --namespace NAMESPACE --values FILE --include-crds --skip-tests | ' +
  'cdk8s-crossplane adopt - --output DIR';

/** Refuses a chart that uses the name of its release, if nothing in the repository gives one. */
export function requireReleaseNames(documents: readonly SourceDocument[]): void {
  const misnamed = documents.filter(
    (document) => document.origin.unit?.kind === 'chart' && mentions(document, UNNAMED_RELEASE),
  );
  if (misnamed.length) {
    throw new CommandError(
      `a chart writes the name of its release into ${namesOf(misnamed)}. That name is not known, and a wrong one would ` +
        'rename or change objects, so nothing was written. Render the chart as it is installed, or choose other units with --unit:',
      [RENDER_CHART],
    );
  }
}

/** @param folders where the project writes the objects of each app, by its name */
export function handoverRemarks(
  documents: readonly SourceDocument[],
  folders: ReadonlyMap<string, string>,
  output: string,
): Remark[] {
  const texts = [...groupBy(documents, ({ origin }) => origin.unit ?? null)].flatMap(([unit, some]) => [
    unit?.owner && folders.has(unit.name) && ownerText(unit, unit.owner, join(output, folders.get(unit.name)!), some),
    unit?.kind === 'chart' &&
      `the chart ${unit.name} was rendered with its default values, in the namespace default. If it is installed with ` +
        `others, adopt it again: ${RENDER_CHART}`,
    // Argo CD reads Helm's annotations in plain manifests as it does in a chart.
    ...(unit?.kind === 'application' ? [] : helmAnnotationTexts(some)),
  ]);
  return texts.flatMap((text) => (text ? [{ severity: 'warning', text }] : []));
}

/** The Applications and Kustomizations are adopted as they are, and so still point at the old files. */
function ownerText(unit: Unit, owner: SourceDocument, folder: string, documents: readonly SourceDocument[]): string {
  const start = `${ModelObject.apart(owner)} still delivers the old files. Its objects are now in ${folder}`;
  if (unit.kind === 'helm-release') {
    return `${start}: removing it would uninstall them`;
  }
  const repoint = `${start}: point it there without replacing it, and drop any name prefixes`;
  const withVariables = documents.filter((document) => mentions(document, '${'));
  if (withVariables.length && valueAt(owner.manifest, 'spec', 'postBuild', 'substituteFrom')) {
    return (
      `${repoint} and patches that it has, since they are applied already. Keep its postBuild while variables remain in ` +
      `${namesOf(withVariables)}, and write $\${...} there for any \${...} that Flux must leave alone`
    );
  }
  return `${repoint}, patches, Helm values and substitutions that it has, since they are applied already`;
}

function helmAnnotationTexts(documents: readonly SourceDocument[]): (string | false)[] {
  const [hooks, kept] = ['helm.sh/hook', RESOURCE_POLICY].map((key) =>
    documents.filter((document) => ModelObject.apart(document).annotation(key)),
  );
  return [
    hooks.length > 0 &&
      `Flux's Kustomizations and kubectl do not know helm.sh/hook, and would apply ${namesOf(hooks)} at once, like any ` +
        'other object. If one of them will deliver the project, remove these hooks from the code',
    kept.length > 0 &&
      `${RESOURCE_POLICY} does not stop Flux's Kustomizations, Argo CD or kubectl from pruning ${namesOf(kept)}. ` +
        "If one of them will deliver the project, add that engine's own annotation",
  ];
}

function mentions({ manifest }: SourceDocument, text: string): boolean {
  return JSON.stringify(manifest).includes(text);
}

function namesOf(documents: readonly SourceDocument[]): string {
  return listed(documents.map((document) => String(ModelObject.apart(document))));
}
