import { Command } from 'commander';
import { CheckOptions, addCheckOptions, PATH_HELP, printReport } from './options';
import { checkPaths } from './paths';
import { Terminal } from '../terminal';

const EPILOGUE = `
Examples:
  cdk8s-crossplane check dist
  cdk8s-crossplane check .
  cdk8s-crossplane check overlays/prod
  cdk8s-crossplane check manifests --crds crds --format sarif > check.sarif

Exits with 0 if there are no errors, 1 if there are, and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  addCheckOptions(command)
    .description(
      'Find manifests that would destroy, strand or leak cloud resources, or that Crossplane would reject or ignore. A path means what it delivers, and what goes to one cluster is judged together.',
    )
    .argument('<path...>', PATH_HELP)
    .addHelpText('after', EPILOGUE)
    .action(async (paths: string[], options: CheckOptions) => {
      printReport((await checkPaths(paths, options, terminal)).report, options, terminal);
    });
}
