import * as fs from 'fs';
import * as path from 'path';

export interface Call {
  verb: 'observe' | 'create' | 'update' | 'delete';
  id: string;
}

const SUFFIX = '.resource';

/**
 * One account of the test provider's cloud. A config picks it by its Secret's value, or by `spec.account` when its
 * source is None. An id is `Kind/external-name`, followed by `@region` if forProvider has one.
 */
export class Account {
  constructor(private readonly folder: string) {
    fs.mkdirSync(folder, { recursive: true });
  }

  /** The ids of what exists, sorted. */
  list(): string[] {
    return fs
      .readdirSync(this.folder)
      .filter((file) => file.endsWith(SUFFIX))
      .map((file) => decodeURIComponent(file.slice(0, -SUFFIX.length)))
      .filter((id) => this.read(id) !== undefined)
      .sort();
  }

  /** A resource's content, or undefined if it does not exist. */
  read(id: string): string | undefined {
    if (!fs.existsSync(this.fileOf(id))) {
      return undefined;
    }
    const { content, goneAt } = JSON.parse(fs.readFileSync(this.fileOf(id), 'utf8'));
    return goneAt <= Date.now() ? undefined : content;
  }

  /** Makes or changes a resource behind the provider's back. */
  put(id: string, content: string) {
    writeJson(this.fileOf(id), { content });
  }

  /** Every call that the provider has made, in order. */
  calls(): Call[] {
    const log = path.join(this.folder, 'calls.log');
    const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => line.split(' ')).map(([verb, id]) => ({ verb, id }) as Call);
  }

  /** The calls other than observe, as `create Bucket/logs`. */
  writes(): string[] {
    return this.calls()
      .filter(({ verb }) => verb !== 'observe')
      .map(({ verb, id }) => `${verb} ${id}`);
  }

  /** From now on a resource lasts this long after the first call to delete it, and then goes by itself. */
  slowDeletes(deleteMillis: number) {
    writeJson(path.join(this.folder, 'settings.json'), { deleteMillis });
  }

  /** Deletes make no progress until `slowDeletes` or `resumeDeletes`: a slow delete with no race in it. */
  stallDeletes() {
    writeJson(path.join(this.folder, 'settings.json'), { stallDeletes: true });
  }

  /** The same for only these resources. */
  stallDeletesOf(stalled: string[]) {
    writeJson(path.join(this.folder, 'settings.json'), { stalled });
  }

  /** Deletes fail with this error until `resumeDeletes`. */
  refuseDeletes(refusal: string) {
    writeJson(path.join(this.folder, 'settings.json'), { refusal });
  }

  resumeDeletes() {
    this.slowDeletes(0);
  }

  private fileOf(id: string): string {
    return path.join(this.folder, encodeURIComponent(id) + SUFFIX);
  }
}

function writeJson(file: string, value: unknown) {
  fs.writeFileSync(`${file}.new`, JSON.stringify(value));
  fs.renameSync(`${file}.new`, file);
}
