import { dirname } from 'node:path';
import { Remark } from '../../codegen/adopt/objects/select';
import { CommandError } from '../../input/command-error';
import { readFiles, SourceText, statIfThere } from '../../input/files';
import { readTexts, requireObjects } from '../../input/reader';
import { snapshotOf } from '../../input/snapshot/read-snapshot';
import { isRecord, SNAPSHOT_HEADING } from '../../input/snapshot/record';
import { rawKeyOf } from '../../input/units/clusters';
import { readUnits } from '../../input/units/read-units';
import { groupBy } from '../../model/collections/multimap';
import { SourceDocument } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { DEFAULT_CLUSTER } from '../../model/sources/unit';
import { NotJudged } from '../../report/not-judged';
import { InputOptions } from '../check/options';
import { loadConfiguration } from '../configuration/configuration';
import { withProgress } from '../progress';
import { Terminal } from '../terminal';

/** What there is to adopt. */
export interface Sources {
  readonly documents: readonly SourceDocument[];
  readonly fromSnapshots: ReadonlySet<SourceDocument>;
  /** The texts that cannot be read a second time, by their names. */
  readonly streams: ReadonlyMap<string, string>;
  readonly remarks: readonly Remark[];
}

/** Reads what some paths deliver, or the snapshots that they are. */
export async function readSources(
  paths: readonly string[],
  options: InputOptions,
  terminal: Terminal,
): Promise<Sources> {
  const documents: (readonly SourceDocument[])[] = [];
  const fromSnapshots = new Set<SourceDocument>();
  const streams = new Map<string, string>();
  const remarks: Remark[] = [];
  const onDisk: string[] = [];
  for (const path of new Set(paths)) {
    const stats = path === '-' ? undefined : statIfThere(path);
    const source = stats?.isDirectory() ? undefined : await textAt(path, terminal);
    if (source && !stats?.isFile()) {
      streams.set(source.file, source.text);
    }
    if (source?.text.startsWith(SNAPSHOT_HEADING)) {
      const snapshot = snapshotOf([source], source.file);
      snapshot.documents.forEach((document) => fromSnapshots.add(document));
      documents.push(snapshot.documents);
      for (const { group, kind = 'any kind', reason } of snapshot.coverage.unlisted) {
        const text = `the snapshot has no objects of ${kind} of ${group || 'Kubernetes'}, so neither has the project: ${reason}`;
        remarks.push({ severity: 'warning', text });
      }
    } else if (source && !stats?.isFile()) {
      const input = readTexts([source]);
      requireObjects(input, [path]);
      documents.push(input.documents);
      remarks.push(...input.notJudged.map(remarkOn));
    } else {
      onDisk.push(path);
    }
  }
  if (onDisk.length) {
    documents.push(await readDelivered(onDisk, options, terminal, remarks));
  }
  return { documents: documents.flat().filter(({ manifest }) => !isRecord(manifest)), fromSnapshots, streams, remarks };
}

async function textAt(path: string, terminal: Terminal): Promise<SourceText | undefined> {
  for await (const source of readFiles([path], { stdin: () => terminal.stdin() })) {
    return source;
  }
  return undefined;
}

async function readDelivered(
  paths: readonly string[],
  options: InputOptions,
  terminal: Terminal,
  remarks: Remark[],
): Promise<SourceDocument[]> {
  const { ignores, units } = loadConfiguration(options.config, []);
  const delivered = await withProgress(terminal, (onProgress) =>
    readUnits(paths, { stdin: terminal.stdin, ignores, units, onProgress }, options.unit),
  );
  // What cannot be built is read as it is written, without the names and patches that the cluster gets.
  const unbuilt = delivered.unseen.filter(({ severity }) => severity);
  if (unbuilt.length) {
    throw new CommandError(
      'a project made from these files could rename or lose objects, so nothing was written. Fix this, or choose other units with --unit:',
      unbuilt.map(({ what, reason, remedy }) => `${what}: ${reason}; ${remedy}`),
    );
  }
  remarks.push(
    ...delivered.unseen.map(({ what, reason, remedy }): Remark => ({
      severity: 'warning',
      text: `left out ${what}: ${reason}; ${remedy}`,
    })),
    ...delivered.notJudged.map(remarkOn),
  );
  const chosen = new Set(delivered.units);
  return delivered.documents.filter(({ origin }) => !origin.unit || chosen.has(origin.unit));
}

function remarkOn({ file, line, message, fix }: NotJudged): Remark {
  return { severity: 'warning', text: `left out ${file}:${line}: ${message}; ${fix}` };
}

/**
 * Groups objects as they are delivered. An object that moved to another Application or Kustomization would be pruned
 * by the first, so each of those gets an app, and a folder, of its own.
 */
export function appsOf<Document extends SourceDocument>(documents: readonly Document[]): Map<string, Document[]> {
  const apps = groupBy(documents, ({ origin: { unit } }) =>
    unit && (unit.owner || unit.kind !== 'files') ? unit.name : (unit?.cluster ?? DEFAULT_CLUSTER),
  );
  return new Map([...apps].map(([name, some]) => [name, withoutCopies(some)]));
}

/** Copies that differ within one folder are a fault, which synth reports. In two folders they are for two clusters. */
function withoutCopies<Document extends SourceDocument>(documents: readonly Document[]): Document[] {
  const firsts = new Map<string, Document>();
  return documents.filter((document) => {
    const object = ModelObject.apart(document);
    const first = object.name ? firsts.get(rawKeyOf(document)) : undefined;
    if (!first) {
      return firsts.set(rawKeyOf(document), document);
    }
    const [one = '', other = ''] = [first.origin.file, document.origin.file];
    if (dirname(one) !== dirname(other) && !sameValue(first.manifest, document.manifest)) {
      throw new CommandError(
        `${object} differs between ${one} and ${other}, which seem to be for two clusters: adopt each folder by itself`,
      );
    }
    return !sameValue(first.manifest, document.manifest);
  });
}
