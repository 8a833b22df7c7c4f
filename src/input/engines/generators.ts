import { basename, posix } from 'node:path';
import { Context, declaresUnits } from './declaration';
import { globMatcher } from './globs';
import { fillIn, flattened, merged, normalize, PARTIAL } from './parameters';
import { Fields, fieldsOf, listOf, textOf } from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { isManifestPath } from '../files';
import { obstacleAt } from '../recipes/plain';
import { unseenBehind } from '../recipes/recipe';
import { Found, parseIfValid } from '../repository';
import { pathFrom } from '../trees/tree';

/** Stands for the clusters that Argo CD knows and we do not. */
const ANY_CLUSTER = 'each-cluster';
const CLUSTER_SECRET = /argocd\.argoproj\.io\/secret-type["']?: *["']?cluster\b/;

/** Works out the parameters that an ApplicationSet's generators give, as far as the repository shows them. */
export class Generators {
  public readonly unseen: Unseen[] = [];
  /** Whether some Applications are not known at all. */
  public missesApplications = false;
  private everything?: readonly Found[];

  constructor(
    private readonly context: Context,
    private readonly isGo: boolean,
  ) {}

  /** One set for each Application. */
  public parametersOf({ selector, ...generator }: Fields): Fields[] {
    const [type = '', written] = Object.entries(generator)[0] ?? [];
    const settings = fieldsOf(written);
    return this.generate(type, settings)
      .map((parameters) => {
        const values = settings.values && fillIn(settings.values, parameters, this.isGo).value;
        return values ? { ...parameters, values } : parameters;
      })
      .filter((parameters) => PARTIAL in parameters || isSelected(fieldsOf(selector), new Map(flattened(parameters))));
  }

  private generate(type: string, settings: Fields): Fields[] {
    const inner = listOf(settings.generators).map(fieldsOf);
    switch (type) {
      case 'list':
        return this.listed(settings);
      case 'git':
        return this.fromGit(settings);
      case 'matrix':
        return this.parametersOf(inner[0] ?? {}).flatMap((first) =>
          this.parametersOf(fieldsOf(fillIn(inner[1], first, this.isGo).value)).map((second) =>
            fieldsOf(merged(second, first)),
          ),
        );
      case 'merge':
        return this.mergedByKeys(inner, listOf(settings.mergeKeys).map(String));
      case 'clusters':
        this.record(
          type,
          [settings, this.clusterSecrets()],
          'the clusters are known only to Argo CD, so one stands for them all',
        );
        return [{ name: ANY_CLUSTER, nameNormalized: ANY_CLUSTER, server: ANY_CLUSTER, [PARTIAL]: true }];
      default:
        return this.cannotSee(type, settings, 'it asks a server, and no server is asked here');
    }
  }

  private listed(settings: Fields): Fields[] {
    const text = textOf(settings.elementsYaml) ?? '';
    if (text.includes('{{')) {
      return this.cannotSee('list', settings, 'its elementsYaml is a template that cannot be worked out here');
    }
    return [...listOf(settings.elements).map(fieldsOf), ...parseIfValid('', text).map(({ fields }) => fields)];
  }

  private mergedByKeys([base = {}, ...others]: readonly Fields[], keys: readonly string[]): Fields[] {
    const keyOf = (parameters: Fields): string => {
      const flat = new Map(flattened(parameters));
      return JSON.stringify(keys.map((key) => flat.get(key)));
    };
    // An override for some clusters must not be taken for one that holds for all.
    const overrides = others.flatMap((each) => this.parametersOf(each)).filter((each) => !(PARTIAL in each));
    return this.parametersOf(base).map((parameters) =>
      fieldsOf(overrides.filter((each) => keyOf(each) === keyOf(parameters)).reduce<unknown>(merged, parameters)),
    );
  }

  private fromGit(settings: Fields): Fields[] {
    const { repository, sources } = this.context;
    const readsFiles = listOf(settings.files).length > 0;
    const rules = listOf(readsFiles ? settings.files : settings.directories).map(fieldsOf);
    if (rules.some(({ path }) => String(path).includes('{{'))) {
      return this.cannotSee('git', settings, 'its paths depend on parameters that are not known here');
    }
    const matchers = rules.flatMap(({ path, exclude }) =>
      [String(path), ...(readsFiles ? [String(path).replaceAll('**/', '')] : [])].map((glob) => ({
        exclude: exclude === true,
        matches: globMatcher(glob, { crossesFolders: readsFiles }),
      })),
    );
    const found = this.allFiles().filter(({ path, entry }) => {
      const name = pathFrom(sources.root, path);
      const isFolder = entry.type === 'folder' || (entry.type === 'obstacle' && entry.cause === 'submodule');
      const matching = matchers.filter(({ matches }) => matches(name));
      const isCandidate = readsFiles ? !isFolder : isFolder && !/(^|\/)\./.test(name);
      return isCandidate && matching.length > 0 && !matching.some(({ exclude }) => exclude);
    });
    const isSpecific = rules.some(({ path }) => /^(\.\/)?\w/.test(String(path)));
    const isOwn = sources.isOwn(String(settings.repoURL), found.length > 0 && isSpecific);
    if (!isOwn) {
      return this.cannotSee('git', settings, 'it reads another repository');
    }
    const prefix = textOf(settings.pathParamPrefix);
    return found.flatMap(({ path }) => {
      const own = this.pathParameters(pathFrom(sources.root, path), readsFiles);
      const located = prefix ? { [prefix]: own } : own;
      const obstacle = readsFiles && obstacleAt(repository, path);
      if (obstacle) {
        this.unseen.push(unseenBehind(repository, path, obstacle));
        this.missesApplications = true;
        return [];
      }
      const contents = readsFiles ? repository.documentsIn(path).map(({ fields }) => fields) : [];
      return (contents.length ? contents : [{}]).map((fields) => ({ ...fields, ...located }));
    });
  }

  private pathParameters(name: string, isFile: boolean): Fields {
    const path = isFile ? posix.dirname(name) : name;
    const segments = path.split('/');
    const names = {
      basename: basename(path),
      basenameNormalized: normalize(basename(path)),
      ...(isFile && { filename: basename(name), filenameNormalized: normalize(basename(name)) }),
    };
    if (this.isGo) {
      return { path: { path, segments, ...names } };
    }
    return Object.fromEntries([
      ['path', path],
      ...segments.map((segment, index) => [`path[${index}]`, segment]),
      ...flattened(names, 'path'),
    ]);
  }

  private allFiles(): readonly Found[] {
    return (this.everything ??= [...this.context.repository.search(this.context.sources.root)]);
  }

  /** What registers clusters with Argo CD here, without credentials. A changed label can delete a cluster's Applications. */
  private clusterSecrets(): unknown[] {
    const { repository } = this.context;
    return this.allFiles()
      .filter(({ path, entry }) => entry.type === 'file' && isManifestPath(path))
      .filter(({ path }) => CLUSTER_SECRET.test(repository.textOf(path)))
      .flatMap(({ path }): unknown[] => {
        const documents = repository.documentsIn(path).map(({ fields }) => fields);
        const described = documents
          .filter((fields) => !declaresUnits(fields) && CLUSTER_SECRET.test(JSON.stringify(fields)))
          .map(({ metadata, spec }) => [metadata, { ...fieldsOf(spec), encryptedData: undefined }]);
        return documents.length ? described : [repository.textOf(path).replaceAll('\r\n', '\n')];
      });
  }

  private cannotSee(type: string, settings: Fields, reason: string): Fields[] {
    this.record(type, settings, reason);
    this.missesApplications = true;
    return [];
  }

  private record(type: string, settings: unknown, reason: string): void {
    this.unseen.push({
      what: `the ${type} generator`,
      reason,
      remedy: 'run argocd appset generate, and keep or check the Applications that it prints',
      fingerprint: fingerprintOf(settings),
    });
  }
}

function isSelected({ matchLabels, matchExpressions }: Fields, parameters: ReadonlyMap<string, string>): boolean {
  const isMet = ({ key, operator, values }: Fields): boolean => {
    const value = parameters.get(String(key));
    const isListed = value !== undefined && listOf(values).map(String).includes(value);
    const answers: Fields = { In: isListed, NotIn: !isListed, Exists: value !== undefined };
    return Boolean(answers[String(operator)] ?? value === undefined);
  };
  return (
    Object.entries(fieldsOf(matchLabels)).every(([key, value]) => parameters.get(key) === String(value)) &&
    listOf(matchExpressions).map(fieldsOf).every(isMet)
  );
}
