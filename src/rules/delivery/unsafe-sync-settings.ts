import { posix } from 'node:path';
import { groupBy } from '../../model/collections/multimap';
import { BACKGROUND_FINALIZER, BACKGROUND_PRUNE, RESOURCES_FINALIZER } from '../../model/engines/argo-cd';
import { isResource } from '../../model/is-resource';
import { FieldPath, Fields, fieldsOf, listOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Rule, Violation } from '../rule';

interface Fault extends Pick<Violation, 'outcome' | 'fix'> {
  readonly field: FieldPath;
  readonly does: string;
  /** Whether it does harm in the ordinary course of syncing, with no teardown. */
  readonly severe?: boolean;
}

export const unsafeSyncSettings: Rule = {
  id: 'unsafe-sync-settings',
  severity: 'error',
  summary: 'An Argo CD Application or Flux Kustomization has a sync setting that is unsafe for managed resources.',
  *check(model) {
    const syncers = model
      .withRole('other')
      .map(readSyncer)
      .filter((syncer): syncer is Syncer => syncer !== undefined && syncer.faults.length > 0);
    if (!syncers.length) {
      return;
    }
    const resources = model.objects.filter(isResource);
    // Where a resource's unit is known, so is what delivers it, and its path is no longer a clue.
    const byOwner = groupBy(resources, ({ origin }) => origin.unit?.owner && ModelObject.apart(origin.unit.owner).key);
    const byFolder = groupBy(
      resources.filter(({ origin }) => !origin.unit?.owner),
      folderOf,
    );
    const byPath = resourceByPath(byFolder);
    for (const { object, paths, faults } of syncers) {
      const named =
        byOwner.get(object.key)?.[0] ??
        paths.map((path) => byPath.get(posix.join('/', path, '.').replace(/^\/|\/$/g, ''))).find(Boolean);
      // If the path matches no folder, a managed resource in the same folder is the only sign that it delivers any.
      const resource = named ?? (paths.length ? byFolder.get(folderOf(object))?.[0] : undefined);
      for (const { field, does, outcome, fix, severe } of resource ? faults : []) {
        const subject = named
          ? `${object}, which delivers ${named},`
          : `if ${object} delivers managed resources such as ${resource}, it`;
        yield {
          objects: [object],
          field,
          severity: named && severe ? 'error' : 'warning',
          outcome,
          message: `${subject} ${does}`,
          fix,
        };
      }
    }
  },
};

function folderOf({ origin }: ModelObject): string {
  return posix.dirname((origin.file ?? '').replaceAll('\\', '/'));
}

/**
 * Maps every sequence of folder names to one resource below it. The repository's root is unknown, so a source path may
 * start at any folder.
 */
function resourceByPath(byFolder: ReadonlyMap<string, ModelObject[]>): Map<string, ModelObject> {
  const byPath = new Map<string, ModelObject>();
  for (const [folder, [resource]] of byFolder) {
    const names = folder.split('/').filter((name) => name && name !== '.');
    names.forEach((_, start) => {
      for (let end = start + 1; end <= names.length; end++) {
        byPath.set(names.slice(start, end).join('/'), resource);
      }
    });
  }
  return byPath;
}

interface Syncer {
  readonly object: ModelObject;
  readonly paths: readonly string[];
  readonly faults: readonly Fault[];
}

function readSyncer(object: ModelObject): Syncer | undefined {
  if (object.group === 'kustomize.toolkit.fluxcd.io' && object.kind === 'Kustomization') {
    const does =
      'deletes and recreates a resource whenever a change to it is rejected, which destroys the external resource';
    const force: Fault = {
      field: ['spec', 'force'],
      does,
      outcome: 'destroyed',
      fix: 'remove spec.force',
      severe: true,
    };
    return { object, paths: [textOf(object.spec.path) ?? '.'], faults: object.spec.force === true ? [force] : [] };
  }
  if (object.group !== 'argoproj.io' || !['Application', 'ApplicationSet'].includes(object.kind)) {
    return undefined;
  }
  const at: FieldPath = object.kind === 'Application' ? [] : ['spec', 'template'];
  const application = fieldsOf(valueAt(object.manifest, ...at));
  const sources = [valueAt(application, 'spec', 'source'), ...listOf(valueAt(application, 'spec', 'sources'))];
  const faults = [...applicationFaults(application, object)].map((fault) => ({
    ...fault,
    field: [...at, ...fault.field],
  }));
  return { object, paths: sources.flatMap((source) => textOf(valueAt(source, 'path')) ?? []), faults };
}

function* applicationFaults(application: Fields, object: ModelObject): Iterable<Fault> {
  const field = ['spec', 'syncPolicy', 'syncOptions'];
  const options = listOf(valueAt(application, ...field));
  const consequence =
    'which lets a config be deleted while its resources are still being deleted, and can leave them stuck';
  if (
    options.includes('PrunePropagationPolicy=foreground') ||
    !options.some((option) => /^PrunePropagationPolicy=(background|orphan)$/.test(String(option)))
  ) {
    yield {
      field,
      does: `prunes in the foreground, ${consequence}`,
      outcome: 'stuck',
      fix: `set the sync option ${BACKGROUND_PRUNE}, or use ArgoCdApplication`,
    };
  }
  // An ApplicationSet gives its Applications the foreground finalizer unless they have one or it preserves resources.
  const added =
    object.kind === 'ApplicationSet' && valueAt(object.spec, 'syncPolicy', 'preserveResourcesOnDeletion') !== true
      ? [RESOURCES_FINALIZER]
      : [];
  const finalizer = [...listOf(valueAt(application, 'metadata', 'finalizers')), ...added].find((each) =>
    String(each).startsWith(RESOURCES_FINALIZER),
  );
  if (finalizer && finalizer !== BACKGROUND_FINALIZER) {
    yield {
      field: ['metadata', 'finalizers'],
      does: `deletes in the foreground when it is deleted itself, ${consequence}`,
      outcome: 'stuck',
      fix: `use the finalizer ${BACKGROUND_FINALIZER}`,
    };
  }
  if (options.includes('PruneLast=true')) {
    yield {
      field,
      does:
        'prunes everything in one wave, ' +
        'so credentials are deleted at the same time as the resources that need them',
      outcome: 'stuck',
      fix: 'remove PruneLast=true here, and put it on the configs, Secrets and Namespaces',
    };
  }
  if (options.includes('Replace=true')) {
    const outcome = options.includes('Force=true') ? 'destroyed' : 'leaked';
    yield {
      field,
      does: 'replaces each object whole, which drops the external names and finalizers that providers wrote',
      outcome,
      fix: 'remove Replace=true; for large objects use ServerSideApply=true',
      severe: true,
    };
  }
}
