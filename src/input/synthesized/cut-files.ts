import { dirname, join, resolve } from 'node:path';
import { fingerprintOf, layerNamedIn, parseRecord, RECORD_FILE, RecordedFile } from './output-record';
import { groupBy } from '../../model/collections/multimap';
import { PREFIX } from '../../model/keys';
import { SourceText } from '../files';

/** The evidence that a file has lost its end. */
export interface Cut {
  /** If not, an edit could explain it too. */
  readonly isCertain: boolean;
  readonly message: string;
  readonly fix: string;
}

const CONSEQUENCE = 'a sync would delete the objects that it has lost';
const FIX = 'synthesize it again';

/** Notices synthesized files that were cut short. Most of them are still valid YAML. */
export class CutFiles {
  private readonly records = new Map<string, ReadonlyMap<string, readonly RecordedFile[]>>();

  constructor(private readonly textAt: (absolutePath: string) => string | undefined) {}

  public cutOf({ file, text }: SourceText): Cut | undefined {
    const recorded = this.entriesFor(resolve(file));
    // Synth ends every file with a line break.
    const endsInMidLine = !text.endsWith('\n');
    if (recorded.length) {
      const { length, ending } = fingerprintOf(text);
      const hasLostEnd = recorded.every((written) => length < written.length && ending !== written.ending);
      return hasLostEnd ? cut(endsInMidLine, 'is shorter than synth wrote it') : undefined;
    }
    if (!endsInMidLine) {
      return undefined;
    }
    const isLayer = layerNamedIn(text) !== undefined;
    const isSynthesized = isLayer || (file.endsWith('.k8s.yaml') && text.includes(PREFIX));
    return isSynthesized ? cut(isLayer, 'lacks the line break that synth ends it with') : undefined;
  }

  /** Synth writes into the output folder and the folders directly below it. */
  private entriesFor(path: string): readonly RecordedFile[] {
    return [dirname(path), dirname(dirname(path))].flatMap((folder) => this.recordIn(folder).get(path) ?? []);
  }

  private recordIn(folder: string): ReadonlyMap<string, readonly RecordedFile[]> {
    let record = this.records.get(folder);
    if (!record) {
      const files = parseRecord(this.textAt(join(folder, RECORD_FILE)) ?? '').flatMap((output) => output.files);
      record = groupBy(files, ({ path }) => join(folder, path));
      this.records.set(folder, record);
    }
    return record;
  }
}

function cut(isCertain: boolean, evidence: string): Cut {
  const verdict = isCertain ? `it was cut short, and ${CONSEQUENCE}` : `if it was cut short, ${CONSEQUENCE}`;
  return { isCertain, message: `this file ${evidence}: ${verdict}`, fix: FIX };
}
