import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { folderNameOf, generatedSecrets, stepFiles } from './step-files';
import { unreadFiles } from './unread-files';
import { accessing, CommandError } from '../../input/command-error';
import { CROSSPLANE_TEXT, SourceText, statIfThere } from '../../input/files';
import { replaceFiles } from '../../input/synthesized/replace-files';
import { isWithin } from '../../input/trees/tree';
import { migrate, Migration } from '../../migrate/migration';
import { verifySteps } from '../../migrate/verify';
import { SourceDocument } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { PLAN_RULES } from '../../plan/rules';
import { counted, printable } from '../../report/escape';
import { listed } from '../../rules/wording';
import { addInputOptions, InputOptions } from '../check/options';
import { Clusters, readClusters } from '../clusters';
import { CHECK_RULES } from '../known-rules';
import { Terminal } from '../terminal';

interface MigrateOptions extends InputOptions {
  readonly output: string;
  readonly namespace?: string;
}

const NAMESPACE_NAME = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const STEP_FOLDER = /^\d+-/;

const EPILOGUE = `
Examples:
  cdk8s-crossplane snapshot > live.yaml
  cdk8s-crossplane migrate manifests --output ../steps --live live.yaml --namespace orders

Exits with 0 if it wrote the steps, and 2 if it wrote nothing.`;

export function define(command: Command, terminal: Terminal): void {
  command
    .description(
      'Write the move from legacy to namespaced kinds as numbered folders, one for each commit. Each folder is a ' +
        'complete set of manifests, and no step creates or deletes anything in the cloud.',
    )
    .argument('<path...>', 'a folder or file of manifests, one Kustomize overlay or chart, or - for standard input')
    .requiredOption('--output <folder>', 'where to write the steps; no file in it is overwritten')
    .option(
      '--namespace <name>',
      'where the resources go (default: the namespace of their Secrets or of their manifests, or else "default")',
    );
  addInputOptions(command)
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: MigrateOptions) => runMigrate(paths, options, terminal));
}

async function runMigrate(paths: readonly string[], options: MigrateOptions, terminal: Terminal): Promise<void> {
  const { output, namespace } = options;
  if (namespace !== undefined && !NAMESPACE_NAME.test(namespace)) {
    throw new CommandError(
      `${JSON.stringify(namespace)} cannot name a namespace: use at most 63 lower-case letters, digits and hyphens`,
    );
  }
  refuseOccupied(output);
  const read = await readClusters(paths, options, terminal, { isApplied: true });
  const { configuration, delivered } = read;
  const model = soleModelOf(read);
  const migration = migrate(delivered.documents, model, namespace);
  if (!migration.steps.length) {
    throw new CommandError('found no legacy resource or provider config that can move', migration.leftBehind);
  }
  const settings = configuration.settingsFor([...PLAN_RULES, ...CHECK_RULES], delivered.units);
  const doubts = verifySteps(delivered.documents, model, migration.steps, { settings });
  const steps = migration.steps.map((step) => ({ ...step, documents: step.documents.map(placed(model)) }));
  const unread = await unreadFiles(paths, delivered, options.live, terminal);
  replaceFiles(output, stepFiles(paths, delivered.documents, unread, steps), []);

  const toDo = [...remarksOnFiles(paths, output, delivered.documents, unread), ...migration.toDo, ...doubts];
  terminal.out(
    `${describe({ ...migration, toDo }, output)
      .map(printable)
      .join('\n')}\n`,
  );
}

function remarksOnFiles(
  paths: readonly string[],
  output: string,
  documents: readonly SourceDocument[],
  unread: readonly SourceText[],
): string[] {
  const remarks: string[] = [];
  if (paths.some((path) => path !== '-' && isWithin(resolve(path), resolve(output)))) {
    remarks.push(`${output} is inside the input: move it out before you commit, or all steps would be applied at once`);
  }
  const secrets = generatedSecrets(documents).map((document) => ModelObject.apart(document));
  if (secrets.length) {
    remarks.push(`the steps contain the values of ${listed(secrets)}: do not commit those to git`);
  }
  const skipped = unread.filter(({ text }) => CROSSPLANE_TEXT.test(text)).map(({ file }) => file);
  if (skipped.length) {
    remarks.push(
      `the steps have ${listed(skipped)} unread and unchanged: keep the legacy configs if a resource there uses them`,
    );
  }
  return remarks;
}

function refuseOccupied(output: string): void {
  const existing = output ? statIfThere(output) : undefined;
  if (!output || (existing && !existing.isDirectory())) {
    throw new CommandError(`--output must name a folder, which ${JSON.stringify(output)} is not`);
  }
  const taken = existing ? accessing(output, () => readdirSync(output)).filter((name) => STEP_FOLDER.test(name)) : [];
  if (taken.length) {
    throw new CommandError(`${output} has ${listed(taken)} already, and nothing is overwritten; name another folder`);
  }
}

/** Each step is applied in place of the input, so whatever was not read would be pruned. */
function soleModelOf({ clusters, delivered: { units, documents, notJudged, unseen } }: Clusters): Model {
  const owned = units.find((unit) => unit.owner && documents.some(({ origin }) => origin.unit === unit));
  if (owned || clusters.length > 1) {
    const what = owned
      ? `what ${owned.name} delivers`
      : `several clusters (${listed(
          clusters.map(({ name }) => name),
          5,
        )})`;
    throw new CommandError(`the input has ${what}; migrate one folder or overlay at a time`);
  }
  const isRemote = (name: string | undefined): boolean => units.some((unit) => unit.name === name && unit.owner);
  const gaps = [
    ...unseen.filter(({ unit }) => !isRemote(unit)).map(({ what, reason, remedy }) => `${what}: ${reason}; ${remedy}`),
    ...notJudged.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  ];
  if (gaps.length || !clusters.length) {
    throw new CommandError('a part of the input could not be read, so the steps would not be complete', gaps);
  }
  const model = clusters[0].model.options.composed?.source ?? clusters[0].model;
  const repeated = [...model.index.repeats.keys()].filter(({ role }) => ['managed', 'config', 'usage'].includes(role));
  if (repeated.length) {
    throw new CommandError(`the input declares ${listed(repeated)} more than once; migrate one environment at a time`);
  }
  return model;
}

/** A step is plain files, so the namespace that a chart's release would give an object has to be written in it. */
function placed(model: Model): (document: SourceDocument) => SourceDocument {
  return (document) => {
    const { manifest, origin } = document;
    const metadata = manifest.metadata as { namespace?: unknown } | undefined;
    const namespace = model.index.classify(manifest).namespaced && !metadata?.namespace && origin.unit?.namespace;
    return namespace ? { origin, manifest: { ...manifest, metadata: { ...metadata, namespace } } } : document;
  };
}

function describe({ namespace, moved, steps, leftBehind, toDo }: Migration, output: string): string[] {
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length ? ['', heading, ...items.map((item) => `  - ${item}.`)] : [];
  const what = moved
    ? `move ${counted(moved, 'resource')} to the namespace ${namespace}`
    : 'add the namespaced configs';
  return [
    `Wrote ${counted(steps.length, 'step')} to ${what}. Commit each folder in place of the input, one after the other:`,
    ...steps.flatMap((step, position) => [
      '',
      `  ${join(output, folderNameOf(step, position))}`,
      `    ${step.phase.does}`,
      `    Wait until ${step.phase.waitFor}.`,
    ]),
    ...section('To do or check by hand:', toDo),
    ...section('Left on the legacy API:', leftBehind),
  ];
}
