import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { handoverRemarks, requireReleaseNames } from './handover';
import { importFor } from './imports';
import { OriginalFiles } from './originals';
import { IGNORE_FILE, requireUsableFolder, writeNewFiles } from './output';
import { appsOf, readSources } from './sources';
import { slugOf } from '../../codegen/adopt/charts';
import { SecretValues } from '../../codegen/adopt/objects/secret-values';
import { selectObjects } from '../../codegen/adopt/objects/select';
import { Withheld } from '../../codegen/adopt/objects/withheld';
import { OUTPUT_FOLDER, Project, writeProject } from '../../codegen/adopt/project';
import { commandLine, projectFiles } from '../../codegen/adopt/project-files';
import { CommandError } from '../../input/command-error';
import { loadCatalog } from '../../input/crds';
import { isWithin } from '../../input/trees/tree';
import { counted, printable } from '../../report/escape';
import { placeOf } from '../../report/summary';
import { listed } from '../../rules/wording';
import { InputOptions, PATH_HELP, unitOption } from '../check/options';
import { packageVersion, peerDependencies } from '../package-info';
import { HIDDEN, withoutSecrets } from '../render/secrets';
import { Terminal } from '../terminal';

interface AdoptOptions extends InputOptions {
  readonly output: string;
}

const MAX_LISTED_FINDINGS = 10;
const EPILOGUE = `
Examples:
  cdk8s-crossplane adopt manifests --output platform
  cdk8s-crossplane adopt overlays/prod --output platform --crds crds
  cdk8s-crossplane snapshot | cdk8s-crossplane adopt - --output platform

Whatever the project does not carry over is listed on standard error. No file is overwritten. Exits with 0 if it wrote
the project, and 2 if it wrote nothing.`;

export function define(command: Command, terminal: Terminal): void {
  const unit = unitOption();
  unit.description = unit.description.replace('show', 'adopt');
  command
    .description('Turn manifests, or a snapshot of a cluster, into a cdk8s project that writes the same objects.')
    .argument('<path...>', `a snapshot, ${PATH_HELP}`)
    .addOption(new Option('-o, --output <dir>', 'the folder of the new project').makeOptionMandatory())
    .option('--crds <path>', 'CRDs or XRDs to generate classes from; may be repeated', (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option('--config <file>', 'the configuration file (default: cdk8s-crossplane.yaml, if there is one)')
    .addOption(unit)
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: AdoptOptions) => adopt(paths, options, terminal));
}

async function adopt(paths: readonly string[], options: AdoptOptions, terminal: Terminal): Promise<void> {
  const { output, crds = [] } = options;
  requireUsableFolder(output);
  const sources = await readSources(paths, options, terminal);
  const { documents } = sources;
  const manifests = documents.map(({ manifest }) => manifest);
  const catalog = (await loadCatalog(crds, documents, terminal)).withDefinitions(manifests);
  const { selected, remarks: leftOut } = selectObjects(documents, sources.fromSnapshots, catalog);
  if (!selected.length) {
    const reasons = [...sources.remarks, ...leftOut].map(({ text }) => text);
    throw new CommandError(`found nothing to adopt in ${listed(paths)}, so nothing was written`, reasons);
  }
  requireReleaseNames(selected);

  const { kinds, importArguments } = importFor({
    read: documents,
    adopted: selected,
    catalog,
    crds,
    projectFolder: output,
  });
  const withheld = new Withheld(
    new OriginalFiles(output, sources.streams),
    { hidden: HIDDEN, hide: withoutSecrets },
    new SecretValues(manifests),
  );
  const project = writeProject({ apps: appsOf(selected), catalog, kinds, withheld });
  const hasSecrets = withheld.values.size > 0;
  const settings = {
    name: slugOf(basename(resolve(output))) || 'platform',
    dependencies: { 'cdk8s-crossplane': `^${packageVersion()}`, ...peerDependencies() },
    importArguments,
    hasSecrets,
  };
  const written = writeNewFiles(output, new Map([...project.files, ...projectFiles(settings)]));

  const remarks = [
    ...sources.remarks,
    ...leftOut,
    ...project.remarks,
    ...handoverRemarks(selected, project.outputs, output),
  ];
  if (hasSecrets) {
    const state = written.includes(IGNORE_FILE) ? `so ${IGNORE_FILE} lists it` : 'so keep it out of git';
    remarks.push({
      severity: 'warning',
      text: `${join(output, OUTPUT_FOLDER)} will have secret values in plain text, ${state}`,
    });
  }
  const lines = [...remarks.map(({ severity, text }) => `${severity}: ${text}`), ...refusalLines(project, paths)];
  terminal.err(asText(lines));
  const isFromCluster = selected.some(({ isLive }) => isLive);
  terminal.out(asText(summaryLines(project, paths, options, isFromCluster)));
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function refusalLines({ refusals }: Project, paths: readonly string[]): string[] {
  if (!refusals.length) {
    return [];
  }
  const more = refusals.length - MAX_LISTED_FINDINGS;
  return [
    `warning: the objects have ${counted(refusals.length, 'error')}. Synth will fail until you fix each in the code, ` +
      'or accept it with Checks.of(app).acknowledge({ rule, reason }):',
    ...refusals
      .slice(0, MAX_LISTED_FINDINGS)
      .map(({ rule, message, objects }) => `  ${[placeOf(objects[0]), rule, message].filter(Boolean).join(': ')}`),
    ...(more > 0 ? [`  and ${more} more: see cdk8s-crossplane check ${commandLine(...paths)}`] : []),
  ];
}

function summaryLines(
  { charts, outputs }: Project,
  paths: readonly string[],
  { output }: AdoptOptions,
  isLive: boolean,
): string[] {
  const constructs = charts.flatMap((chart) => chart.constructs);
  const plain = constructs.filter(({ object, family }) => family === 'plain' && object.role !== 'usage').length;
  const dist = commandLine(join(output, OUTPUT_FOLDER));
  // A project inside the input would be part of both sides of the plan.
  const isOnePath = paths.length === 1 && paths[0] !== '-' && !isWithin(resolve(paths[0]), resolve(output));
  const canCompare = !isLive && isOnePath && outputs.size === 1;
  return [
    `Adopted ${counted(constructs.length, 'object')} into ${counted(charts.length, 'chart')} in ${output}` +
      `${plain ? `, ${plain} of them as ApiObject` : ''}.`,
    ...(outputs.size > 1 ? [...outputs].map(([name, folder]) => `  ${name}: ${join(output, folder)}`) : []),
    'Next:',
    `  npm install --prefix ${commandLine(output)}`,
    `  npm run synth --prefix ${commandLine(output)}`,
    canCompare
      ? `  cdk8s-crossplane plan ${commandLine(paths[0])} ${dist}`
      : `  kubectl diff --recursive --filename ${dist}`,
  ];
}
