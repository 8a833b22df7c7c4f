import { KustomizeScan } from './kustomize-scan';
import { pushTo } from '../../model/collections/multimap';
import { Fields, listOf, textOf, valueAt } from '../../model/manifest';
import { Repository } from '../repository';

const GENERATORS = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' };
/** What Kustomize appends to the name of a generated object. */
const HASH = /-[a-z\d]{10}$/;

/** Finds the file of an object that Kustomize built, by its kind and by its name without prefixes and suffixes. */
export class WrittenNames {
  /** Whether two files declare one kind and name. */
  public readonly areAmbiguous: boolean;
  private readonly files = new Map<string, string[]>();
  private readonly prefixes: readonly string[];
  private readonly suffixes: readonly string[];

  constructor(repository: Repository, { resources, kustomizations }: KustomizeScan) {
    for (const file of resources) {
      for (const { fields } of repository.documentsIn(file)) {
        pushTo(this.files, `${fields.kind}/${valueAt(fields, 'metadata', 'name')}`, file);
      }
    }
    for (const { fields, file } of kustomizations) {
      for (const [field, kind] of Object.entries(GENERATORS)) {
        listOf(fields[field]).forEach((generator) => pushTo(this.files, `${kind}/${valueAt(generator, 'name')}`, file));
      }
    }
    this.areAmbiguous = [...this.files.values()].some((files) => files.some((file) => file !== files[0]));
    [this.prefixes, this.suffixes] = ['namePrefix', 'nameSuffix'].map((field) =>
      kustomizations.flatMap(({ fields }) => textOf(fields[field]) ?? []),
    );
  }

  /** Undefined unless exactly one file fits. */
  public fileOf(built: Fields): string | undefined {
    const name = String(valueAt(built, 'metadata', 'name'));
    const names = new Set([name, name.replace(HASH, '')]);
    for (const each of names) {
      this.prefixes.forEach((prefix) => each.startsWith(prefix) && names.add(each.slice(prefix.length)));
      this.suffixes.forEach((suffix) => each.endsWith(suffix) && names.add(each.slice(0, -suffix.length)));
    }
    const files = new Set([...names].flatMap((each) => this.files.get(`${built.kind}/${each}`) ?? []));
    return files.size === 1 ? [...files][0] : undefined;
  }
}
