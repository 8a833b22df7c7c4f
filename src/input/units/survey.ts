import { basename, dirname, join } from 'node:path';
import { textOf } from '../../model/manifest';
import { isEnvironmentFolder, looksLikeEnvironment } from '../../model/sources/folders';
import { declaresUnits, mayDeclareUnits } from '../engines/declaration';
import { isManifestPath } from '../files';
import { isKustomization } from '../kustomize';
import { CHART_FILE } from '../recipes/helm';
import { KustomizeRecipe, kustomizeRecipe } from '../recipes/kustomize';
import { kustomizationFileIn } from '../recipes/kustomize-scan';
import { Found, Repository } from '../repository';
import { isWithin } from '../trees/tree';

const EXAMPLES =
  /^[._]?(examples?|samples?|tests?|testdata|test-data|_*fixtures_*|_*tests_*|e2e|docs?)$|^examples?-generated$/i;
const CHART_PARTS = ['templates', 'charts', 'crds', 'ci'];

/** Whether cdk8s wrote the file. */
export function isSynthesized(file: string): boolean {
  return file.endsWith('.k8s.yaml');
}

/** Sorts the files below a path by what they are, before anything says which of them are delivered. */
export class Survey {
  /** The kustomizations that no other one includes, by their folders. */
  public readonly overlays = new Map<string, KustomizeRecipe>();
  public readonly charts: string[] = [];
  /** The folders of Crossplane packages. */
  public readonly packages: string[] = [];
  /** The manifests that belong to no kustomization or chart. */
  public readonly plain: Found[] = [];
  /** The manifests in a subfolder of a kustomization or a chart, or beside a file that one uses, that none of them uses. */
  public readonly stray: Found[] = [];
  /** The manifests of examples and tests, by the folder that holds them all. */
  public readonly examples = new Map<string, Found[]>();
  /** Every manifest, template and kustomization that is no example. */
  public readonly files: readonly string[];

  /** @param declared the folders that the configuration makes units */
  constructor(
    public readonly repository: Repository,
    private readonly declared: readonly string[],
  ) {
    const found = this.withoutExamples(this.search());
    this.files = found.filter(({ entry }) => entry.type === 'file').map(({ path }) => path);
    const foldersWith = (isMarker: (file: string) => boolean): string[] => [
      ...new Set(
        found
          .map(({ path }) => path)
          .filter(isMarker)
          .map((file) => dirname(file)),
      ),
    ];
    const charts = foldersWith((file) => basename(file) === CHART_FILE && !this.isSynthesizedChart(dirname(file)));
    const isChartPart = (path: string): boolean =>
      charts.some((chart) => CHART_PARTS.some((part) => isWithin(join(chart, part), path)));
    const kustomized = foldersWith(isKustomization).filter((folder) => !isChartPart(folder));
    this.charts = charts.filter((chart) => !isChartPart(chart) && this.chartField(chart, 'type') !== 'library');
    this.packages = foldersWith((file) => this.isPackageFile(file));

    const used = this.findOverlays(kustomized);
    const builtFolders = new Set([...charts, ...kustomized]);
    const besideUsed = new Set([...used].map((file) => dirname(file)));
    for (const each of found.filter(({ path }) => !used.has(path) && !isChartPart(path) && !this.isPackageFile(path))) {
      const folder = dirname(each.path);
      const isInside = this.isBelow(builtFolders, each.path);
      // A manifest beside those that a kustomization lists was left out on purpose.
      const isLeftOut = isInside && (builtFolders.has(folder) || besideUsed.has(folder)) && isManifestPath(each.path);
      if (!isLeftOut) {
        (isInside || besideUsed.has(folder) ? this.stray : this.plain).push(each);
      } else if (this.isAppliedByHand(each)) {
        this.plain.push(each);
      }
    }
  }

  /** An Application often lies in the folder that it delivers. In a kustomization of Applications, it is one that is switched off. */
  private isAppliedByHand({ path, entry }: Found): boolean {
    const { repository } = this;
    const declares = (file: string): boolean => mayDeclareUnits(repository.textOf(file));
    if (
      entry.type !== 'file' ||
      !declares(path) ||
      !repository.documentsIn(path).some(({ fields }) => declaresUnits(fields))
    ) {
      return false;
    }
    const folder = dirname(path);
    if (!kustomizationFileIn(repository, folder)) {
      return this.charts.includes(folder);
    }
    const isListOrComment = (file: string): boolean =>
      declares(file) || repository.textOf(file).includes(basename(path));
    return !kustomizeRecipe(repository, folder).files.some(isListOrComment);
  }

  private search(): Found[] {
    const { repository } = this;
    const { start } = repository;
    const isTwin = (path: string): boolean => {
      const real = repository.realPathOf(path);
      return real !== path && isWithin(start, real) && !repository.ignores(real);
    };
    const seen = new Set<string>();
    return [...repository.search(start, (folder) => !repository.ignores(folder) && !isTwin(folder))].filter(
      ({ path, entry }) => {
        const name = basename(path);
        if (entry.type === 'obstacle') {
          // Editors' lock files are hidden links that lead nowhere.
          const matters = entry.cause === 'dangling-link' ? isManifestPath(name) && !name.startsWith('.') : true;
          return matters && (entry.cause !== 'filter' || isManifestPath(name)) && !repository.ignores(path);
        }
        const isNew = entry.type === 'file' && isManifestPath(name) && !seen.has(entry.real);
        return isNew && !repository.ignores(path) && seen.add(entry.real);
      },
    );
  }

  private withoutExamples(found: readonly Found[]): Found[] {
    if (found.every(({ path }) => isSynthesized(path))) {
      return [...found];
    }
    const homes = new Map<string, string | undefined>([[this.repository.start, undefined]]);
    const homeOf = (folder: string): string | undefined => {
      if (!homes.has(folder)) {
        homes.set(folder, homeOf(dirname(folder)) ?? (this.isExamples(folder) ? folder : undefined));
      }
      return homes.get(folder);
    };
    return found.filter((each) => {
      const isDeclared = this.declared.some((folder) => isWithin(folder, each.path));
      const home = isDeclared ? undefined : homeOf(dirname(each.path));
      if (home && !this.examples.get(home)?.push(each)) {
        this.examples.set(home, [each]);
      }
      return !home;
    });
  }

  /** `test` is an environment too, where it stands among others. */
  private isExamples(folder: string): boolean {
    const name = basename(folder);
    if (!EXAMPLES.test(name) || isEnvironmentFolder(basename(dirname(folder)))) {
      return false;
    }
    const isOther = ([other]: readonly [string, unknown]): boolean =>
      !EXAMPLES.test(other) && looksLikeEnvironment(other);
    const siblings = this.repository.tree.entriesIn(dirname(folder)).filter(([, entry]) => entry.type === 'folder');
    return !looksLikeEnvironment(name) || !siblings.some(isOther);
  }

  /** Gives every file that some kustomization uses. */
  private findOverlays(folders: readonly string[]): Set<string> {
    const { repository } = this;
    const recipes = new Map(folders.map((folder) => [folder, kustomizeRecipe(repository, folder)]));
    const included = new Set<string>();
    for (const [folder, { files }] of recipes) {
      const own = repository.realPathOf(folder);
      files
        .filter((file) => isKustomization(file) && dirname(file) !== own)
        .forEach((file) => included.add(dirname(file)));
    }
    for (const [folder, recipe] of recipes) {
      const isIncluded = included.has(repository.realPathOf(folder));
      if (folder === repository.start || this.declared.includes(folder) || !(isIncluded || recipe.isComponent)) {
        this.overlays.set(folder, recipe);
      }
    }
    return new Set([...recipes.values()].flatMap(({ files }) => files));
  }

  private isBelow(folders: ReadonlySet<string>, path: string): boolean {
    const folder = dirname(path);
    return (
      folders.size > 0 && (folders.has(folder) || (folder !== this.repository.start && this.isBelow(folders, folder)))
    );
  }

  private chartField(chart: string, field: string): string | undefined {
    return textOf(this.repository.documentsIn(join(chart, CHART_FILE))[0]?.fields[field]);
  }

  /** `cdk8s synth --format helm` writes a chart whose templates are plain manifests. */
  private isSynthesizedChart(chart: string): boolean {
    const folder = join(chart, 'templates');
    const entries = this.repository.tree.entryAt(folder)?.type === 'folder' ? [...this.repository.search(folder)] : [];
    const templates = entries.filter(({ path }) => isManifestPath(path));
    return templates.length > 0 && templates.every(({ path }) => isSynthesized(path));
  }

  private isPackageFile(file: string): boolean {
    const isNamed = ['crossplane.yaml', 'upbound.yaml'].includes(basename(file));
    const apiVersion = isNamed ? this.repository.documentsIn(file)[0]?.fields.apiVersion : undefined;
    return /^meta\.(pkg\.crossplane|dev\.upbound)\.io\//.test(textOf(apiVersion) ?? '');
  }
}
