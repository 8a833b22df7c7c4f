import { join } from 'node:path';
import { Command, Option } from 'commander';
import { KindFilter } from './filter';
import { compareOutput, OutputChanges, updateOutput } from './output';
import { filesHidingGroups, holdsEsModules } from './project';
import { PythonTranslator } from './python';
import { readSources } from './sources';
import { groupKindKey } from '../../catalog/facts';
import { generate } from '../../codegen/generate';
import { CommandError } from '../../input/command-error';
import { counted, printable } from '../../report/escape';
import { Terminal } from '../terminal';

const MAX_LISTED_FILES = 20;
const PROGRESS_INTERVAL_MS = 100;

interface ImportFlags {
  readonly output: string;
  readonly group?: string[];
  readonly kind?: string[];
  readonly language: 'typescript' | 'python';
  readonly descriptions: boolean;
  readonly check?: boolean;
}

export function define(command: Command, terminal: Terminal): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  command
    .description('Generate typed constructs from CRDs, ManagedResourceDefinitions and XRDs.')
    .argument(
      '<source...>',
      'a file, a folder, an https URL, - for standard input, or a built-in provider such as built-in:aws',
    )
    .option('-o, --output <dir>', 'where to write; earlier imports there are replaced', 'imports')
    .option(
      '--group <group>',
      'import only this API group, given in full, by its start (ec2.aws.m) or as a glob; repeatable',
      collect,
    )
    .option('--kind <kind>', 'import only this kind: Bucket, Instance.rds or a glob; repeatable', collect)
    .addOption(
      new Option('--language <language>', 'what to generate').choices(['typescript', 'python']).default('typescript'),
    )
    .option('--no-descriptions', "leave out the doc comments that come from the CRDs' descriptions")
    .option('--check', 'write nothing, and exit with 1 if the output is stale')
    .action((sources: string[], flags: ImportFlags) => runImport(sources, flags, terminal));
}

async function runImport(sources: readonly string[], flags: ImportFlags, terminal: Terminal): Promise<void> {
  if (flags.output === '') {
    throw new CommandError('--output is empty: give a folder');
  }
  const filter = new KindFilter(flags.group ?? [], flags.kind ?? []);
  const python = flags.language === 'python' ? new PythonTranslator(flags.output) : undefined;
  const esModules = !python && holdsEsModules(flags.output);
  const progress = new Progress(terminal);
  try {
    const { definitions, seen, problems } = await readSources(sources, {
      filter,
      stdin: () => terminal.stdin(),
      onProgress: (count) => progress.update(`reading: ${counted(count, 'kind')}`),
    });
    progress.clear();
    for (const problem of problems) {
      terminal.err(`error: ${printable(problem)}\n`);
    }
    if (problems.length > 0) {
      terminal.exitCode = 1;
    }
    if (problems.length > 0 && definitions.length === 0) {
      return terminal.err('nothing could be imported, so the output is as it was\n');
    }
    filter.requireMatches(seen);

    const generated = generate(definitions, {
      descriptions: flags.descriptions,
      esModules,
      knownKinds: new Set(seen.map(groupKindKey)),
      onProgress: (done, total) => progress.update(`generating: ${done} of ${counted(total, 'group')}`),
    });
    if (python) {
      progress.show('translating to Python');
    }
    const files = python?.translate(generated.files) ?? generated.files;
    progress.clear();
    for (const { group, kind, path } of generated.untypedReferences) {
      terminal.err(
        `warning: ${printable(`${kind} of ${group}`)}: the CRD does not say what ${printable(path)} refers to, ` +
          'so it takes any managed resource\n',
      );
    }
    const groups = new Set(definitions.map(({ group }) => group));
    for (const file of python || esModules ? [] : filesHidingGroups(flags.output, groups)) {
      terminal.err(
        `warning: ${printable(file)} hides the folder of its name, so code that imports the group gets that file: ` +
          'remove it, and its source from cdk8s.yaml if cdk8s import wrote it\n',
      );
    }

    const changes = compareOutput(flags.output, files);
    if (flags.check) {
      return reportStaleness(flags.output, changes, terminal);
    }
    updateOutput(flags.output, files, changes);
    terminal.out(
      `imported ${counted(definitions.length, 'kind')} of ${counted(groups.size, 'group')}, with ` +
        `${counted(generated.typedReferences, 'typed reference')}, into ${printable(flags.output)}: ` +
        `${counted(changes.added.length + changes.changed.length, 'file')} written, ` +
        `${changes.removed.length} removed\n`,
    );
  } finally {
    progress.clear();
  }
}

function reportStaleness(
  folder: string,
  { added, changed, removed, foreign }: OutputChanges,
  terminal: Terminal,
): void {
  const describe = (paths: string[], state: string): string[] =>
    paths.map((path) => `${printable(join(folder, path))}: ${state}\n`);
  const lines = [
    ...describe(changed, 'differs'),
    ...describe(added, 'missing'),
    ...describe(removed, 'no longer generated'),
    ...describe(foreign, 'not generated by this command'),
  ];
  if (lines.length === 0) {
    return terminal.out(`${printable(folder)} is up to date\n`);
  }
  terminal.out(
    lines.slice(0, MAX_LISTED_FILES).join('') +
      `${printable(folder)} is stale in ${counted(lines.length, 'file')}: run the import without --check\n`,
  );
  terminal.exitCode = 1;
}

/** One line on standard error that is written over, and only when a person is watching. */
class Progress {
  private shownAt?: number;

  public constructor(private readonly terminal: Terminal) {}

  public show(text: string): void {
    if (!this.terminal.interactive) {
      return;
    }
    this.terminal.err(`\r\x1b[K${text}`);
    this.shownAt = Date.now();
  }

  /** Like `show`, but it may skip a text that follows closely on another. */
  public update(text: string): void {
    if (this.shownAt === undefined || Date.now() - this.shownAt >= PROGRESS_INTERVAL_MS) {
      this.show(text);
    }
  }

  public clear(): void {
    if (this.shownAt !== undefined) {
      this.terminal.err('\r\x1b[K');
    }
    this.shownAt = undefined;
  }
}
