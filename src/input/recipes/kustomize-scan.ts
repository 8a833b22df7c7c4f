import { dirname, isAbsolute, join, resolve } from 'node:path';
import { obstacleAt } from './plain';
import { fingerprintOfFiles, unseenBehind, withoutCredentials } from './recipe';
import { Fields, fieldsOf, isFields, listOf, Origin, textOf, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { KUSTOMIZATION_NAMES } from '../kustomize';
import { parseIfValid, Repository, tryParse } from '../repository';
import { isWithin, pathFrom } from '../trees/tree';

/** What Kustomize would download or clone, even if a folder of that name exists. */
const REMOTE = /^([a-z][a-z\d+.-]*:\/\/|git::|[\w.-]+@[\w.-]+[:/]|github\.com[/:])|\?(ref|version)=|\.git\/\//i;
const RESOURCE_LISTS = ['resources', 'bases', 'components'];
const PLUGIN_LISTS = ['generators', 'transformers', 'validators'];
const HELM_FIELDS = ['helmCharts', 'helmChartInflationGenerator', 'helmGlobals'];
/** Fields that name files. In a plugin's settings they stand at the top, and in a kustomization also one level down. */
const FILE_FIELDS = ['path', 'paths', 'files', 'envs', 'env', 'crds', 'configurations', 'patchesStrategicMerge'];
const SECTIONS = ['patches', 'patchesJson6902', 'replacements', 'configMapGenerator', 'secretGenerator', 'openapi'];
/** Kustomize reads field names in any case, so we must too, or a remote entry could pass unnoticed. */
const SPELLINGS = new Map(
  [RESOURCE_LISTS, PLUGIN_LISTS, HELM_FIELDS, FILE_FIELDS, SECTIONS, ['targetFilePath']]
    .flat()
    .map((name) => [name.toLowerCase(), name]),
);

export interface Kustomization {
  readonly folder: string;
  /** Where it is, or would be. */
  readonly file: string;
  /** As written, and then as it is given to Kustomize: without the entries that it must not or cannot follow. */
  readonly written: Fields;
  readonly fields: Fields;
  readonly origin?: Origin;
}

export function kustomizationFileIn(repository: Repository, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => repository.tree.entryAt(file));
}

/** Finds every file that a kustomization reads, and takes out what would reach the network or run a plugin. */
export class KustomizeScan {
  /** Each comes after the ones that it includes. */
  public readonly kustomizations: Kustomization[] = [];
  /** The files of manifests, and then all the others: patches, and what generators read. */
  public readonly resources = new Set<string>();
  public readonly others = new Set<string>();
  /** The files that only an unseen part reads. */
  public readonly unread = new Set<string>();
  /** The folders that are included as resources, and not as components. */
  public readonly bases = new Set<string>();
  public readonly unseen: Unseen[] = [];
  /** The kustomizations that do not parse. Kustomize is never given one, since we cannot tell what it names. */
  public readonly malformed: string[] = [];
  /** Whether a file is outside the folder of the kustomization that names it. */
  public reachesOut = false;

  private readonly visited = new Set<string>();

  /** @param edit gives the top kustomization as the delivery engine changes it; the folder then need not have one */
  constructor(
    private readonly repository: Repository,
    folder: string,
    edit?: (fields: Fields) => Fields,
  ) {
    this.visit(folder, edit);
  }

  public get files(): string[] {
    const kustomizations = this.kustomizations.map(({ file }) => file).filter((file) => this.repository.isFile(file));
    return [...new Set([...kustomizations, ...this.resources, ...this.others, ...this.unread])];
  }

  private visit(folder: string, edit = (fields: Fields): Fields => fields): void {
    if (this.visited.has(folder)) {
      return;
    }
    this.visited.add(folder);
    const existing = kustomizationFileIn(this.repository, folder);
    const file = existing ?? join(folder, KUSTOMIZATION_NAMES[0]);
    const [document] = existing && this.isReadable(file) ? this.repository.documentsIn(file) : [];
    const written = respelled(document?.fields ?? {});
    const fields = { ...this.withSafeFiles(edit(written), folder, file) };
    for (const list of RESOURCE_LISTS.filter((name) => fields[name])) {
      fields[list] = listOf(fields[list]).flatMap((entry) => this.resource(String(entry), folder, file, list) ?? []);
    }
    for (const list of PLUGIN_LISTS.filter((name) => fields[name])) {
      fields[list] = listOf(fields[list]).flatMap((entry) => this.plugins(String(entry), folder, folder, file));
    }
    this.dropCharts(fields, folder, file);
    this.kustomizations.push({ folder, file, written, fields, origin: document?.origin });
  }

  private isReadable(file: string): boolean {
    const { repository } = this;
    const obstacle = obstacleAt(repository, file);
    if (obstacle) {
      this.unseen.push(unseenBehind(repository, file, obstacle));
      return false;
    }
    if (!repository.isFile(file) || repository.documentsIn(file).length) {
      return true;
    }
    if (!tryParse('', repository.textOf(file))) {
      this.malformed.push(file);
    }
    return false;
  }

  private resource(entry: string, folder: string, from: string, list: string): string | undefined {
    const path = this.locate(entry, folder, from);
    if (path === undefined) {
      return undefined;
    }
    if (this.repository.isFile(path)) {
      this.resources.add(path);
      return entry;
    }
    const real = this.repository.realPathOf(path);
    if (!kustomizationFileIn(this.repository, real)) {
      return this.fault(entry, from, 'that folder has no kustomization', 'add one there, or list the files');
    }
    if (list !== 'components') {
      this.bases.add(real);
    }
    this.visit(real);
    return `./${pathFrom(folder, real)}`;
  }

  /** The path of an entry, or undefined after recording why Kustomize is not to follow it. */
  private locate(entry: string, folder: string, from: string): string | undefined {
    const { repository } = this;
    if (REMOTE.test(entry.trim())) {
      this.unseen.push({
        what: withoutCredentials(entry),
        reason: 'it is remote, and nothing is downloaded',
        remedy: 'copy it into the repository, for example with kustomize localize',
        fingerprint: fingerprintOf(entry),
        file: repository.show(from),
      });
      return undefined;
    }
    const path = resolve(folder, entry);
    const obstacle = obstacleAt(repository, path);
    const found = repository.tree.entryAt(path);
    const { top, root } = repository.options;
    if (obstacle) {
      this.unseen.push(unseenBehind(repository, path, obstacle));
      return undefined;
    }
    if (!found || found.type === 'obstacle') {
      return this.fault(entry, from, 'it does not exist', 'add it, or take it out of the kustomization');
    }
    // Without git, nothing says where the repository ends, and Kustomize takes a base from anywhere.
    const isInside = top ? isWithin(top, found.real) : found.type === 'folder' || isWithin(root, found.real);
    if (isAbsolute(entry) || !(isInside || isWithin(folder, found.real))) {
      this.unseen.push(unseenBehind(repository, path, { type: 'obstacle', cause: 'link-out', version: entry }));
      return undefined;
    }
    this.reachesOut ||= found.type === 'file' && !isWithin(folder, path);
    return path;
  }

  private fault(entry: string, from: string, reason: string, remedy: string): undefined {
    const what = `the entry ${entry} in ${this.repository.nameOf(from)}`;
    this.unseen.push({ what, reason, remedy, fingerprint: '', file: this.repository.show(from), severity: 'error' });
    return undefined;
  }

  /** A kustomization, or a built-in plugin's settings, with only the file names that can be read. */
  private withSafeFiles(settings: Fields, folder: string, from: string): Fields {
    const isSafe = (field: string, value: unknown): boolean => {
      const text = String(value);
      if (['paths', 'patchesStrategicMerge'].includes(field) && isInline(text)) {
        return true;
      }
      const path = this.locate(field === 'files' ? text.replace(/^[^=/:]*=/, '') : text, folder, from);
      if (path && this.repository.isFile(path)) {
        this.others.add(path);
      }
      return path !== undefined;
    };
    const clean = (block: unknown): unknown[] => {
      if (!isFields(block)) {
        return [block];
      }
      const fields = { ...respelled(block) };
      for (const field of [...FILE_FIELDS, 'targetFilePath'].filter((name) => fields[name])) {
        const value = fields[field];
        if (Array.isArray(value)) {
          fields[field] = value.filter((each) => isSafe(field, each));
        } else if (!isSafe(field, value)) {
          return [];
        }
      }
      for (const section of SECTIONS.filter((name) => fields[name])) {
        const value = fields[section];
        fields[section] = Array.isArray(value) ? value.flatMap(clean) : clean(value)[0];
      }
      return [fields];
    };
    return fieldsOf(clean(settings)[0]);
  }

  /** The built-in plugins that an entry configures, each written inline. Any other plugin is a program, and is not run. */
  private plugins(entry: string, base: string, folder: string, from: string, depth = 0): string[] {
    const { repository } = this;
    const path = isInline(entry) ? undefined : this.locate(entry, base, from);
    const inner = path && !repository.isFile(path) ? kustomizationFileIn(repository, path) : undefined;
    const file = inner ?? (path && repository.isFile(path) ? path : undefined);
    if (file) {
      this.unread.add(file);
    }
    const documents = file ? repository.documentsIn(file) : parseIfValid('', isInline(entry) ? entry : '');
    if (inner) {
      const { apiVersion: _version, kind: _kind, resources, ...rest } = documents[0]?.fields ?? {};
      if (!Object.keys(rest).length && depth < 10) {
        return listOf(resources).flatMap((each) => this.plugins(String(each), dirname(inner), folder, from, depth + 1));
      }
    }
    return documents.flatMap(({ fields }) => {
      if (fields.apiVersion === 'builtin' && fields.kind !== 'HelmChartInflationGenerator') {
        const safe = this.withSafeFiles(fields, folder, from);
        return safe.kind ? JSON.stringify(safe) : [];
      }
      this.unseen.push({
        what: `the plugin ${[fields.kind, valueAt(fields, 'metadata', 'name')].filter(Boolean).join(' ')}`,
        reason: "a repository's plugins are never run",
        remedy: 'build the overlay yourself, and give the output to this command',
        fingerprint: this.fingerprintOfNamed(fields, folder),
        file: repository.show(file ?? from),
      });
      return [];
    });
  }

  private dropCharts(fields: Record<string, unknown>, folder: string, from: string): void {
    const home = textOf(valueAt(fields, 'helmGlobals', 'chartHome')) ?? 'charts';
    for (const chart of [...listOf(fields.helmCharts), ...listOf(fields.helmChartInflationGenerator)]) {
      const name = textOf(valueAt(chart, 'name')) ?? textOf(valueAt(chart, 'chartName')) ?? '';
      this.unseen.push({
        what: `the chart ${name} under helmCharts`,
        reason: 'Kustomize may download it, so it is not built',
        remedy: 'run kustomize build --enable-helm yourself, and give the output to this command',
        fingerprint: this.fingerprintOfNamed([chart, join(home, name)], folder),
        file: this.repository.show(from),
      });
    }
    HELM_FIELDS.forEach((field) => delete fields[field]);
  }

  /** A digest of some settings, and of every file or subfolder that a text in them may name. */
  private fingerprintOfNamed(settings: unknown, folder: string): string {
    const { repository } = this;
    const files = textsIn(settings)
      .filter((text) => /^[\w./-]+$/.test(text) && !isAbsolute(text))
      .map((text) => resolve(folder, text))
      .filter((path) => !isWithin(path, folder) && isWithin(repository.options.top ?? folder, path))
      .flatMap((path) =>
        repository.tree.entryAt(path)?.type === 'folder' ? [...repository.search(path)].map((each) => each.path) : path,
      )
      .filter((path) => repository.isFile(path));
    files.forEach((file) => this.unread.add(file));
    return fingerprintOfFiles(repository, files, settings);
  }
}

/** Whether an entry is a patch or a plugin's settings, and not the path of one. */
export function isInline(entry: string): boolean {
  return !REMOTE.test(entry.trim().split(/\s/)[0]) && /\n|^\s*\{/.test(entry.trim());
}

function respelled(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [SPELLINGS.get(key.normalize('NFKC').toLowerCase()) ?? key, value]),
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) {
    return Object.values(value).flatMap(textsIn);
  }
  return typeof value === 'string' ? [value] : [];
}
