import { join } from 'node:path';
import { Contents, overlapWith } from './contents';
import { manifestPathsIn, NewOutput, textIn } from './folder';
import { judgeUnrecorded } from './unrecorded-files';
import {
  fingerprintOf,
  layerNamedIn,
  parseRecord,
  RECORD_FILE,
  RecordedOutput,
} from '../../input/synthesized/output-record';
import { PREFIX } from '../../model/keys';
import { listed } from '../../rules/wording';

/**
 * Classifies the files that are in the output folder before a synth. A file is removed only if this app is known to
 * have written it. Leaving an outdated file only delivers its objects for too long, but removing someone else's file
 * makes the engine delete their objects.
 */
export class EarlierOutput {
  /** The files that the app wrote before and does not write now. */
  public readonly outdated: readonly string[];
  /** The records of other apps that share the folder. */
  public readonly ofOtherApps: readonly RecordedOutput[];
  public readonly warnings: string[] = [];

  private readonly isInApp = overlapWith(() => this.output.texts.values());

  constructor(private readonly output: NewOutput) {
    const { outdir, extension, texts } = output;
    const records = parseRecord(textIn(outdir, RECORD_FILE) ?? '');
    const own = records.filter((record) => this.isOfThisApp(record));
    this.ofOtherApps = records.filter((record) => !own.includes(record)).map((record) => this.stillThere(record));
    const ofOthers = new Set(this.ofOtherApps.flatMap(pathsOf));
    const recorded = new Set(records.flatMap(pathsOf));
    this.refuseToOverwriteUsersFiles();

    const dropped = own.flatMap(({ files }) => files).filter(({ path }) => !texts.has(path) && !ofOthers.has(path));
    const found = dropped.flatMap(({ path, digest }) => {
      const text = textIn(outdir, path);
      return text === undefined ? [] : [{ path, isAsWritten: fingerprintOf(text).digest === digest }];
    });
    const asWritten = new Set(found.filter(({ isAsWritten }) => isAsWritten).map(({ path }) => path));
    const changed = found.map(({ path }) => path).filter((path) => !asWritten.has(path));
    const unrecorded = manifestPathsIn(outdir, extension).filter((path) => !recorded.has(path));
    const { outdated, doubtful } = judgeUnrecorded([...new Set([...unrecorded, ...changed])], output, this.isInApp);
    this.outdated = [...asWritten, ...outdated];

    const underOtherDelivery = this.ofOtherApps.filter(({ delivery }) => delivery !== output.delivery).flatMap(pathsOf);
    this.warnOfLeft(
      [...doubtful, ...underOtherDelivery.filter((path) => !texts.has(path))],
      'may be from an earlier synth of this app, or may belong to you or to another app',
    );
    this.warnOfLeft(
      changed.filter((path) => !outdated.includes(path) && !doubtful.includes(path)),
      'is no longer part of the output, but was edited after it was synthesized',
    );
  }

  /** Apps have no names, so an app is recognized by its charts, or after a rename by its resources or layers. */
  private isOfThisApp(record: RecordedOutput): boolean {
    const { outdir, charts, texts } = this.output;
    const paths = pathsOf(record);
    return (
      record.charts.some((chart) => charts.includes(chart)) ||
      paths.some((path) => layerNamedIn(texts.get(path) ?? '')) ||
      paths.every((path) => texts.has(path)) ||
      paths.some((path) => this.isInApp(new Contents(textIn(outdir, path) ?? '').managedKeys))
    );
  }

  /** Another app's record, with the files that both apps write as they are about to be. */
  private stillThere(record: RecordedOutput): RecordedOutput {
    const rewritten = new Map(this.output.files.map((file) => [file.path, file]));
    const files = record.files.filter(({ path }) => textIn(this.output.outdir, path) !== undefined);
    return { ...record, files: files.map((file) => rewritten.get(file.path) ?? file) };
  }

  /** Users know that cdk8s writes a file for each of their charts, but the names of layers are our choice. */
  private refuseToOverwriteUsersFiles(): void {
    const { outdir, texts } = this.output;
    for (const [path, text] of texts) {
      const present = layerNamedIn(text) && textIn(outdir, path);
      // The second test allows for a file that was cut within its first line.
      if (present && !layerNamedIn(present) && !text.startsWith(present) && !present.includes(`${PREFIX}layer:`)) {
        throw new Error(
          `${join(outdir, path)} was not written by a Delivery, and the layer of that name would overwrite it: ` +
            'rename or remove the file; the output is as it was',
        );
      }
    }
  }

  private warnOfLeft(paths: readonly string[], why: string): void {
    if (!paths.length) {
      return;
    }
    const files = listed(
      paths.map((path) => join(this.output.outdir, path)),
      5,
    );
    this.warnings.push(
      `synth did not remove ${files}, so the objects there are still delivered. Such a file ${why}: ` +
        'delete it if it is outdated, or give each app an outdir of its own',
    );
  }
}

function pathsOf({ files }: RecordedOutput): string[] {
  return files.map(({ path }) => path);
}
