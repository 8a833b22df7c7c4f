import { basename } from 'node:path';
import { SourceDocument } from '../../model/manifest';
import { Unit } from '../../model/sources/unit';
import { Unseen } from '../../model/sources/unseen';
import { Declaration, mayDeclareUnits } from '../engines/declaration';
import { Built, fingerprintOfFiles, joinBuilt, Recipe } from '../recipes/recipe';
import { Repository } from '../repository';

/** Names and clusters are settled only when all units of all revisions are known. */
export type OpenUnit = { -readonly [Field in keyof Unit]: Unit[Field] };
export type Reading = Required<Built>;

/** A unit of one revision, and the way to its objects. Nothing is built until `read` is called. */
export class UnitSource {
  /** The units that its objects declare. */
  public readonly children: UnitSource[] = [];
  /** Whether the repository or its configuration names its cluster. If not, the cluster is a guess from its path. */
  public isClusterNamed = false;
  /** For a declared unit, the name of the file that was applied by hand and leads to it. */
  public entry?: string;
  private reading?: Promise<Reading>;

  /** @param folder what it is built from, if it has no declaration */
  constructor(
    public readonly repository: Repository,
    public readonly unit: OpenUnit,
    public recipe: Recipe,
    public readonly folder?: string,
    public declaration?: Declaration,
  ) {}

  public get folders(): readonly string[] {
    return this.declaration?.folders ?? (this.folder ? [this.folder] : []);
  }

  /** Changes whenever its objects may. */
  public get fingerprint(): string {
    const { files, settings, unseen } = this.recipe;
    const gaps = unseen.map(({ what, fingerprint }) => [what, fingerprint]);
    return fingerprintOfFiles(this.repository, files, settings, gaps, this.unit.namespace);
  }

  public get mayDeclareUnits(): boolean {
    return this.hasText(mayDeclareUnits);
  }

  /** What is known to be unseen without building it. */
  public get unseen(): Unseen[] {
    return this.recipe.unseen.map((unseen) => this.own(unseen));
  }

  /** Its files, and its settings as JSON. */
  public get texts(): string[] {
    const { files, settings = '' } = this.recipe;
    return [...files.map((file) => this.repository.textOf(file)), JSON.stringify(settings)];
  }

  public hasText(test: (text: string) => boolean): boolean {
    return this.texts.some(test);
  }

  public read(): Promise<Reading> {
    return (this.reading ??= this.recipe.build().then((built) => {
      const reading = joinBuilt([built]);
      for (const { origin } of reading.documents) {
        Object.assign(origin, { unit: this.unit });
      }
      return { ...reading, unseen: reading.unseen.map((unseen) => this.own(unseen)) };
    }));
  }

  public redeclare(declaration: Declaration, recipe: Recipe): void {
    this.declaration = declaration;
    this.unit.release = declaration.release;
    this.recipe = recipe;
    this.reading = undefined;
  }

  /** Says whose an unseen thing is. A fault is proven only in what something is known to deliver. */
  public own(unseen: Unseen): Unseen {
    const { name, owner, kind } = this.unit;
    const isProven = owner !== undefined || this.folder === this.repository.start;
    const objects = [
      ...(unseen.file ? [fileAsObject(unseen.file, unseen.line, this.unit)] : []),
      ...(owner ? [owner] : []),
    ];
    const isNamed = !owner && (!['kustomize', 'chart'].includes(kind) || unseen.what.endsWith(` ${name}`));
    return {
      file: owner?.origin.file,
      ...(!unseen.file && { line: owner?.origin.line }),
      ...unseen,
      what: isNamed ? unseen.what : `${unseen.what} (in ${name})`,
      unit: name,
      objects,
      ...(unseen.severity === 'error' && !isProven && { severity: 'warning' }),
    };
  }
}

/** Lets a finding point at a file that holds no object which could be read. */
function fileAsObject(file: string, line: number | undefined, unit: Unit): SourceDocument {
  return {
    manifest: { apiVersion: '', kind: 'File', metadata: { name: basename(file) } },
    origin: { file, line: line ?? 1, unit },
  };
}
