import { sha256 } from '../../model/sha256';

/**
 * The file in an output folder that says what synth wrote there. This is a stored format. Engines skip a `.txt` file,
 * and `helm lint` accepts one. Every line is a YAML comment, for whatever reads it all the same.
 */
export const RECORD_FILE = '.cdk8s-crossplane-files.txt';

const HEADING = '# The files that cdk8s-crossplane wrote here. After a merge conflict, synthesize again.';
const APP_LINE = /^# app ([\w-]+):(.*)$/;
const FILE_LINE = /^# file ([0-9a-f]+) (\d+) ([0-9a-f]+) (.+)$/;
const ENDING_LENGTH = 200;

/** What tells a text from others. Git and editors may change line ends, which does not count. */
export interface Fingerprint {
  readonly digest: string;
  readonly length: number;
  /** The digest of the last few lines. */
  readonly ending: string;
}

export interface RecordedFile extends Fingerprint {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
}

/** What one app wrote. Several apps can share a folder. */
export interface RecordedOutput {
  /** The engine of its Delivery, or `none`. */
  readonly delivery: string;
  readonly charts: readonly string[];
  readonly files: readonly RecordedFile[];
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

export function fingerprintOf(text: string): Fingerprint {
  const content = withPlainLineEnds(text).trimEnd();
  return { digest: digestOf(content, 16), length: content.length, ending: digestOf(content.slice(-ENDING_LENGTH), 8) };
}

function digestOf(text: string, digits: number): string {
  return sha256().update(text).digest('hex').slice(0, digits);
}

export function formatRecord(outputs: readonly RecordedOutput[]): string {
  const sections = outputs.map(({ delivery, charts, files }) =>
    [
      [`# app ${delivery}:`, ...charts].join(' '),
      ...files.map(({ digest, length, ending, path }) => `# file ${digest} ${length} ${ending} ${path}`),
    ].join('\n'),
  );
  // Sorted, so that the order in which the apps of one folder run changes nothing.
  return `${[HEADING, ...sections.sort()].join('\n')}\n`;
}

/** Other lines, such as the markers of a merge conflict, are skipped. A path may then be listed twice. */
export function parseRecord(text: string): RecordedOutput[] {
  const outputs: (RecordedOutput & { files: RecordedFile[] })[] = [];
  for (const line of withPlainLineEnds(text).split('\n')) {
    const [, delivery, charts] = APP_LINE.exec(line) ?? [];
    if (delivery) {
      outputs.push({ delivery, charts: charts.split(' ').filter(Boolean), files: [] });
    }
    const [, digest, length, ending, path] = FILE_LINE.exec(line) ?? [];
    if (path && path.split(/[\\/]/).every((step) => step !== '' && step !== '..')) {
      outputs.at(-1)?.files.push({ digest, length: Number(length), ending, path });
    }
  }
  return outputs;
}

/** The first line of a layer's file. */
export function layerHeading(layer: string, advice: string): string {
  return `# Layer ${layer}. ${advice}\n`;
}

/** The layer that a file holds, if it starts as `Delivery.flux` and `Delivery.kubectl` have always started one. */
export function layerNamedIn(text: string): string | undefined {
  return /^# Layer ([\w-]+)\. (?:Apply the files in the order|Give each layer a Kustomization)/.exec(text)?.[1];
}
