import { join } from 'node:path';
import { AppObjects } from './app-objects';
import { Contents } from './contents';
import { layerPathsOf, manifestPathsIn, NewOutput, textIn } from './folder';
import { judgeUnrecorded } from './unrecorded-files';
import {
  fingerprintOf,
  layerNamedIn,
  parseRecord,
  RECORD_FILE,
  RecordedFile,
  RecordedOutput,
} from '../../input/synthesized/output-record';
import { PREFIX } from '../../model/keys';
import { sameValue } from '../../model/parameters/same-value';
import { listed } from '../../rules/wording';
import { oneLineError } from '../mistake';

/**
 * Classifies the files that are in the output folder before a synth. A file is removed only if this app is known to
 * have written it. Leaving an outdated file only delivers its objects for too long, but removing someone else's file
 * makes the engine delete their objects.
 */
export class EarlierOutput {
  /** The files that the app wrote before and does not write now. */
  public readonly outdated: readonly string[];
  /** The records of other apps that share the folder, and of files that may be theirs. */
  public readonly ofOtherApps: readonly RecordedOutput[];
  public readonly warnings: string[] = [];

  private readonly objects: AppObjects;

  constructor(private readonly output: NewOutput) {
    const { outdir, extension, texts } = output;
    this.objects = new AppObjects(texts);
    this.refuseToOverwriteUsersFiles();

    const records = parseRecord(textIn(outdir, RECORD_FILE) ?? '');
    const unfinished = records.filter((record) => this.droppedFrom(record).length);
    const own = this.ownAmong(unfinished);
    const others = unfinished.filter((record) => !own.includes(record));
    const ofOthers = new Set(others.flatMap(pathsOf));
    const dropped = [
      ...own.flatMap((record) => this.droppedFrom(record)).filter(({ path }) => !ofOthers.has(path)),
      ...others.flatMap((record) => this.droppedFrom(record).filter(({ path }) => this.isReplaced(path, record))),
    ];
    const isAsWritten = ({ path, digest }: RecordedFile): boolean =>
      fingerprintOf(textIn(outdir, path) ?? '').digest === digest;
    const asWritten = new Set(dropped.filter(isAsWritten).map(({ path }) => path));
    const changed = dropped.map(({ path }) => path).filter((path) => !asWritten.has(path));
    const recorded = new Set(records.flatMap(pathsOf));
    const unrecorded = manifestPathsIn(outdir, extension).filter((path) => !recorded.has(path));
    const { outdated, doubtful } = judgeUnrecorded([...new Set([...unrecorded, ...changed])], output, this.objects);
    const removed = new Set([...asWritten, ...outdated]);
    this.outdated = [...removed];
    this.ofOtherApps = others.map((record) => this.remainderOf(record, removed));

    const mayBeOurs = this.ofOtherApps
      .filter((record) => record.delivery !== output.delivery || this.sharesChartWith(record))
      .flatMap(pathsOf)
      .filter((path) => !texts.has(path));
    this.warnOfLeft(
      [...new Set([...doubtful, ...mayBeOurs])],
      'may be from an earlier synth of this app, or may belong to you or to another app',
    );
    this.warnOfLeft(
      changed.filter((path) => !removed.has(path) && ![...doubtful, ...mayBeOurs].includes(path)),
      'is no longer part of the output, but was edited after it was synthesized',
    );
  }

  /**
   * The records whose files all go: those of this app's layers, and those of the Delivery that it has left. Otherwise a
   * chart that this app has lost cannot be told from the chart of another app that has a chart in common with it.
   */
  private ownAmong(records: readonly RecordedOutput[]): RecordedOutput[] {
    const { delivery, charts } = this.output;
    const own = records.filter((record) => {
      if (record.delivery === delivery) {
        return layerPathsOf(this.output).length > 0;
      }
      const files = pathsOf(record).map((path) => this.contentsOf(path));
      return this.sharesChartWith(record)
        ? this.objects.succeed(files) || this.objects.areAllIn(files)
        : files.some((file) => this.objects.shareResourceWith(file));
    });
    const withSameCharts = own.filter((record) => sameValue(record.charts, charts));
    return withSameCharts.length ? withSameCharts : own;
  }

  /** Whether the new output has this chart's file under another name. */
  private isReplaced(path: string, record: RecordedOutput): boolean {
    const text = textIn(this.output.outdir, path) ?? '';
    if (layerNamedIn(text)) {
      return false;
    }
    const file = new Contents(text);
    return this.objects.shareResourceWith(file) || (this.sharesChartWith(record) && this.objects.includeAll(file));
  }

  private sharesChartWith({ charts }: RecordedOutput): boolean {
    return charts.some((chart) => this.output.charts.includes(chart));
  }

  /** The recorded files that are still there, and that the new output does not overwrite. */
  private droppedFrom({ files }: RecordedOutput): RecordedFile[] {
    const { outdir, texts } = this.output;
    return files.filter(({ path }) => !texts.has(path) && textIn(outdir, path) !== undefined);
  }

  private contentsOf(path: string): Contents {
    return new Contents(textIn(this.output.outdir, path) ?? '');
  }

  /** What stays of a record. A file that a Delivery adds to both apps is listed for both, as it is about to be. */
  private remainderOf(record: RecordedOutput, removed: ReadonlySet<string>): RecordedOutput {
    const left = this.droppedFrom(record).filter(({ path }) => !removed.has(path));
    const paths = new Set(left.length && !this.sharesChartWith(record) ? pathsOf(record) : []);
    const shared = this.output.files.filter(({ path }) => paths.has(path));
    return { ...record, files: [...left, ...shared].sort((one, other) => (one.path < other.path ? -1 : 1)) };
  }

  /** Users know that cdk8s writes a file for each of their charts, but the names of layers are our choice. */
  private refuseToOverwriteUsersFiles(): void {
    const { outdir, texts } = this.output;
    for (const [path, text] of texts) {
      const present = layerNamedIn(text) && textIn(outdir, path);
      // The second test allows for a file that was cut within its first line.
      if (present && !layerNamedIn(present) && !text.startsWith(present) && !present.includes(`${PREFIX}layer:`)) {
        throw oneLineError(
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
