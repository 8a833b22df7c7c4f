import { dirname, join, resolve } from 'node:path';
import { WrittenNames } from './kustomize-names';
import { KustomizeOrigins, Patch, patchesOf } from './kustomize-origins';
import { isInline, Kustomization, KustomizeScan } from './kustomize-scan';
import { readPlainFiles } from './plain';
import { Job, Outcome, STAGE } from './programs';
import { Built, fingerprintOfFiles, Recipe } from './recipe';
import { Fields, fieldsOf, isManifest, listOf, textOf, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { parseIfValid, Repository, tryParse } from '../repository';
import { isWithin, pathFrom } from '../trees/tree';

export interface KustomizeOptions {
  /** The patches that `edit` adds, so that a finding can point at them. */
  readonly patches?: readonly Patch[];
  /** Changes the top kustomization, as Argo CD and Flux do before they build it. */
  edit?(fields: Fields): Fields;
}

export interface KustomizeRecipe extends Recipe {
  /** The folders of the kustomizations that it includes as resources. */
  readonly bases: ReadonlySet<string>;
  /** A component means nothing until an overlay includes it. */
  readonly isComponent: boolean;
}

/** A folder that the user's `kustomize`, or else `kubectl`, builds. */
export function kustomizeRecipe(repository: Repository, path: string, options: KustomizeOptions = {}): KustomizeRecipe {
  const scan = new KustomizeScan(repository, repository.realPathOf(path), options.edit);
  const { files, bases, kustomizations } = scan;
  const settings = kustomizations.map(({ fields }) => fields);
  // A prefix or a patch changes the objects that we cannot see, too.
  const transformations = (): string =>
    fingerprintOfFiles(
      repository,
      [...scan.others],
      settings.map(({ resources: _resources, bases: _bases, ...rest }) => rest),
    );
  const unseen = scan.unseen.map((each) =>
    each.severity ? each : { ...each, fingerprint: fingerprintOf(each.fingerprint, transformations()) },
  );
  const isComponent = settings.at(-1)?.kind === 'Component';
  return {
    files,
    bases,
    isComponent,
    settings,
    unseen,
    runsProgram: true,
    build: () => build(repository, scan, options),
  };
}

async function build(repository: Repository, scan: KustomizeScan, options: KustomizeOptions): Promise<Built> {
  const top = scan.kustomizations.at(-1) as Kustomization;
  if (scan.malformed.length) {
    return asWritten(repository, scan, { status: 'failed', problem: 'a kustomization is not valid YAML' });
  }
  if (scan.kustomizations.every(({ fields }) => isEmpty(fields))) {
    return { documents: [] };
  }
  const patches = (): Patch[] => [
    ...scan.kustomizations.flatMap((each) => patchesOf(repository, each)),
    ...(options.patches ?? []),
  ];
  const origins = new KustomizeOrigins(repository, top, patches);
  const names = new WrittenNames(repository, scan);
  // Kustomize takes half as long again to name each object's file, so it is asked only where the names do not tell.
  let built = await run(repository, scan, names.areAmbiguous);
  if (Array.isArray(built) && !names.areAmbiguous && !built.every((fields) => names.fileOf(fields))) {
    built = await run(repository, scan, true);
  }
  if (!Array.isArray(built)) {
    return asWritten(repository, scan, built);
  }
  const documents = built.map((fields) => origins.documentOf(fields, names.fileOf(fields)));
  return { documents: documents.filter(({ origin }) => !repository.options.ignores(origin.file as string)) };
}

type Failure = Exclude<Outcome, { status: 'built' }>;

async function run(repository: Repository, scan: KustomizeScan, asksOrigins: boolean): Promise<Fields[] | Failure> {
  const runWith = (fieldsFor: (each: Kustomization) => Fields): Promise<Outcome> =>
    repository.programs.run(jobFor(repository, scan, asksOrigins, fieldsFor));
  let outcome = await runWith(({ fields }) => fields);
  if (outcome.status === 'failed' && scan.unseen.length) {
    outcome = await runWith((each) => withOptionalPatches(repository, each));
  }
  if (outcome.status !== 'built') {
    return outcome;
  }
  const objects = tryParse('', outcome.output)?.map(({ fields }) => fields);
  return objects?.filter(isManifest) ?? { status: 'failed', problem: 'its output is not YAML that kubectl reads' };
}

/** Whether nothing is left to build, as when the only base is remote. */
function isEmpty(fields: Fields): boolean {
  const sources = ['resources', 'bases', 'components', 'generators', 'configMapGenerator', 'secretGenerator'];
  return sources.every((field) => !listOf(fields[field]).length);
}

function jobFor(
  repository: Repository,
  scan: KustomizeScan,
  asksOrigins: boolean,
  fieldsFor: (each: Kustomization) => Fields,
): Job {
  const top = scan.kustomizations.at(-1) as Kustomization;
  const copied = [...scan.resources, ...scan.others];
  let root = top.folder;
  for (const path of [...copied, ...scan.kustomizations.map(({ folder }) => folder)]) {
    while (!isWithin(root, path) && root !== dirname(root)) {
      root = dirname(root);
    }
  }
  const files = new Map<string, Buffer | string>();
  for (const each of scan.kustomizations) {
    const fields = { resources: [], ...fieldsFor(each) };
    const buildMetadata = [...new Set([...listOf(each.fields.buildMetadata), 'originAnnotations'])];
    files.set(
      pathFrom(root, each.file),
      JSON.stringify(each === top && asksOrigins ? { ...fields, buildMetadata } : fields),
    );
  }
  for (const file of copied) {
    files.set(pathFrom(root, file), repository.tree.bytesOf(file));
  }
  // Flux allows such files, and Argo CD can be told to. The scan has made sure that they are in the repository.
  const args = [
    join(STAGE, pathFrom(root, top.folder)),
    ...(scan.reachesOut ? ['--load-restrictor', 'LoadRestrictionsNone'] : []),
  ];
  return {
    files,
    commands: [
      ['kustomize', 'build', ...args],
      ['kubectl', 'kustomize', ...args],
    ],
  };
}

/** Kustomize fails on a patch whose object is in a base that we took out, unless the patch finds its object by a target. */
function withOptionalPatches(repository: Repository, { folder, fields }: Kustomization): Fields {
  const { patchesStrategicMerge, patches, vars: _vars, ...rest } = fields;
  const entries = [
    ...listOf(patchesStrategicMerge).map((entry) => (isInline(String(entry)) ? { patch: entry } : { path: entry })),
    ...listOf(patches),
  ].map(fieldsOf);
  const targeted = entries.flatMap((entry): Fields[] => {
    if (entry.target) {
      return [entry];
    }
    const path = textOf(entry.path);
    const documents = path ? repository.documentsIn(resolve(folder, path)) : parseIfValid('', String(entry.patch));
    return documents.map(({ fields: patch }) => {
      const { name, namespace } = fieldsOf(patch.metadata);
      return { patch: JSON.stringify(patch), target: { kind: patch.kind, name, namespace } };
    });
  });
  return { ...rest, patches: targeted };
}

/** The manifests that the kustomizations list, without what they do to them. */
function asWritten(repository: Repository, scan: KustomizeScan, outcome: Failure): Built {
  const top = scan.kustomizations.at(-1) as Kustomization;
  const resources = [...scan.resources].filter((file) => !repository.ignores(file));
  const { broken = [], ...read } = readPlainFiles(repository, [...scan.malformed, ...resources]);
  const { patchTargets } = readPlainFiles(
    repository,
    scan.kustomizations.map(({ file }) => file).filter((file) => repository.isFile(file)),
    true,
  );
  const cause: Pick<Unseen, 'reason' | 'remedy' | 'severity'> =
    outcome.status === 'missing'
      ? {
          reason: 'neither kustomize nor kubectl is installed, so its files were judged as they are written',
          remedy: 'install kustomize, and put it on the PATH',
          severity: 'warning',
        }
      : {
          reason: `kustomize cannot build it: ${broken[0]?.message ?? outcome.problem}`,
          remedy: 'run kustomize build on that folder, and correct what it reports',
          severity: scan.unseen.length && !broken.length ? 'warning' : 'error',
        };
  const unseen: Unseen = {
    what: `the kustomization ${repository.nameOf(top.folder)}`,
    ...cause,
    fingerprint: fingerprintOfFiles(repository, scan.files, top.fields),
    file: repository.show(top.file),
  };
  const isPatched = listOf(valueAt(top.fields, 'patches')).length > listOf(valueAt(top.written, 'patches')).length;
  return {
    ...read,
    patchTargets: [...(patchTargets ?? []), ...(isPatched ? [{}] : [])],
    unseen: [unseen],
    asWritten: true,
  };
}
