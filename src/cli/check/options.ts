import { Command, Option } from 'commander';
import { renderGithub } from '../../report/github';
import { renderJson } from '../../report/json';
import { renderMarkdown } from '../../report/markdown';
import { FORMATS, Format, Report, fails } from '../../report/report';
import { renderSarif } from '../../report/sarif';
import { renderText } from '../../report/text';
import { packageVersion } from '../package-info';
import { Terminal } from '../terminal';

export interface InputOptions {
  readonly crds?: readonly string[];
  readonly config?: string;
  readonly external?: boolean;
  /** The file of a snapshot. */
  readonly live?: string;
  /** The clusters of the input that the snapshot is of. */
  readonly cluster?: readonly string[];
  /** The units to read, if not all. */
  readonly unit?: readonly string[];
  /** The modules with the user's own rules. */
  readonly rules?: readonly string[];
}

export interface CheckOptions extends InputOptions {
  readonly strict?: boolean;
  readonly format: Format;
  readonly title?: string;
}

export const PATH_HELP =
  "a repository's root, a Kustomize folder, a chart, any other folder or file, or - for standard input";

/** Adds the options of every command that reads manifests. */
export function addInputOptions(command: Command): Command {
  return command
    .option('--crds <path>', 'CRDs or XRDs to check fields against; may be repeated', (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option('--config <file>', 'the configuration file (default: cdk8s-crossplane.yaml, if there is one)')
    .option('--live <file>', 'a snapshot of the cluster, from the snapshot command or from kubectl get -o yaml')
    .option(
      '--cluster <name>',
      'the cluster that the snapshot is of, if the input has several; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      '--external',
      'run `crossplane render` for Compositions whose functions are not built in; this runs their code',
    );
}

export function unitOption(): Option {
  return new Option(
    '--unit <name>',
    'show only the objects of this unit (an Application, Kustomization, overlay, chart or folder); may be repeated',
  ).argParser((name, names: string[] = []) => [...names, name]);
}

/** Adds the options of every command that gives a verdict. */
export function addCheckOptions(command: Command, formats: readonly string[] = FORMATS): Command {
  return addInputOptions(command)
    .option(
      '--rules <module>',
      'run the rules that this JavaScript file or package exports; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--title <text>', 'a title for the Markdown report, which tells several pull-request comments apart')
    .option('--strict', 'fail on warnings too')
    .addOption(new Option('--format <format>', 'how to print the report').choices(formats).default('text'));
}

/** Prints the report and sets the exit code. */
export function printReport(report: Report, options: CheckOptions, terminal: Terminal): void {
  const renderers: Record<Format, () => string> = {
    text: () => renderText(report, terminal.color),
    json: () => renderJson(report),
    markdown: () => renderMarkdown(report, options.title),
    sarif: () => renderSarif(report, packageVersion()),
    github: () => renderGithub(report),
  };
  terminal.out(renderers[options.format]());
  setExitCode(report, options, terminal);
}

export function setExitCode(report: Report, options: Pick<CheckOptions, 'strict'>, terminal: Terminal): void {
  if (fails(report, options.strict ?? false)) {
    terminal.exitCode = 1;
  }
}
