import { Command } from 'commander';
import { readRevisions, refuseUnreadRemovals } from './revisions';
import { CommandError } from '../../input/command-error';
import { loadCatalog } from '../../input/crds';
import { Model } from '../../model/model';
import { Approval, isObjectName } from '../../plan/approvals';
import { plan } from '../../plan/plan';
import { PLAN_RULES } from '../../plan/rules';
import { planSection } from '../../report/plan-section';
import { addCheckOptions, CheckOptions, printReport } from '../check/options';
import { allowForPatches } from '../check/patched-findings';
import { loadConfiguration } from '../configuration/configuration';
import { CHECK_RULES } from '../known-rules';
import { Terminal } from '../terminal';

interface PlanCommandOptions extends CheckOptions {
  readonly git?: string;
  readonly approve?: readonly string[];
  readonly showValues?: boolean;
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane plan --git origin/main dist
  cdk8s-crossplane plan old.yaml new.yaml --approve Bucket/orders/scratch
  kustomize build overlays/prod | cdk8s-crossplane plan synced.yaml - --format markdown

Exits with 0 if the change is safe or approved, 1 if it is not, and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Show what going from one revision of the manifests to another would create, destroy, strand or leak.')
    .usage('[options] <before> <after>\n       cdk8s-crossplane plan [options] --git <ref> <path>')
    .argument('[path...]', 'a YAML or JSON file, a folder, or - for standard input')
    .option('--git <ref>', 'compare the path at this commit with the work tree')
    .option(
      '--approve <object>',
      'let one object be destroyed, as KIND[.GROUP]/[NAMESPACE/]NAME; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--show-values', "print free-form values too, which can contain credentials; a Secret's are never printed");
  addCheckOptions(command)
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: PlanCommandOptions) => runPlan(paths, options, terminal));
}

async function runPlan(paths: readonly string[], options: PlanCommandOptions, terminal: Terminal): Promise<void> {
  const configuration = loadConfiguration(options.config);
  const approvals = [
    ...configuration.approvals.map(({ object, reason, file, line }) => ({
      object,
      reason,
      source: `at ${file}:${line}`,
    })),
    ...(options.approve ?? []).map(approvalByFlag),
  ];
  const revisions = await readRevisions(paths, options.git, configuration, terminal);
  const catalog = await loadCatalog(
    options.crds,
    [...revisions.before.documents, ...revisions.after.documents],
    terminal,
  );
  const [before, after] = [revisions.before, revisions.after].map(
    ({ documents }) => new Model(documents, { catalog, assumedGuards: configuration.assumedGuards }),
  );
  refuseUnreadRemovals(revisions, { before, after });

  const rules = [...PLAN_RULES, ...CHECK_RULES];
  const result = plan(before, after, {
    approvals,
    settings: configuration.settingsFor(rules),
    roots: revisions.roots,
    showValues: options.showValues,
  });
  printReport(
    {
      command: 'plan',
      ...allowForPatches(
        { findings: result.findings, acknowledged: result.acknowledged },
        revisions.after.patchTargets,
      ),
      notJudged: revisions.notJudged,
      objects: revisions.after.documents.length,
      files: revisions.after.files,
      rules,
      configurationFile: configuration.file,
      section: planSection(result),
    },
    options,
    terminal,
  );
}

function approvalByFlag(object: string): Approval {
  if (!isObjectName(object) || /[*?,]/.test(object)) {
    throw new CommandError(
      `--approve ${JSON.stringify(object)} does not name one object; write KIND/NAME or KIND/NAMESPACE/NAME, once for each`,
    );
  }
  return { object, source: 'by --approve' };
}
