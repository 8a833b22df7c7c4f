import { basename, join, posix, resolve } from 'node:path';
import { HelmOrigin, ValuesLayer, valuesInFile } from './helm-origins';
import { obstacleAt, readPlainFiles } from './plain';
import { Outcome, STAGE } from './programs';
import { Built, fingerprintOfFiles, Recipe, unseenBehind } from './recipe';
import { Fields, fieldsOf, isManifest, listOf, SourceDocument, textOf, valueAt } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { CROSSPLANE_TEXT, isManifestPath } from '../files';
import { Repository, tryParse } from '../repository';
import { splitDocuments } from '../split-documents';
import { isWithin, pathFrom } from '../trees/tree';

/** What a release is called if nothing names it, as by `helm template`. */
export const UNNAMED_RELEASE = 'release-name';

export const CHART_FILE = 'Chart.yaml';
const MAX_CHART_DEPTH = 10;
const ASKS_CLUSTER = /\{\{[^}]*(\.Capabilities\.APIVersions\b|[\s(]lookup\s)/;

/** One installation of a chart. */
export interface Release {
  readonly name?: string;
  readonly namespace?: string;
  /** Later ones win. */
  readonly values?: readonly ValuesLayer[];
  /** Options of `helm template` that name no file and no server, such as `--set=a=b`. */
  readonly flags?: readonly string[];
  /** The values that are read from files, by their names. */
  readonly fileValues?: ReadonlyMap<string, string>;
  /** Whether the chart's own values.yaml is left out, as it is when a HelmRelease lists `valuesFiles`. */
  readonly replacesDefaults?: boolean;
  readonly skipsCrds?: boolean;
  /** Whether these are all the values that it gets, so that a failure to render is the repository's fault. */
  readonly isComplete?: boolean;
}

/** A local chart, which the user's `helm` renders. */
export function helmRecipe(repository: Repository, path: string, release: Release = {}): Recipe {
  const chart = new ChartFiles(repository, repository.realPathOf(path), release);
  const { values = [], fileValues = new Map<string, string>() } = release;
  const valueFiles = [...values.flatMap(({ file }) => file ?? []), ...fileValues.values()];
  const files = [...new Set([...chart.sources.values(), ...valueFiles])];
  const settings = { ...release, values: values.map(({ text }) => text), fileValues: [...fileValues.keys()] };
  return {
    files,
    settings,
    unseen: [
      ...chart.unseen,
      ...unseenQuestions(repository, chart, () => fingerprintOfFiles(repository, files, settings)),
    ],
    runsProgram: true,
    async build() {
      const outcome = await render(repository, chart, release);
      const built = outcome.status === 'built' ? documentsOf(repository, chart, release, outcome.output) : undefined;
      if (built) {
        return built;
      }
      const unseen: Unseen = {
        what: `the chart ${repository.nameOf(chart.folder)}`,
        ...causeOf(outcome, Boolean(release.isComplete) && !chart.unseen.length),
        fingerprint: fingerprintOfFiles(repository, files, settings),
        file: repository.show(join(chart.folder, CHART_FILE)),
      };
      const manifests = [...chart.sources].filter(([name]) => /^(templates|crds)\//.test(name) && isManifestPath(name));
      const written = manifests.map(([, file]) => file).filter((file) => !repository.ignores(file));
      return { ...readPlainFiles(repository, written, true), broken: [], unseen: [unseen], asWritten: true };
    },
  };
}

/** The Crossplane objects of a template that asks the cluster may be there, though `helm template` leaves them out. */
function unseenQuestions(repository: Repository, chart: ChartFiles, fingerprint: () => string): Unseen[] {
  return [...chart.sources]
    .filter(([name]) => /(^|\/)templates\//.test(name))
    .filter(([, file]) => ASKS_CLUSTER.test(repository.textOf(file)) && CROSSPLANE_TEXT.test(repository.textOf(file)))
    .map(([, file]) => ({
      what: `the template ${repository.nameOf(file)}`,
      reason: 'it asks the cluster for its APIs or objects, so it may deliver more than helm template shows',
      remedy: 'let a value decide instead, or render the chart yourself and give the output to this command',
      fingerprint: fingerprint(),
      file: repository.show(file),
    }));
}

function causeOf(outcome: Outcome, isProven: boolean): Pick<Unseen, 'reason' | 'remedy' | 'severity'> {
  if (outcome.status === 'missing') {
    return { reason: 'helm is not installed', remedy: 'install helm, and put it on the PATH', severity: 'warning' };
  }
  const problem = outcome.status === 'failed' ? outcome.problem : 'its output is not YAML that kubectl reads';
  // A chart may ask the cluster for its version or its objects, and Helm 3.15 and older lack a flag that we need.
  const dependsOnMore = /kubeVersion|Capabilities|lookup|unknown flag/.test(problem) || outcome.status === 'built';
  return {
    reason: `helm cannot render it: ${problem}`,
    remedy: 'run helm template on the chart with its values, and correct what it reports',
    severity: isProven && !dependsOnMore ? 'error' : 'warning',
  };
}

function render(repository: Repository, chart: ChartFiles, release: Release): Promise<Outcome> {
  const files = new Map<string, Buffer | string>();
  for (const [name, file] of chart.sources) {
    files.set(`chart/${name}`, chart.rewritten.get(name) ?? repository.tree.bytesOf(file));
  }
  // Helm downloads a values file that is a URL, so it is only ever given copies.
  const copy = (content: Buffer | string): string => {
    const name = `values-${files.size}.yaml`;
    files.set(name, content);
    return join(STAGE, name);
  };
  const args = [
    // A schema can refer to a URL, which Helm would fetch.
    '--skip-schema-validation',
    `--namespace=${release.namespace ?? 'default'}`,
    ...(release.skipsCrds ? [] : ['--include-crds']),
    ...(release.values ?? []).filter(({ text }) => text).map(({ text }) => `--values=${copy(text)}`),
    ...(release.flags ?? []),
    ...Array.from(release.fileValues ?? [])
      .filter(([name]) => !/[,=]/.test(name))
      .map(([name, file]) => `--set-file=${name}=${copy(repository.tree.bytesOf(file))}`),
  ];
  const command = ['helm', 'template', ...args, '--', release.name ?? UNNAMED_RELEASE, join(STAGE, 'chart')];
  return repository.programs.run({ files, commands: [command] });
}

function documentsOf(repository: Repository, chart: ChartFiles, release: Release, output: string): Built | undefined {
  const defaults = chart.sources.get('values.yaml');
  const layers = [...(defaults ? [valuesInFile(repository, defaults)] : []), ...(release.values ?? [])];
  const documents: SourceDocument[] = [];
  let template = join(chart.folder, CHART_FILE);
  for (const { text } of splitDocuments(output)) {
    const source = /^# Source: [^/\n]+\/(.*)$/m.exec(text)?.[1];
    template = source ? chart.fileOf(source) : template;
    const manifests = tryParse('', text)?.map(({ fields }) => fields);
    if (!manifests) {
      return undefined;
    }
    for (const manifest of repository.ignores(template) ? [] : manifests.filter(isManifest)) {
      documents.push({ manifest, origin: new HelmOrigin(repository, template, manifest, layers) });
    }
  }
  return { documents };
}

/** The files of a chart and of its local dependencies. A dependency that Helm would have to download is taken out. */
class ChartFiles {
  /** By their paths in the chart. */
  public readonly sources = new Map<string, string>();
  public readonly rewritten = new Map<string, string>();
  public readonly unseen: Unseen[] = [];

  constructor(
    private readonly repository: Repository,
    public readonly folder: string,
    private readonly release: Release,
  ) {
    this.add(folder, '', 0);
    if (release.replacesDefaults) {
      this.sources.delete('values.yaml');
    }
  }

  /** The file behind a path that Helm prints. For a packed or renamed dependency, that is the chart's own file. */
  public fileOf(name: string): string {
    return this.sources.get(name) ?? join(this.folder, CHART_FILE);
  }

  private add(folder: string, prefix: string, depth: number): void {
    const { repository } = this;
    const boundary = repository.options.top;
    for (const { path, entry } of repository.search(folder)) {
      const leaves = boundary && entry.type !== 'obstacle' && !isWithin(boundary, entry.real);
      const obstacle = leaves
        ? ({ type: 'obstacle', cause: 'link-out', version: '' } as const)
        : obstacleAt(repository, path);
      if (obstacle) {
        this.unseen.push(unseenBehind(repository, path, obstacle));
      } else if (entry.type === 'file') {
        this.sources.set(posix.join(prefix, pathFrom(folder, path)), path);
      }
    }
    for (const name of [CHART_FILE, 'requirements.yaml']) {
      const fields = repository.documentsIn(join(folder, name))[0]?.fields ?? {};
      const declared = listOf(fields.dependencies).map(fieldsOf);
      const dependencies = declared.filter((each) => this.addDependency(each, folder, prefix, depth));
      if (dependencies.length < declared.length) {
        this.rewritten.set(posix.join(prefix, name), JSON.stringify({ ...fields, dependencies }));
      }
    }
  }

  private addDependency(dependency: Fields, folder: string, prefix: string, depth: number): boolean {
    const { repository } = this;
    const name = String(dependency.name);
    const isPresent = [...this.sources].some(([path, file]) => {
      const [home, child, rest] = posix.relative(prefix || '.', path).split('/');
      const isPacked = !rest && child?.startsWith(`${name}-`) && /^v?\d.*\.tgz$/.test(child.slice(name.length + 1));
      const isUnpacked = rest === CHART_FILE && repository.documentsIn(file)[0]?.fields.name === name;
      return home === 'charts' && (isPacked || isUnpacked);
    });
    if (isPresent) {
      return true;
    }
    const written = /^file:\/\/(.*)/.exec(textOf(dependency.repository) ?? '')?.[1];
    const local = written && resolve(folder, written);
    if (local && depth < MAX_CHART_DEPTH && repository.isFile(join(local, CHART_FILE))) {
      this.add(repository.realPathOf(local), posix.join(prefix, 'charts', basename(local)), depth + 1);
      return true;
    }
    const key = textOf(dependency.alias) ?? name;
    const switches = String(dependency.condition ?? '').split(',');
    const paths = [[key], ['global'], ['tags'], ...switches.map((path) => path.trim().split('.'))];
    const defaults = join(this.folder, 'values.yaml');
    const layers = repository.isFile(defaults) ? [valuesInFile(repository, defaults)] : [];
    const values = [...layers, ...(this.release.values ?? [])]
      .map(({ fields }) => (prefix ? fields : paths.map((path) => valueAt(fields, ...path))))
      .filter((picked) => Object.values(picked).some((value) => value !== undefined));
    const { name: release, namespace, flags } = this.release;
    // Where the version is a range, the lock file says which one is installed.
    const locked = ['Chart.lock', 'requirements.lock']
      .flatMap((file) => listOf(repository.documentsIn(join(folder, file))[0]?.fields.dependencies))
      .filter((each) => valueAt(each, 'name') === name);
    this.unseen.push({
      what: `the chart ${key}, which ${repository.nameOf(folder)} depends on`,
      reason: 'it is not in the charts folder, and nothing is downloaded',
      remedy: 'run helm dependency build in both revisions, or commit the charts folder',
      fingerprint: fingerprintOf(dependency, locked, values, release, namespace, flags),
      file: repository.show(join(folder, CHART_FILE)),
    });
    return false;
  }
}
