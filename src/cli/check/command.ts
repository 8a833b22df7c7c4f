import { Command } from 'commander';
import { applyBaseline, writeBaseline } from './baseline-file';
import { CheckOptions, addCheckOptions, PATH_HELP, printReport } from './options';
import { checkPaths } from './paths';
import { CommandError } from '../../input/command-error';
import { Terminal } from '../terminal';

interface CheckCommandOptions extends CheckOptions {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane check dist
  cdk8s-crossplane check .
  cdk8s-crossplane check overlays/prod
  cdk8s-crossplane check . --baseline baseline.json --update-baseline
  cdk8s-crossplane check manifests --crds crds --format sarif > check.sarif

Exits with 0 if there are no errors, 1 if there are, and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  addCheckOptions(command)
    .description(
      'Find manifests that would destroy or leak cloud resources, get stuck while deleting, or be rejected or ' +
        'ignored by Crossplane. Kustomize overlays and Helm charts are built first, and the objects of each cluster ' +
        'are checked together.',
    )
    .argument('<path...>', PATH_HELP)
    .option('--baseline <file>', 'fail only on findings that are not listed in this file')
    .option('--update-baseline', 'write the current findings to the baseline file first')
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: CheckCommandOptions) => runCheck(paths, options, terminal));
}

async function runCheck(paths: readonly string[], options: CheckCommandOptions, terminal: Terminal): Promise<void> {
  const { report, configuration, delivered } = await checkPaths(paths, options, terminal);
  const baseline = options.baseline ?? configuration.baseline;
  if (options.updateBaseline) {
    if (!baseline) {
      throw new CommandError('--update-baseline needs a file: add --baseline FILE, or baseline to the configuration');
    }
    writeBaseline(report, baseline, delivered.units);
  }
  printReport(baseline ? applyBaseline(report, baseline, delivered.units) : report, options, terminal);
}
