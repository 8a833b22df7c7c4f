import {
  delivererOf,
  isLive,
  isNamespaceInUse,
  LiveReason,
  reasonToLeaveOut,
  without,
  withoutBookkeeping,
  withoutServerFields,
} from './live';
import { Catalog } from '../../../catalog/catalog';
import { Classifier } from '../../../model/classify';
import { groupBy } from '../../../model/collections/multimap';
import { fieldsOf, isFields, Manifest, SourceDocument } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { isCopyOfManifest } from '../../../model/parameters/secrecy';
import { counted } from '../../../report/escape';
import { listed } from '../../../rules/wording';

/** Something that a project does not carry over, or that its owner has to do. */
export interface Remark {
  readonly severity: 'warning' | 'note';
  readonly text: string;
}

/** An object for a project, and whether it came from a cluster. */
export interface Selected extends SourceDocument {
  readonly isLive: boolean;
}

type Reason = LiveReason | 'encrypted' | 'hook';

const PASTED =
  'They were taken for a listing of a cluster. If their files are delivered, remove metadata.uid, resourceVersion and ' +
  'managedFields from them and adopt again, or they will be pruned';

const REMARKS: Readonly<Record<Reason, Remark>> = {
  composed: { severity: 'note', text: 'a composite resource or a claim makes each of these' },
  abandoned: {
    severity: 'warning',
    text:
      'a composite resource made these, but none owns them now, so nothing may be keeping them up to date. ' +
      'To adopt one, remove its annotation crossplane.io/composition-resource-name',
  },
  owned: { severity: 'note', text: 'another object makes each of these, as a resource does its connection Secret' },
  bookkeeping: { severity: 'note', text: 'Crossplane or Kubernetes makes these itself' },
  namespace: { severity: 'note', text: 'the cluster needs these itself, or no adopted object is in them' },
  secret: {
    severity: 'warning',
    text:
      'the project only refers to these Secrets by name. Go on making them as you do now. ' +
      'If the engine that will deliver dist has made them, it will prune them',
  },
  terminating: { severity: 'warning', text: 'these are being deleted, and the project would create them again' },
  hook: {
    severity: 'warning',
    text: 'Helm runs these hooks only to test, roll back or delete a release, and another engine would run them at once',
  },
  encrypted: {
    severity: 'warning',
    text:
      'SOPS has encrypted these, and could not verify them once they were written anew. ' +
      'Go on delivering their files, or your engine will prune them',
  },
};

/**
 * The objects that belong in a project, each as a person would have written it.
 *
 * @param fromSnapshots the documents that are known to come from a cluster, whatever they look like
 */
export function selectObjects(
  documents: readonly SourceDocument[],
  fromSnapshots: ReadonlySet<SourceDocument>,
  catalog: Catalog,
): { selected: Selected[]; remarks: Remark[] } {
  const classifier = new Classifier(
    catalog,
    documents.map(({ manifest }) => manifest),
  );
  const all = documents.map((document) => ({
    object: new ModelObject(document, classifier.classify(document.manifest), true),
    live: fromSnapshots.has(document) || (isLive(document.manifest) && !isDelivered(document)),
  }));
  const services = new Set(
    all.filter(({ object }) => object.kind === 'Service').map(({ object }) => `${object.namespace}/${object.name}`),
  );
  const objects = all.map(({ object, live }) => ({
    object,
    live,
    reason: reasonInAnyInput(object) ?? (live ? reasonToLeaveOut(object, services) : undefined),
  }));
  const used = new Set(objects.filter(({ reason }) => !reason).map(({ object }) => object.namespace));
  for (const each of objects.filter(({ object, live }) => live && object.role === 'namespace')) {
    each.reason ??= isNamespaceInUse(each.object, used) ? undefined : 'namespace';
  }

  // Among files that a person wrote, one that was pasted from kubectl may well be delivered.
  const hasWrittenFiles = objects.some(({ live }) => !live);
  const remarks = [...groupBy(objects, ({ reason }) => reason)].map(([reason, some]): Remark => {
    const mayBePruned = hasWrittenFiles && some.some(({ live }) => live);
    const severity = mayBePruned ? 'warning' : REMARKS[reason].severity;
    const names = listed(
      some.map(({ object }) => String(object)),
      severity === 'warning' ? 20 : 3,
    );
    const text = `left out ${counted(some.length, 'object')} (${names}): ${REMARKS[reason].text}`;
    return { severity, text: mayBePruned ? `${text}. ${PASTED}` : text };
  });
  const fromCluster = objects.filter(({ live, reason }) => live && !reason).map(({ object }) => object);
  remarks.push(...deliveryRemarks(fromCluster));
  const trimmed: ModelObject[] = [];
  const selected = objects
    .filter(({ reason }) => !reason)
    .map(({ object, live }): Selected => {
      const { manifest, isTrimmed } = withTidyMetadata(
        withoutServerFields(live ? withoutBookkeeping(object) : object.manifest),
      );
      if (isTrimmed && !live) {
        trimmed.push(object);
      }
      return { manifest, origin: object.origin, isLive: live };
    });
  if (trimmed.length) {
    const text =
      `dropped empty lists and mappings, or last-applied annotations, from the metadata of ${listed(trimmed.map(String))}. ` +
      'plan shows that as an update, which changes nothing that matters';
    remarks.push({ severity: 'note', text });
  }
  return { selected, remarks };
}

/** Whether an engine, an overlay or a chart delivers it. It then belongs in the project, wherever it was copied from. */
function isDelivered({ origin: { unit } }: SourceDocument): boolean {
  return unit !== undefined && unit.kind !== 'files';
}

function reasonInAnyInput(object: ModelObject): Reason | undefined {
  const { manifest, origin } = object;
  if (isFields(manifest.sops) && manifest.sops.mac !== undefined) {
    return 'encrypted';
  }
  const isOfRelease = origin.unit?.kind === 'chart' || origin.unit?.kind === 'helm-release';
  const hooks = object.annotation('helm.sh/hook')?.split(',');
  return isOfRelease && hooks?.every((hook) => /test|delete|rollback/.test(hook)) ? 'hook' : undefined;
}

/** A cluster's objects all go into one app, whatever has delivered them so far. */
function deliveryRemarks(objects: readonly ModelObject[]): Remark[] {
  const deliverers = [...new Set(objects.flatMap((object) => delivererOf(object) ?? []))];
  const text =
    `some of the objects are delivered by ${listed(deliverers, 20)}. Removing an object from there can delete it, even ` +
    'if the project delivers it too. Switch off pruning there first, or adopt the repository instead';
  return deliverers.length ? [{ severity: 'warning', text }] : [];
}

/** cdk8s writes nothing empty in metadata, and a copy of the manifest may have a Secret's values. */
function withTidyMetadata(manifest: Manifest): { manifest: Manifest; isTrimmed: boolean } {
  const written = without(fieldsOf(manifest.metadata), (_field, value) => value === null);
  const annotations = isFields(written.annotations)
    ? without(written.annotations, isCopyOfManifest)
    : written.annotations;
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && !Object.keys(value as object).length;
  const metadata = without({ ...written, annotations }, (_field, value) => value === undefined || isEmpty(value));
  const countOf = (value: unknown): number => Object.keys(fieldsOf(value)).length;
  const isTrimmed = countOf(metadata) < countOf(written) || countOf(annotations) < countOf(written.annotations);
  return { manifest: { ...manifest, metadata }, isTrimmed };
}
