import { Command, Option } from 'commander';
import { countOf, renderJson, renderMarkdown, renderText } from './report';
import { diagnose } from '../../diagnose/diagnose';
import { CommandError } from '../../input/command-error';
import { readSnapshot } from '../../input/snapshot/read-snapshot';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { describeGaps } from '../../model/sources/coverage';
import { redacted } from '../snapshot/redactor';
import { Terminal } from '../terminal';

const RENDERERS = { text: renderText, json: renderJson, markdown: renderMarkdown };

interface DiagnoseOptions {
  readonly format: keyof typeof RENDERERS;
  readonly strict?: boolean;
  readonly lastResort?: boolean;
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane snapshot | cdk8s-crossplane diagnose -
  kubectl get managed --all-namespaces --output yaml | cdk8s-crossplane diagnose -

It changes nothing: you run the commands that it prints. Exits with 1 if a deletion is stuck, 0 if none is, and 2 if it
could not run.`;

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Find out why deletions in a cluster are stuck or refused, and print the commands that end them.')
    .argument('<file>', 'what snapshot or kubectl get printed as YAML or JSON, or - for standard input')
    .addOption(
      new Option('--format <format>', 'how to print the report').choices(Object.keys(RENDERERS)).default('text'),
    )
    .option('--strict', 'fail on warnings too, and if the snapshot shows only a part of the cluster')
    .option('--last-resort', 'print the commands that remove finalizers and leave the cloud resources behind')
    .addHelpText('after', EPILOGUE)
    .action((file: string, options: DiagnoseOptions) => run(file, options, terminal));
}

async function run(file: string, { format, strict, lastResort }: DiagnoseOptions, terminal: Terminal): Promise<void> {
  const { documents, coverage, context, takenAt } = await readSnapshot(file, terminal);
  const model = new Model(redacted(documents));
  if (model.objects.length && !model.objects.some(isFromCluster)) {
    throw new CommandError(
      `${file === '-' ? 'standard input' : file} has manifests, which do not say what a cluster is doing; ` +
        'give the output of cdk8s-crossplane snapshot, or use check to find what could get stuck',
    );
  }
  const diagnoses = diagnose(model, { coverage, context, now: takenAt ?? new Date(), lastResort });
  const report = { diagnoses, gaps: describeGaps(coverage), objects: model.objects.length };
  terminal.out(RENDERERS[format](report, terminal.color));
  if (countOf(report, 'error') || (strict && (countOf(report, 'warning') || report.gaps.length))) {
    terminal.exitCode = 1;
  }
}

function isFromCluster({ metadata, manifest }: ModelObject): boolean {
  const { uid, resourceVersion, creationTimestamp, deletionTimestamp } = metadata;
  return Boolean(uid ?? resourceVersion ?? creationTimestamp ?? deletionTimestamp ?? manifest.status);
}
