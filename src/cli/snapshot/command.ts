import { Command } from 'commander';
import { dump } from 'js-yaml';
import { Redactor } from './redactor';
import { CommandError } from '../../input/command-error';
import { MAX_FILE_MEGABYTES } from '../../input/limits';
import { SNAPSHOT_HEADING } from '../../input/snapshot/record';
import { takeSnapshot } from '../../input/snapshot/take-snapshot';
import { describeGaps } from '../../model/sources/coverage';
import { counted, printable } from '../../report/escape';
import { CLEAR_LINE } from '../progress';
import { Terminal } from '../terminal';

const EPILOGUE = `
Examples:
  cdk8s-crossplane snapshot --context prod > prod.yaml
  cdk8s-crossplane snapshot | cdk8s-crossplane diagnose -

It only reads, through your kubectl. Secrets keep their names and keys, but never their values. The kinds that it could
not list are named on standard error and in the snapshot. Exits with 0 if it printed a snapshot, and 2 if it could not.`;

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Print what Crossplane has in a cluster, for diagnose, adopt, migrate and --live.')
    .option('--context <name>', 'the kubectl context to read (default: the current one)')
    .addHelpText('after', EPILOGUE)
    .action(({ context }: { context?: string }) => snapshot(context, terminal));
}

async function snapshot(context: string | undefined, terminal: Terminal): Promise<void> {
  // kubectl would take this to mean the current context, which is not what a script with an unset variable wants.
  if (context === '') {
    throw new CommandError('--context is empty; give the name of a context, or leave the option out');
  }
  const redactor = new Redactor();
  const showProgress = (text: string): void => terminal.err(terminal.interactive ? CLEAR_LINE + text : `${text}\n`);
  showProgress('Asking the cluster for its kinds');
  const { texts, record } = await takeSnapshot({
    context,
    write: (manifest) => `---\n${dump(redactor.redact(manifest), { lineWidth: -1, noRefs: true })}`,
    onProgress: (listed, total) => showProgress(`Listing objects: ${listed} of ${total} kinds`),
  }).finally(() => terminal.interactive && terminal.err(CLEAR_LINE));

  terminal.out(`${SNAPSHOT_HEADING}\n`);
  texts.forEach((text) => terminal.out(text));
  terminal.out(`---\n${dump(record, { lineWidth: -1, flowLevel: 2, skipInvalid: true })}`);

  const megabytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 2 ** 20;
  const groups = [...Object.keys(record.listed), ...record.unlisted.map(({ group }) => group)];
  const isCrossplaneThere = groups.includes('apiextensions.crossplane.io');
  const warnings = [
    ...describeGaps({ unlisted: record.unlisted }),
    ...(isCrossplaneThere ? [] : ["this cluster does not serve Crossplane's own kinds; check the context"]),
    ...(megabytes > MAX_FILE_MEGABYTES
      ? [`the snapshot is larger than ${MAX_FILE_MEGABYTES} MB, so the other commands will refuse it as one file`]
      : []),
  ];
  const source = record.context === undefined ? '' : ` from context ${record.context}`;
  for (const line of [
    ...warnings.map((warning) => `warning: ${warning}`),
    `Read ${counted(record.objects, 'object')}${source}.`,
  ]) {
    terminal.err(`${printable(line)}\n`);
  }
}
