import { canNameType, NameSpace, pascalCase, withLowercase, wordsOf } from './names';
import { KindDefinition } from '../catalog/definitions';
import { GroupKind, groupKindKey } from '../catalog/facts';

/** The folder of the interfaces that references take. No group has this name, as a group has a dot. */
export const INTERFACES_FOLDER = 'interfaces';

/** Globals that compiled modules need, and Python's keywords. */
const SHADOWING_NAMES = ['Object', 'Symbol', 'None', 'True', 'False'];
/** File names to avoid: the folder's own index, and the names that Windows reserves. */
const RESERVED_FILE = /^(index|con|prn|aux|nul|com\d|lpt\d)$/;

/** What tools read as part of an extension: of a script, a declaration file or a test. */
const LIKE_EXTENSION = /\.d\.|\.(?:d|[cm]?[jt]sx?|json|test|spec)$/;

/** The file of a group's interfaces, without an extension. No group has an underscore. */
export function interfacesFileOf(group: string): string {
  return LIKE_EXTENSION.test(group) ? group.replaceAll('.', '_') : group;
}

/** One generated class. */
export interface ClassPlace {
  readonly className: string;
  /** In the group's folder, without an extension. */
  readonly file: string;
}

/** A kind's classes. One that is only referred to has a single class, which can only make references. */
export interface KindPlace extends GroupKind {
  readonly interfaceName: string;
  readonly definition?: KindDefinition;
  /** In the order of the definition's versions. */
  readonly classes: ClassPlace[];
}

/** Decides the name and file of every class. A name depends on the other kinds only where two would collide. */
export class Layout {
  /** Sorted, and each group's kinds too. */
  public readonly groups = new Map<string, KindPlace[]>();
  private readonly places = new Map<string, KindPlace>();

  public constructor(definitions: readonly KindDefinition[], targets: readonly GroupKind[]) {
    const defined = new Map(definitions.map((definition) => [groupKindKey(definition), definition]));
    const kindsByGroup = new Map<string, Set<string>>();
    for (const { group, kind } of [...definitions, ...targets]) {
      kindsByGroup.set(group, (kindsByGroup.get(group) ?? new Set<string>()).add(kind));
    }

    for (const group of [...kindsByGroup.keys()].sort()) {
      const placeClass = classPlacer();
      const places = [...kindsByGroup.get(group)!].sort().map((kind): KindPlace => {
        const main = placeClass(classNameOf(group, kind));
        return {
          group,
          kind,
          interfaceName: `I${main.className}`,
          definition: defined.get(groupKindKey({ group, kind })),
          classes: [main],
        };
      });
      for (const place of places) {
        const others = place.definition?.versions.slice(1) ?? [];
        place.classes.push(...others.map(({ name }) => placeClass(place.classes[0].className + versionSuffixOf(name))));
        this.places.set(groupKindKey(place), place);
      }
      this.groups.set(group, places);
    }
  }

  public placeOf(kind: GroupKind): KindPlace {
    return this.places.get(groupKindKey(kind))!;
  }
}

function classPlacer(): (wanted: string) => ClassPlace {
  const types = new NameSpace();
  const files = new NameSpace();
  return (wanted) => {
    const className = types.claim(withLowercase(wanted), '', ['', 'Props']);
    const file = wordsOf(className)
      .join('-')
      .replace(/-v(\d+)-(alpha|beta)/, '-v$1$2');
    return { className, file: files.claim(RESERVED_FILE.test(file) ? `${file}-kind` : file, '-') };
  };
}

/** If a kind is not usable as a class name, the first label of its group is put in front: `S3Object`. */
function classNameOf(group: string, kind: string): string {
  const name = pascalCase(kind);
  if (canNameType(name) && !SHADOWING_NAMES.includes(name)) {
    return name;
  }
  const prefixed = pascalCase(group.split('.')[0]) + name;
  return canNameType(prefixed) ? prefixed : `Kind${name}`;
}

function versionSuffixOf(version: string): string {
  return pascalCase(version.replace(/(?<=\d)(?=[a-z])/g, '-'));
}

/** The names under which an index exports these groups: `ec2_aws_m_upbound_io`, which is also the module in Python. */
export function moduleNamesOf(groups: readonly string[]): string[] {
  const space = new NameSpace();
  return groups.map((group) => space.claim(group.replace(/[.-]+/g, '_').replace(/^(?=\d)/, 'group_'), '_'));
}
