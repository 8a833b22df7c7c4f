import { Sources } from './sources';
import { splitApiVersion } from '../../catalog/groups';
import { Fields, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { Unit } from '../../model/sources/unit';
import { fingerprintOf } from '../../model/sources/unseen';
import { Recipe, unseenRecipe } from '../recipes/recipe';
import { Repository } from '../repository';

/** What an Application, a Flux Kustomization or a HelmRelease says about the unit that it delivers. */
export interface Declaration extends Omit<Unit, 'cluster' | 'owner'> {
  /** The cluster that it names. Undefined for the cluster that the object itself is in. */
  readonly destination?: string;
  /** The folders of this repository that it delivers. */
  readonly folders: readonly string[];
  /** Folders of which it delivers some part, where the rest of its path is a parameter that we do not know. */
  readonly possibleFolders?: readonly string[];
  /** The repositories and revisions that it reads those folders from. */
  readonly revisions: readonly string[];
  recipe(): Promise<Recipe>;
}

/** What reading a declaration may look at. */
export interface Context {
  readonly repository: Repository;
  readonly sources: Sources;
  /** Another object in the same cluster, such as a GitRepository or a ConfigMap, if the repository delivers it. */
  find(kind: string, name: string, namespace: string | undefined): Promise<SourceDocument | undefined>;
}

const DECLARING_TYPES = [
  'argoproj.io/Application',
  'argoproj.io/ApplicationSet',
  'kustomize.toolkit.fluxcd.io/Kustomization',
  'helm.toolkit.fluxcd.io/HelmRelease',
];

export function declaresUnits({ apiVersion, kind }: Fields): boolean {
  return DECLARING_TYPES.includes(`${splitApiVersion(textOf(apiVersion) ?? '').group}/${kind}`);
}

/** A quick test of a file or template, which spares building whatever cannot hold such an object. */
export function mayDeclareUnits(text: string): boolean {
  return (
    /argoproj\.io\/v1|(kustomize|helm)\.toolkit\.fluxcd\.io\/v\d/.test(text) &&
    /kind["']?\s*:\s*["']?(Application(Set)?|Kustomization|HelmRelease)\b/.test(text)
  );
}

export function nameIn(manifest: unknown): string {
  return String(valueAt(manifest, 'metadata', 'name') ?? '');
}

export function namespaceOf({ manifest, origin }: SourceDocument): string | undefined {
  return textOf(valueAt(manifest, 'metadata', 'namespace')) ?? origin.unit?.namespace;
}

/** `Application/stores`. The namespace is spelled out only if it is not the engine's usual one. */
export function unitName(kind: string, name: string, namespace: string | undefined): string {
  const isUsual = !namespace || ['argocd', 'openshift-gitops', 'flux-system'].includes(namespace);
  return `${kind}/${isUsual ? '' : `${namespace}/`}${name}`;
}

/** @param settings all that decides what the source delivers */
export function remoteRecipe(what: string, settings: unknown): Recipe {
  return unseenRecipe({
    what,
    reason: 'it is not in this repository, and nothing is downloaded',
    remedy: 'if it holds Crossplane objects, run this command on its own repository, or on its rendered output',
    fingerprint: fingerprintOf(settings),
  });
}

/** A path of this repository that is not there. Its objects count as removed, since nothing says what they are. */
export function missingRecipe(path: string): Recipe {
  return unseenRecipe({
    what: `the folder ${path}`,
    reason: 'it does not exist in this revision, so the sync fails',
    remedy: 'correct the path, or remove the object that names it',
    fingerprint: '',
    severity: 'warning',
  });
}
