import { Command } from 'commander';
import { nothingJudgedViolations } from '../../check/unseen';
import { CommandError } from '../../input/command-error';
import { readRevisions } from '../../input/revisions/read-revisions';
import { loadRevisionCatalogs } from '../../input/revisions/revision-catalogs';
import { Pair } from '../../model/collections/pair';
import { planRendered } from '../../plan/plan';
import { PLAN_RULES } from '../../plan/rules';
import { withComposedRevisions } from '../../render';
import { planPage } from '../../report/graph/html/plan-page';
import { renderHtml } from '../../report/graph/html/render';
import { planSection } from '../../report/plan-section';
import { Format, FORMATS, Report } from '../../report/report';
import { RULES } from '../../rules';
import { addCheckOptions, CheckOptions, PATH_HELP, printReport, setExitCode } from '../check/options';
import { allowForPatches } from '../check/patched-findings';
import { loadCustomRules } from '../check/rule-modules';
import { ignoringSnapshot, liveByCluster, modelRevisions } from '../cluster-model';
import { approvalByFlag, unitApprovalByFlag } from '../configuration/approvals';
import { loadConfiguration } from '../configuration/configuration';
import { CHECK_RULES } from '../known-rules';
import { withProgress } from '../progress';
import { Terminal } from '../terminal';

interface PlanCommandOptions extends Omit<CheckOptions, 'format'> {
  readonly format: Format | 'html';
  readonly git?: string;
  readonly approve?: readonly string[];
  readonly approveUnit?: readonly string[];
  readonly crdsBefore?: readonly string[];
  readonly showValues?: boolean;
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane plan --git origin/main .
  cdk8s-crossplane plan old.yaml new.yaml --approve Bucket/orders/scratch
  cdk8s-crossplane plan --git origin/main . --format html > plan.html
  kustomize build overlays/prod | cdk8s-crossplane plan synced.yaml - --format markdown

Exits with 0 if the change is safe or approved, 1 if it is not, and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  command
    .description(
      'Show what a change to the manifests would create, update or destroy, and what it would leave stuck or unmanaged.',
    )
    .usage('[options] <before> <after>\n       cdk8s-crossplane plan [options] --git <ref> <path>')
    .argument('[path...]', PATH_HELP)
    .option('--git <ref>', 'compare the path at this commit with the work tree')
    .option(
      '--approve <object>',
      'let one object be destroyed, as KIND[.GROUP]/[NAMESPACE/]NAME[@UNIT][#ENTRY]; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      '--approve-unit <unit=count>',
      'let all the destructions of one unit through, if there are exactly that many; may be repeated',
      (text, texts: string[] = []) => [...texts, text],
    )
    .option(
      '--crds-before <path>',
      'the CRDs of the earlier revision, in place of --crds, when a provider is upgraded; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option('--show-values', "print free-form values too, which can contain credentials; a Secret's are never printed");
  addCheckOptions(command, [...FORMATS, 'html'])
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: PlanCommandOptions) => runPlan(paths, options, terminal));
}

async function runPlan(paths: readonly string[], options: PlanCommandOptions, terminal: Terminal): Promise<void> {
  const customRules = await loadCustomRules(options.rules);
  const configuration = loadConfiguration(options.config, customRules);
  const approvals = [
    ...configuration.approvals,
    ...(options.approve ?? []).map(approvalByFlag),
    ...(options.approveUnit ?? []).map(unitApprovalByFlag),
  ];
  const { units, assumedGuards } = configuration;
  const ignores = ignoringSnapshot(configuration.ignores, options, paths);
  const revisions = await withProgress(terminal, (onProgress) =>
    readRevisions(revisionPaths(paths, options.git), options.git, {
      stdin: terminal.stdin,
      ignores,
      units,
      onProgress,
    }),
  );
  const [before, after] = [0, 1].map((side) => revisions.clusters.flatMap((cluster) => cluster.revisions[side]));
  const { crds, crdsBefore, git: ref } = options;
  const catalogs = await loadRevisionCatalogs(
    { crds, crdsBefore, ref, paths: revisionPaths(paths, ref), stdin: terminal.stdin },
    { before, after },
  );
  const lives = await liveByCluster(
    options,
    {
      paths,
      units: [...revisions.units.before, ...revisions.units.after],
      clusters: revisions.clusters,
      catalog: catalogs.after,
    },
    terminal,
  );
  const clusters = revisions.clusters
    .map((cluster) =>
      modelRevisions(cluster.revisions, catalogs, {
        assumedGuards,
        external: options.external,
        live: lives.get(cluster.name),
      }),
    )
    .map((models) => withComposedRevisions(models.before, models.after));
  const { unseen } = revisions;

  const rules = [...PLAN_RULES, ...CHECK_RULES, ...customRules];
  const result = planRendered(clusters, {
    approvals,
    settings: configuration.settingsFor(rules, [...revisions.units.before, ...revisions.units.after]),
    checkRules: [...RULES, ...customRules],
    roots: revisions.roots,
    units: revisions.units,
    unseen,
    isEmpty: revisions.isEmpty,
    violations: nothingJudgedViolations(revisions.isNothingJudged, unseen.after),
    showValues: options.showValues,
  });
  const report: Report = {
    command: 'plan',
    ...allowForPatches({ findings: result.findings, acknowledged: result.acknowledged }, revisions.patchTargets),
    notJudged: revisions.notJudged,
    unseen: result.unseen,
    objects: revisions.documents.length,
    files: new Set(revisions.documents.map(({ origin }) => origin.file)).size,
    rules,
    configurationFile: configuration.file,
    section: planSection(result),
  };
  const { format } = options;
  if (format === 'html') {
    terminal.out(renderHtml(planPage(clusters, result, report, options)));
    setExitCode(report, options, terminal);
  } else {
    printReport(report, { ...options, format }, terminal);
  }
}

/** BEFORE and AFTER. With a ref they are one path, then and now. */
function revisionPaths(args: readonly string[], ref: string | undefined): Pair<string> {
  if (args.length !== (ref === undefined ? 2 : 1)) {
    throw new CommandError('give two paths, BEFORE and AFTER, or one path with --git REF');
  }
  const paths = { before: args[0], after: args.at(-1) as string };
  if (args.includes('')) {
    throw new CommandError('a path is empty: give a file, a folder, or - for standard input');
  }
  if (ref !== undefined && paths.after === '-') {
    throw new CommandError('with --git the path must be a file or a folder, not standard input');
  }
  if (paths.before === '-' && paths.after === '-') {
    throw new CommandError('standard input can be only one of the two revisions');
  }
  return paths;
}
