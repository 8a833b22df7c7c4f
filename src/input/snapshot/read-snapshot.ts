import { coverageOf, isRecord, RECORD_TYPE, SNAPSHOT_HEADING } from './record';
import { splitApiVersion } from '../../catalog/groups';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { isFields, isManifest, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { Coverage, unknownCoverage } from '../../model/sources/coverage';
import { CommandError } from '../command-error';
import { candidatesOfText } from '../file-objects';
import { FileOptions, readFiles, SourceText } from '../files';

/** What a cluster had at one time. */
export interface Snapshot {
  /** The objects, with their status and the metadata that the server keeps. A Secret may still have its values. */
  readonly documents: readonly SourceDocument[];
  /** Ask this before you conclude anything from an object's absence. */
  readonly coverage: Coverage;
  /** The kubectl context, if `snapshot` recorded it. */
  readonly context?: string;
  /** If `snapshot` recorded it. */
  readonly takenAt?: Date;
}

const HOW_TO_TAKE = 'take one with: cdk8s-crossplane snapshot > FILE';
/** What `kubectl get` prints when it finds nothing. */
const EMPTY_LIST = /\bitems"?:\s*\[\s*\]/;

/**
 * Reads what `snapshot` or `kubectl get` printed as YAML or JSON, from a file, a folder of such files, or `-`. Throws a
 * `CommandError` if it is none of these, or was cut short.
 */
export async function readSnapshot(path: string, options: Pick<FileOptions, 'stdin'>): Promise<Snapshot> {
  const sources: SourceText[] = [];
  for await (const source of readFiles([path], { stdin: () => options.stdin() })) {
    sources.push(source);
  }
  return snapshotOf(sources, path === '-' ? 'standard input' : path);
}

/** The same for texts that have been read. `name` stands for them in errors. */
export function snapshotOf(sources: readonly SourceText[], name: string): Snapshot {
  // Nothing here is a template or a Kustomize patch, whatever it looks like and whichever folder it was saved in.
  const candidates = sources.flatMap(({ file, text }) => candidatesOfText(file, text));
  const all = candidates.flatMap(({ fields, origin }): SourceDocument[] =>
    isManifest(fields) ? [{ manifest: fields, origin }] : [],
  );
  // kubectl prints the kind of a List after its items.
  const cutList = candidates.find(({ fields }) => 'apiVersion' in fields && 'items' in fields && !fields.kind);
  if (cutList) {
    throw new CommandError(`${cutList.origin.file} has a List whose end is missing; save the output of kubectl again`);
  }
  const records = all.map(({ manifest }) => manifest).filter(isRecord);
  const objects = all.filter(({ manifest }) => !isRecord(manifest));
  const documents = latestOf(objects);
  if (records.length > 1) {
    throw new CommandError(`${name} has ${records.length} snapshots, which may contradict each other; give one`);
  }
  const [record] = records;
  if (record && record.apiVersion !== RECORD_TYPE.apiVersion) {
    throw new CommandError(`${name} is a snapshot by a later release (${record.apiVersion}); upgrade cdk8s-crossplane`);
  }
  const isWhole = record && typeof record.objects === 'number' && isFields(record.listed) && isFields(record.leftOut);
  if (!isWhole && (record || sources.some(({ text }) => text.startsWith(SNAPSHOT_HEADING)))) {
    throw new CommandError(`${name} is a snapshot whose end is missing; ${HOW_TO_TAKE}`);
  }
  if (!record) {
    if (!documents.length && !sources.some(({ text }) => EMPTY_LIST.test(text))) {
      throw new CommandError(
        `found no Kubernetes objects in ${name}; give the output of kubectl get with -o yaml or -o json, or ${HOW_TO_TAKE}`,
      );
    }
    return { documents, coverage: unknownCoverage('it was not taken with cdk8s-crossplane snapshot') };
  }

  // Objects may be added. If some were taken out, an absence proves nothing any more.
  const coverage =
    objects.length < Number(record.objects)
      ? unknownCoverage(`it has only ${objects.length} of the ${record.objects} objects that it was taken with`)
      : coverageOf(record);
  const takenAt = new Date(textOf(record.takenAt) ?? NaN);
  return { documents, coverage, context: textOf(record.context), takenAt: isNaN(+takenAt) ? undefined : takenAt };
}

/** Outputs that were saved at different times may have an object twice. The older copy would hide its deletion. */
function latestOf(documents: readonly SourceDocument[]): SourceDocument[] {
  const versionOf = ({ manifest }: SourceDocument): number => Number(valueAt(manifest, 'metadata', 'resourceVersion'));
  const latest = new Map<string, SourceDocument>();
  for (const document of documents) {
    const { apiVersion, kind, metadata } = document.manifest;
    const place = ['namespace', 'name'].map((field) => valueAt(metadata, field));
    const key = JSON.stringify([splitApiVersion(apiVersion).group, kind, ...place]);
    const other = latest.get(key);
    if (other && areUnrelated(other, document)) {
      throw new CommandError(
        `${document.origin.file} has a second ${kind} ${place.filter(Boolean).join('/')}, with another UID and ` +
          'external name, so the snapshot may mix two clusters; give the output of one',
      );
    }
    latest.set(key, other && versionOf(other) > versionOf(document) ? other : document);
  }
  return [...latest.values()];
}

function areUnrelated(left: SourceDocument, right: SourceDocument): boolean {
  return [['uid'], ['annotations', EXTERNAL_NAME_ANNOTATION]].every((path) => {
    const [one, other] = [left, right].map(({ manifest }) => valueAt(manifest, 'metadata', ...path));
    return one !== undefined && other !== undefined && one !== other;
  });
}
