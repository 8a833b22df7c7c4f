import { Command, CommanderError } from 'commander';
import { packageVersion } from './package-info';
import { Terminal } from './terminal';
import { CommandError } from '../input/command-error';
import { printable } from '../report/escape';

/** What each `<name>/command.ts` exports: it adds its arguments, options and action to the command. */
interface CommandModule {
  define(command: Command, terminal: Terminal): void;
}

// Only the chosen command is loaded, which keeps the start quick.
/* eslint-disable @typescript-eslint/no-require-imports */
const COMMANDS: Readonly<Record<string, { summary: string; load(): CommandModule }>> = {
  check: {
    summary: 'find manifests that would destroy or leak cloud resources, or get stuck',
    load: () => require('./check/command'),
  },
  plan: { summary: 'show what a change would create, update and destroy', load: () => require('./plan/command') },
  graph: {
    summary: 'show which objects need which, and the order to delete them in',
    load: () => require('./graph/command'),
  },
  render: { summary: 'print the objects that each cluster will end up with', load: () => require('./render/command') },
  migrate: {
    summary: 'write the move from legacy to namespaced kinds, a folder for each commit',
    load: () => require('./migrate/command'),
  },
  snapshot: { summary: 'print what Crossplane has in a cluster', load: () => require('./snapshot/command') },
  diagnose: {
    summary: 'find out why deletions in a snapshot are stuck, and how to end them',
    load: () => require('./diagnose/command'),
  },
  import: { summary: 'generate typed constructs from CRDs', load: () => require('./import/command') },
  adopt: {
    summary: 'turn manifests or a snapshot into a cdk8s project',
    load: () => require('./adopt/command'),
  },
  explain: { summary: 'describe a rule, or list them all', load: () => require('./explain/command') },
};
/* eslint-enable @typescript-eslint/no-require-imports */

const EPILOGUE = `
A path is a file, a folder, or - for standard input. Only snapshot needs a cluster.
A folder is read as your delivery tool would read it, so its Kustomize overlays and Helm charts are built first.

Exit codes:
  0  no errors
  1  errors were found (with --strict, warnings too)
  2  the command could not run`;

/** Runs the command line and gives its exit code. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  try {
    await createProgram(args, terminal).parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) {
      return error.exitCode === 0 ? 0 : 2;
    }
    terminal.err(`error: ${describeFailure(error)}\n`);
    return 2;
  }
}

function createProgram(args: readonly string[], terminal: Terminal): Command {
  const program = new Command('cdk8s-crossplane')
    .description('Safety checks and typed constructs for Crossplane manifests.')
    .version(packageVersion())
    .enablePositionalOptions()
    .addHelpText('after', EPILOGUE)
    .showHelpAfterError('(add --help for usage)')
    .configureOutput({
      writeOut: (text) => terminal.out(text),
      writeErr: (text) => terminal.err(text),
      // The parser quotes the argument that it refuses, and puts its own suggestion on a second line.
      outputError: (text, write) =>
        write(
          `${text
            .trimEnd()
            .split(/\n(?=\(Did you mean)/)
            .map(printable)
            .join('\n')}\n`,
        ),
    })
    .exitOverride();
  const chosen = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name === chosen) {
      load().define(command, terminal);
    }
  }
  return program;
}

function describeFailure(error: unknown): string {
  if (error instanceof CommandError) {
    return error.message;
  }
  if (process.env.CDK8S_CROSSPLANE_DEBUG) {
    return ((error as Error).stack ?? String(error)).split('\n').map(printable).join('\n');
  }
  return (
    `${printable(String(error))}\nThis is a fault in cdk8s-crossplane. ` +
    'Set CDK8S_CROSSPLANE_DEBUG=1 for a stack trace to report.'
  );
}
