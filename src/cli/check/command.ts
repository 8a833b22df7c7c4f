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
      'Find manifests that would destroy, strand or leak cloud resources, or that Crossplane would reject or ignore. A path means what it delivers, and what goes to one cluster is judged together.',
    )
    .argument('<path...>', PATH_HELP)
    .option('--baseline <file>', 'fail only on findings that this file does not have')
    .option('--update-baseline', "write today's findings into the baseline first")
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
