import { relative, resolve } from 'node:path';
import { AliasBudget } from './aliases';
import { CommandError } from './command-error';
import { Candidate, DocumentCache, candidatesIn, candidatesOfText } from './file-objects';
import { FileOptions, SourceText, readFiles, readText, statIfThere } from './files';
import { missingItems, missingListKind, missingType } from './incomplete';
import { Kustomizations, PatchTarget, isBuildInstruction, isKustomization } from './kustomize';
import { occurrences, splitDocuments } from './split-documents';
import { CutFiles } from './synthesized/cut-files';
import { unescapeBraces } from './synthesized/helm-escapes';
import { chartOf, hasTemplatedIdentity, isBrokenByTemplating } from './templates';
import { YamlError } from './yaml-document';
import { Manifest, SourceDocument, textOf } from '../model/manifest';
import { NotJudged } from '../report/not-judged';

/** A longer file with no sign of a manifest, such as a lock file, is not worth parsing for a better message. */
const MAX_FOREIGN_LENGTH = 50_000;

/** The Kubernetes objects in some files. */
export interface Input {
  readonly documents: readonly SourceDocument[];
  readonly notJudged: readonly NotJudged[];
  /** What the Kustomize patches around the input change. They are not applied. */
  readonly patchTargets: readonly PatchTarget[];
  /** How many files held an object. */
  readonly files: number;
  /** The files that should hold manifests and do not parse. */
  readonly broken: readonly Unreadable[];
  /** The files that do not parse and show no sign of being manifests. They matter only if nothing else was found. */
  readonly foreign: readonly Unreadable[];
}

export interface Unreadable {
  readonly file: string;
  readonly line?: number;
  /** With the file and the line. */
  readonly message: string;
}

type TextLookup = (absolutePath: string) => string | undefined;

/** Reads files, folders and `-`. A manifest that cannot be read throws a `CommandError`. */
export async function readPaths(paths: readonly string[], options: FileOptions, cache?: DocumentCache): Promise<Input> {
  const sources: SourceText[] = [];
  for await (const source of readFiles(paths, options)) {
    sources.push(source);
  }
  return refuseBroken(readLeniently(sources, textOnDisk, cache));
}

export function textOnDisk(path: string): string | undefined {
  return statIfThere(path)?.isFile() ? readText(path) : undefined;
}

/** Reads texts that are not on disk. Charts and kustomizations are looked for among them alone. */
export function readTexts(sources: readonly SourceText[], cache?: DocumentCache): Input {
  const texts = new Map(sources.map(({ file, text }) => [resolve(file), text]));
  return refuseBroken(readLeniently(sources, (path) => texts.get(path), cache));
}

/** Reads all that can be read, and lists the rest. `textAt` gives the files around the sources. */
export function readLeniently(sources: readonly SourceText[], textAt: TextLookup, cache?: DocumentCache): Input {
  return new Reader(textAt, cache).read(sources);
}

export function refuseBroken<T extends Pick<Input, 'broken'>>(input: T): T {
  if (input.broken.length) {
    const [first, ...others] = input.broken.map(({ message }) => message);
    throw new CommandError(first, others);
  }
  return input;
}

/** Refuses an input without objects, since a wrong path or a failed render must not pass as a clean result. */
export function requireObjects(
  input: Pick<Input, 'documents' | 'notJudged' | 'foreign'>,
  paths: readonly string[],
): void {
  if (input.documents.length) {
    return;
  }
  const causes = [
    ...input.notJudged.map(({ file, line, message, fix }) => `${file}:${line}: ${message}; ${fix}`),
    ...input.foreign.map(({ message }) => message),
  ];
  const where = paths.map((path) => (path === '-' ? 'standard input' : path)).join(', ');
  const hint = 'an object needs apiVersion and kind; folders are searched for .yaml, .yml and .json files';
  throw new CommandError(`found no Kubernetes objects in ${where}`, causes.length ? causes.slice(0, 10) : [hint]);
}

class Reader {
  private readonly documents: SourceDocument[] = [];
  private readonly notJudged: NotJudged[] = [];
  private readonly broken: Unreadable[] = [];
  private readonly foreign: Unreadable[] = [];
  private readonly kustomizations: Kustomizations;
  private readonly cutFiles: CutFiles;

  constructor(
    private readonly textAt: TextLookup,
    private readonly cache?: DocumentCache,
  ) {
    this.kustomizations = new Kustomizations(textAt);
    this.cutFiles = new CutFiles(textAt);
  }

  public read(sources: readonly SourceText[]): Input {
    for (const { file } of sources) {
      this.kustomizations.learnAround(file);
    }
    for (const source of sources) {
      const cut = this.cutFiles.cutOf(source);
      if (cut?.isCertain) {
        this.broken.push({ file: source.file, message: `${source.file}: ${cut.message}; ${cut.fix}` });
        continue;
      }
      if (cut) {
        const line = occurrences(source.text.trimEnd(), '\n') + 1;
        this.notJudged.push({ file: source.file, line, reason: 'cut', message: cut.message, fix: cut.fix });
      }
      this.readFile(source);
    }
    const { documents, notJudged, broken, foreign } = this;
    const files = new Set(documents.map(({ origin }) => origin.file)).size;
    return { documents, notJudged, broken, foreign, files, patchTargets: this.kustomizations.patchTargets };
  }

  private readFile({ file, text: written }: SourceText): void {
    const { text, otherBraces } = unescapeBraces(written);
    if (text.length > MAX_FOREIGN_LENGTH && !looksLikeManifest(text) && !/^ *"?api_?version"? *:/im.test(text)) {
      return;
    }
    const overlay = this.kustomizations.patchOwnerOf(file);
    if (overlay) {
      return this.skipPatch(file, 1, overlay);
    }
    if (this.kustomizations.leavesOut(file)) {
      this.notJudged.push({
        file,
        line: 1,
        reason: 'left-out',
        message: 'this file is commented out of its kustomization',
        fix: 'list it under resources, or remove it',
      });
      return;
    }
    const exists = (path: string): boolean => this.textAt(path) !== undefined;
    const chart = otherBraces === 'none' ? undefined : chartOf(resolve(file), exists);
    if (chart && otherBraces === 'actions') {
      return this.skipTemplate(file, 1, chart);
    }
    if (chart) {
      this.notJudged.push({
        file,
        line: 1,
        reason: 'template',
        message: 'the braces in this file were read as text, but they are not escaped, so Helm evaluates them',
        fix: 'synthesize it with this release, which escapes them',
      });
    }
    try {
      for (const candidate of candidatesOfText(file, text, this.cache)) {
        this.add(candidate);
      }
    } catch (error) {
      if (!(error instanceof YamlError)) {
        throw error;
      }
      if (!looksLikeManifest(text) && !isKustomization(file)) {
        this.foreign.push({ file, line: error.line, message: error.message });
      } else if (isBrokenByTemplating(text, error.line)) {
        this.skipTemplate(file, error.line);
        this.readValidDocuments(file, text);
      } else {
        this.broken.push({ file, line: error.line, message: error.message });
      }
    }
  }

  /** A templated document must not hide the others of its file. */
  private readValidDocuments(file: string, text: string): void {
    const aliases = new AliasBudget();
    for (const part of splitDocuments(text)) {
      try {
        candidatesIn(file, [part], {}, aliases).forEach((candidate) => this.add(candidate));
      } catch (error) {
        if (!(error instanceof YamlError)) {
          throw error;
        }
      }
    }
  }

  private add({ fields, origin }: Candidate): void {
    const { file, line } = origin;
    const missing = ['apiVersion', 'kind'].filter((field) => !textOf(fields[field]));
    if (isBuildInstruction(fields) || isKustomization(file)) {
      return;
    }
    const omission = missing.length ? missingType(fields, missing) : (missingItems(fields) ?? missingListKind(fields));
    if (omission) {
      this.notJudged.push({ file, line, reason: 'incomplete', ...omission });
    }
    if (omission || missing.length) {
      return;
    }
    if (hasTemplatedIdentity(fields)) {
      this.skipTemplate(file, line);
    } else if ('$patch' in fields) {
      this.skipPatch(file, line);
    } else {
      this.documents.push({ manifest: fields as Manifest, origin });
    }
  }

  private skipTemplate(file: string, line: number, chart?: string): void {
    const fix = `check the rendered output: helm template ${shellPath(chart) ?? 'CHART'} | cdk8s-crossplane check -`;
    this.notJudged.push({ file, line, reason: 'template', message: 'this is an unrendered template', fix });
  }

  private skipPatch(file: string, line: number, overlay?: string): void {
    const fix = `check the rendered output: kustomize build ${shellPath(overlay) ?? 'OVERLAY'} | cdk8s-crossplane check -`;
    this.notJudged.push({
      file,
      line,
      reason: 'kustomize-patch',
      message: 'this is a Kustomize patch, not a whole object',
      fix,
    });
  }
}

/** Whether a file that does not parse was meant to hold Kubernetes objects. */
function looksLikeManifest(text: string): boolean {
  const visible = text.replaceAll('\0', '');
  return (
    ['apiVersion', 'kind', 'metadata'].filter((key) => new RegExp(`\\b${key}["']?\\s*:`).test(visible)).length >= 2
  );
}

/** A folder as it can be pasted into a command. */
function shellPath(folder: string | undefined): string | undefined {
  if (folder === undefined) {
    return undefined;
  }
  const path = (relative('.', folder) || '.').replace(/^-/, './-');
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
