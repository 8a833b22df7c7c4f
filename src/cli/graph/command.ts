import { Command, Option } from 'commander';
import { findTargets } from './targets';
import { CommandError } from '../../input/command-error';
import { withoutBystanders } from '../../model/live/surroundings';
import { counted, printable } from '../../report/escape';
import { buildGraph } from '../../report/graph/build-graph';
import { renderDot } from '../../report/graph/dot';
import { graphPage } from '../../report/graph/html/graph-page';
import { renderHtml } from '../../report/graph/html/render';
import { renderGraphJson } from '../../report/graph/json';
import { exceedsMermaidLimits, renderMermaid } from '../../report/graph/mermaid';
import { renderGraphText } from '../../report/graph/text';
import { narrowToUsers } from '../../report/graph/users';
import { listed } from '../../rules/wording';
import { addInputOptions, InputOptions, PATH_HELP, unitOption } from '../check/options';
import { checkPaths } from '../check/paths';
import { modelCluster } from '../cluster-model';
import { Terminal } from '../terminal';

const FORMATS = ['text', 'mermaid', 'dot', 'html', 'json'] as const;

interface GraphOptions extends InputOptions {
  readonly format: (typeof FORMATS)[number];
  readonly usersOf?: readonly string[];
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane graph dist
  cdk8s-crossplane graph dist --format html > graph.html
  cdk8s-crossplane graph dist --users-of ProviderConfig/prod

Exits with 0 if there are no errors, 1 if there are (the graph is still printed), and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  addInputOptions(command)
    .description(
      'Show which objects need which, the order to delete them in, and what each deletion does in the cloud.',
    )
    .argument('<path...>', PATH_HELP)
    .addOption(unitOption())
    .addOption(new Option('--format <format>', 'how to print the graph').choices(FORMATS).default('text'))
    .option(
      '--users-of <object>',
      'show only what uses KIND[.GROUP]/[NAMESPACE/]NAME, directly or not; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: GraphOptions) => printGraph(paths, options, terminal));
}

async function printGraph(paths: readonly string[], options: GraphOptions, terminal: Terminal): Promise<void> {
  const note = (text: string): void => terminal.err(`note: ${printable(text)}\n`);
  // Of two declarations of one object the first counts, and that must not depend on the order of the arguments.
  const { clusters, delivered, modelOptions, report } = await checkPaths([...paths].sort(), options, terminal);
  const live = clusters.filter((cluster) => cluster.model.live);
  if (live.length > 1) {
    throw new CommandError('graph draws one cluster with a snapshot: give --cluster once');
  }
  const model = live.length
    ? withoutBystanders(live[0].model)
    : (clusters.length === 1 ? clusters[0] : modelCluster(delivered.documents, modelOptions)).model;
  const whole = buildGraph(model, report);
  const targets = options.usersOf?.flatMap((name) => {
    const matches = findTargets(whole, name);
    if (matches.length > 1) {
      const ids = matches.map(({ id }) => id);
      note(`${name} matches ${listed(ids, 5)}; showing the users of each`);
    }
    return matches;
  });
  const graph = targets ? narrowToUsers(whole, [...new Set(targets)]) : whole;
  const renderers: Record<GraphOptions['format'], () => Iterable<string>> = {
    text: () => [renderGraphText(graph, terminal.color)],
    mermaid: () => [renderMermaid(graph)],
    dot: () => [renderDot(graph)],
    html: () => [renderHtml(graphPage({ graph, whole, model, clusters: clusters.map((cluster) => cluster.model) }))],
    json: () => renderGraphJson(graph),
  };
  for (const output of renderers[options.format]()) {
    terminal.out(output);
    if (options.format === 'mermaid' && exceedsMermaidLimits(output)) {
      note('this is more than Mermaid draws by default; narrow it with --users-of, or use --format html');
    }
  }

  if (options.format === 'mermaid' || options.format === 'dot') {
    graph.caveats.forEach(note);
  }
  const errors = graph.findings.filter(({ severity }) => severity === 'error').length;
  if (!errors) {
    return;
  }
  terminal.exitCode = 1;
  if (options.format !== 'text') {
    note(`the manifests have ${counted(errors, 'error')}; run cdk8s-crossplane check for the fixes`);
  }
}
