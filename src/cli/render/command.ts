import { Command, Option } from 'commander';
import { withoutSecrets } from './secrets';
import { printExactly } from '../../model/long-integers';
import { fieldsOf, Manifest } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { DEFAULT_CLUSTER } from '../../model/sources/unit';
import { yamlOf } from '../../model/yaml-text';
import { printable } from '../../report/escape';
import { addInputOptions, InputOptions, PATH_HELP, unitOption } from '../check/options';
import { readClusters } from '../clusters';
import { Terminal } from '../terminal';

interface RenderOptions extends InputOptions {
  readonly format: 'yaml' | 'json';
}

const EPILOGUE = `
Examples:
  cdk8s-crossplane render overlays/prod
  cdk8s-crossplane render . --unit Application/stores --format json

Whatever could not be read or built is listed on standard error. Exits with 0 if it printed the objects, 1 if a unit
cannot be built, and 2 if it could not run.`;

export function define(command: Command, terminal: Terminal): void {
  addInputOptions(command)
    .description('Print every object that each cluster will end up with, with the values of Secrets hidden.')
    .argument('<path...>', PATH_HELP)
    .addOption(unitOption())
    .addOption(new Option('--format <format>', 'how to print the objects').choices(['yaml', 'json']).default('yaml'))
    .addHelpText('after', EPILOGUE)
    .action((paths: string[], options: RenderOptions) => render(paths, options, terminal));
}

async function render(paths: readonly string[], options: RenderOptions, terminal: Terminal): Promise<void> {
  const { clusters, delivered, unseen } = await readClusters(paths, options, terminal);
  const units = new Set(delivered.units);
  const objects = clusters.flatMap(({ name, model }) =>
    objectsOf(model).filter((object) => {
      const { unit } = object.delivered.origin;
      // What a Composition of the input makes for a composite of the snapshot belongs to that Composition's unit.
      const maker = object.composed?.composition?.origin.unit;
      return unit ? unit.cluster === name && units.has(unit) : maker !== undefined && units.has(maker);
    }),
  );
  terminal.out(
    options.format === 'json'
      ? printExactly(objects.map(manifestOf), (all) => `${JSON.stringify(withoutSecrets(all), undefined, 2)}\n`)
      : objects.map((object) => `---\n${headingOf(object)}${documentOf(object)}`).join(''),
  );
  const remarks = [
    ...unseen.map(
      ({ what, reason, remedy, severity = 'note' }) => `${severity}: not seen: ${what}: ${reason}; ${remedy}`,
    ),
    ...delivered.notJudged.map(({ file, line, message }) => `note: left out: ${file}:${line}: ${message}`),
  ];
  remarks.forEach((remark) => terminal.err(`${printable(remark)}\n`));
  if (unseen.some(({ severity }) => severity === 'error')) {
    terminal.exitCode = 1;
  }
}

/** With the later declarations of an object that is declared more than once. */
function objectsOf({ objects, index }: Model): ModelObject[] {
  return objects.flatMap((object) => [object, ...(index.repeats.get(object) ?? [])]);
}

function headingOf({ origin: { unit, file } }: ModelObject): string {
  const cluster = unit && unit.cluster !== DEFAULT_CLUSTER ? `, cluster ${unit.cluster}` : '';
  return `${printable(`# ${file}${unit ? `, unit ${unit.name}` : ''}${cluster}`)}\n`;
}

function documentOf(object: ModelObject): string {
  return printExactly(manifestOf(object), (manifest) => yamlOf(withoutSecrets(manifest)));
}

/** As the cluster will hold it: in the namespace that the engine gives to an object without one. */
function manifestOf({ manifest, metadata, namespace }: ModelObject): Manifest {
  return namespace && !metadata.namespace ? { ...manifest, metadata: { ...fieldsOf(metadata), namespace } } : manifest;
}
