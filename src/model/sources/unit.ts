import type { EngineName } from '../engines/engine';
import type { SourceDocument } from '../manifest';

/**
 * What says how a unit is delivered. The first three are objects in the repository. The others are folders that
 * something outside the repository is assumed to apply.
 */
export type UnitKind =
  'application' | 'flux-kustomization' | 'helm-release' | 'kustomize' | 'chart' | 'package' | 'cdk8s' | 'files';

/** Objects that are applied and pruned together: what one Application, Kustomization, overlay or chart delivers. */
export interface Unit {
  /**
   * The same in every revision. A folder is named by its path from the root of the repository, `overlays/prod`. An
   * object is named by its kind and name, and by the cluster that it is in unless that is the default one:
   * `Application/stores`, `Kustomization/apps@prod`.
   */
  readonly name: string;
  readonly kind: UnitKind;
  /** The cluster that gets its objects. */
  readonly cluster: string;
  /** Whether an object that leaves the unit is deleted from the cluster. */
  readonly prunes: boolean;
  /** Whether its objects are deleted when the unit itself is. */
  readonly cascades: boolean;
  /** Only this engine's annotations count. Undefined if the repository does not say. */
  readonly engine?: EngineName;
  /** The namespace that the engine gives to a namespaced object that has none. */
  readonly namespace?: string;
  /** For a HelmRelease of a local chart, its names and namespaces. When one changes, Flux uninstalls the old release. */
  readonly release?: string;
  /** The Application, ApplicationSet, Kustomization or HelmRelease that declares it. */
  readonly owner?: SourceDocument;
  /**
   * Whether it is plain files that a search from the root of a repository found, which may never be applied together.
   */
  readonly isAssumed?: boolean;
  /** The units that must be applied before this one, by name. */
  readonly dependsOn?: readonly string[];
}

/** Whether Flux uninstalls a release and installs it anew, where it would otherwise upgrade it. */
export function isReinstalled(before: Unit | undefined, after: Unit | undefined): boolean {
  return Boolean(before?.release && after?.release && before.release !== after.release);
}

/** The cluster of a unit that names none, and whose path does not look like that of an environment. */
export const DEFAULT_CLUSTER = 'default';
