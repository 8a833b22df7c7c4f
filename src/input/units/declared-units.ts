import { dirname } from 'node:path';
import { UnitSource } from './unit-source';
import { groupBy } from '../../model/collections/multimap';
import { SourceDocument } from '../../model/manifest';
import { environmentIn } from '../../model/sources/folders';
import { DEFAULT_CLUSTER } from '../../model/sources/unit';
import { CommandError } from '../command-error';
import { declarationsOf } from '../engines';
import { Context, Declaration, declaresUnits, nameIn, namespaceOf } from '../engines/declaration';
import { Sources } from '../engines/sources';
import { MAX_UNIT_DEPTH } from '../limits';
import { Repository } from '../repository';

/** A file or folder that holds an Application or a Flux object, and that somebody may have applied by hand. */
export interface Entry {
  /** The file itself, or the kustomization or Chart.yaml. Whoever reads this file delivers the entry. */
  readonly key: string;
  readonly source: UnitSource;
}

/** One object that nothing in the repository delivers, with all the units that follow from it. */
export interface Root extends Entry {
  readonly document: SourceDocument;
  readonly cluster: string;
  readonly units: readonly UnitSource[];
  /** The files that those units read, or leave out on purpose. */
  readonly files: ReadonlySet<string>;
}

/** Follows Applications and Flux objects to the units that they declare, and on to the ones that those deliver. */
export class DeclaredUnits {
  private roots: Root[] = [];
  /** The units that asked for an object which was not found, perhaps only because its own unit came later. */
  private readonly incomplete = new Map<UnitSource, Context>();
  private misses = 0;
  private growing: readonly UnitSource[] = [];

  constructor(
    private readonly repository: Repository,
    private readonly sources: Sources,
  ) {}

  public async follow(entries: readonly Entry[]): Promise<readonly Root[]> {
    for (const entry of entries) {
      const isDelivered = (): boolean => this.roots.some(({ files }) => files.has(entry.key));
      for (const document of isDelivered() ? [] : await this.declaringObjectsOf(entry)) {
        if (!isDelivered()) {
          const root = await this.expand(entry, document, this.clusterOf(entry));
          this.roots = [...this.roots.filter(({ key }) => !root.files.has(key)), root];
        }
      }
    }
    await this.separateNamesakes();
    await this.complete(this.roots.flatMap(({ units }) => units));
    return this.roots;
  }

  private async declaringObjectsOf({ key, source }: Entry): Promise<SourceDocument[]> {
    const isOwn = ({ origin }: SourceDocument): boolean =>
      source.recipe.runsProgram || this.repository.realPathOf(this.repository.pathShownAs(origin.file ?? '')) === key;
    return (await source.read()).documents.filter((each) => declaresUnits(each.manifest) && isOwn(each));
  }

  private clusterOf({ source }: Entry): string {
    return environmentIn(source.unit.name) ?? DEFAULT_CLUSTER;
  }

  /** One cluster cannot have two objects of one name, so the folders that declare such a pair are clusters of their own. */
  private async separateNamesakes(): Promise<void> {
    const named = this.roots.flatMap((root) => root.units.map(({ unit }) => ({ root, name: unit.name })));
    const rivals = [...groupBy(named, ({ name }) => name).values()]
      .map((same) => [...new Set(same.map(({ root }) => root))])
      .filter((roots) => new Set(roots.map(({ key }) => key)).size > 1);
    const clusters = new Map<Root, string>();
    for (const roots of rivals) {
      const shareFolder = new Set(roots.map(({ key }) => dirname(key))).size < roots.length;
      for (const { key, source } of roots) {
        const together = this.roots.filter((root) => (shareFolder ? root.key === key : root.source === source));
        const name = shareFolder ? this.repository.nameOf(key) : source.unit.name;
        together.forEach((root) => clusters.set(root, shareFolder ? name : (clusters.get(root) ?? name)));
      }
    }
    for (const [root, cluster] of clusters) {
      this.roots[this.roots.indexOf(root)] = await this.expand(root, root.document, cluster);
    }
  }

  private async expand({ key, source }: Entry, document: SourceDocument, cluster: string): Promise<Root> {
    const units: UnitSource[] = [];
    this.growing = units;
    const targetsByName = new Map<string, string[]>();
    let level = [{ parent: source, documents: [document] }];
    for (let depth = 0; level.length; depth++) {
      if (depth > MAX_UNIT_DEPTH) {
        throw new CommandError(`${this.repository.show(key)}: units deliver units more than ${MAX_UNIT_DEPTH} deep`);
      }
      const start = units.length;
      for (const { parent, documents } of level) {
        const host = parent === source ? cluster : parent.unit.cluster;
        for (const owner of documents) {
          const context = this.contextIn(host, source);
          const missed = this.misses;
          for (const declaration of await declarationsOf(owner, context)) {
            const targets = targetsByName.get(qualified(declaration.name, host)) ?? [];
            const target = JSON.stringify([declaration.destination, declaration.namespace, declaration.folders]);
            // An object that delivers itself, as Flux's own Kustomization does, is met a second time.
            const isRootAgain = depth > 0 && targets.length > 0 && isSameObject(owner, document);
            if (isRootAgain || targets.includes(target)) {
              continue;
            }
            targetsByName.set(qualified(declaration.name, host), [...targets, target]);
            // Two of one name may differ in a part that we cannot work out, and either may be the one that is delivered.
            const name = targets.length ? `${declaration.name}(${targets.length + 1})` : declaration.name;
            const child = await this.unitOf({ ...declaration, name }, owner, parent, host);
            child.entry = this.repository.nameOf(key);
            units.push(child);
            if (this.misses > missed) {
              this.incomplete.set(child, context);
            }
          }
        }
      }
      const added = units.slice(start);
      await this.complete(added);
      level = await Promise.all(
        added
          .filter((unit) => unit.mayDeclareUnits)
          .map(async (parent) => {
            const { documents } = await parent.read();
            return { parent, documents: documents.filter(({ manifest }) => declaresUnits(manifest)) };
          }),
      );
    }
    const files = units.flatMap(({ recipe }) => [...recipe.files, ...(recipe.leftOut ?? [])]);
    return {
      key,
      source,
      document,
      cluster,
      units,
      files: new Set(files.map((file) => this.repository.realPathOf(file))),
    };
  }

  private async unitOf(
    declaration: Declaration,
    owner: SourceDocument,
    parent: UnitSource,
    host: string,
  ): Promise<UnitSource> {
    const { name, kind, engine, prunes, cascades, namespace, destination, dependsOn, release } = declaration;
    const unit = {
      name: qualified(name, host),
      cluster: destination ? qualified(destination, host) : host,
      dependsOn: dependsOn?.map((other) => qualified(other, host)),
      kind,
      engine,
      prunes,
      cascades,
      namespace,
      release,
      owner,
    };
    const source = new UnitSource(this.repository, unit, await declaration.recipe(), undefined, declaration);
    source.isClusterNamed = destination !== undefined || (parent.declaration !== undefined && parent.isClusterNamed);
    parent.children.push(source);
    return source;
  }

  private async complete(units: readonly UnitSource[]): Promise<void> {
    for (const source of units.filter((each) => this.incomplete.has(each) && !each.children.length)) {
      const missed = this.misses;
      const [declaration] = await declarationsOf(
        source.unit.owner as SourceDocument,
        this.incomplete.get(source) as Context,
      );
      source.redeclare(declaration, await declaration.recipe());
      if (this.misses === missed) {
        this.incomplete.delete(source);
      }
    }
  }

  private contextIn(cluster: string, entry: UnitSource): Context {
    const { repository, sources } = this;
    const find: Context['find'] = async (kind, name, namespace) => {
      const declared = [...this.growing, ...this.roots.flatMap(({ units }) => units)];
      const mayHold = (text: string): boolean =>
        text.includes(name) &&
        (text.match(/^ {0,2}"?kind"?: *"?\w+|Generator:/gm) ?? []).some(
          (line) => line.endsWith(kind) || line.endsWith(':'),
        );
      for (const source of [...declared.filter(({ unit }) => unit.cluster === cluster), entry]) {
        const { documents = [] } = source.hasText(mayHold) ? await source.read() : {};
        const found = documents.find(
          (each) =>
            each.manifest.kind === kind &&
            nameIn(each.manifest) === name &&
            (namespaceOf(each) ?? namespace) === (namespace ?? namespaceOf(each)),
        );
        if (found) {
          return found;
        }
      }
      this.misses++;
      return undefined;
    };
    return { repository, sources, find };
  }
}

function isSameObject({ manifest: one }: SourceDocument, { manifest: other }: SourceDocument): boolean {
  return one.kind === other.kind && nameIn(one) === nameIn(other);
}

function qualified(name: string, host: string): string {
  return host === DEFAULT_CLUSTER ? name : `${name}@${host}`;
}
