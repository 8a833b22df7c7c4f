import { call, Code, Leaf, print, quoted, textLiteral, withoutLeaves } from './code';
import { WithheldValue } from './objects/withheld';
import { SECRETS_MODULE } from './secrets-file';
import { generationOf } from '../../catalog/groups';
import { NameSpace, pascalCase } from '../names';

export const IMPORTS_FOLDER = 'imports';

/** What a variable must not be called: the words of the language, the names in our code, and the members of a chart. */
const RESERVED_NAMES = (
  'arguments await break case catch class const constructor continue debugger default delete do else enum eval export ' +
  'exports extends false finally for function if implements import in instanceof interface let module new null package ' +
  'private protected public require return static super switch this throw true try typeof undefined var void while with ' +
  'yield app id join props scope secretJson secretValue addDependency apiObjects generateObjectName labels namespace ' +
  'node toJson toString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString'
).split(' ');
const MAX_VARIABLE_LENGTH = 60;

/** Hands out the names of variables. */
export class Variables {
  private readonly names = new NameSpace(RESERVED_NAMES, (name) => name);
  private readonly groups = new Map<string, string>();

  /** `mainVpc` for the name `main` and the kind `VPC`. */
  public claim(name: string, kind: string): string {
    const own = pascalCase(name.replace(/\$\{[^}]*\}/g, ' ')).slice(0, MAX_VARIABLE_LENGTH);
    const type = pascalCase(kind);
    const whole = /^\d/.test(own) ? type + own : own.endsWith(type) ? own : own + type;
    return this.names.claim(/^[A-Z]/.test(whole) ? whole[0].toLowerCase() + whole.slice(1) : `object${whole}`);
  }

  /** The name under which a group's classes are imported: `ec2`. */
  public ofGroup(group: string, others: Iterable<string>): string {
    let name = this.groups.get(group);
    if (name === undefined) {
      const [service, provider] = group.split('.');
      const rivals = [...others].filter((other) => other !== group && other.startsWith(`${service}.`));
      const isOtherProvider = rivals.some((other) => !other.startsWith(`${service}.${provider}.`));
      const isLegacy = generationOf(group) === 'legacy' && rivals.some((other) => generationOf(other) !== 'legacy');
      name = this.claim(`${isLegacy ? 'legacy' : ''} ${isOtherProvider ? provider : ''}`, service);
      this.groups.set(group, name);
    }
    return name;
  }
}

/** The names that do not depend on which chart is being written. */
export interface ProjectNames {
  readonly withheld: ReadonlyMap<string, WithheldValue>;
  groupName(group: string): string;
}

/** Turns code into the text of one file, and collects what that file has to import. */
export class SourceFile {
  private readonly named = new Map<string, Set<string>>();
  private readonly groups = new Map<string, string>();

  /** @param root the way from the file's folder to that of the project */
  public constructor(
    private readonly root: string,
    private readonly names: ProjectNames,
  ) {}

  /** @param local gives the code for a variable or a shared expression */
  public print(code: Code, indent: string, local: (leaf: Leaf) => Code = () => ''): string {
    return print(
      withoutLeaves(code, (leaf) => this.resolve(leaf) ?? local(leaf)),
      indent,
    );
  }

  public import(module: string, name: string): string {
    this.named.set(module, (this.named.get(module) ?? new Set<string>()).add(name));
    return name;
  }

  /** The import statements: Node's modules, then packages, then the project's own files. */
  public get imports(): string {
    const statements = [
      ...[...this.named].map(([module, names]) => {
        const sorted = [...names].sort();
        const line = `import { ${sorted.join(', ')} } from ${quoted(module)};`;
        const lines = `import {\n${sorted.map((name) => `  ${name},\n`).join('')}} from ${quoted(module)};`;
        return { module, text: line.length > 120 ? lines : line };
      }),
      ...[...this.groups].map(([module, name]) => ({ module, text: `import * as ${name} from ${quoted(module)};` })),
    ];
    const keyOf = (module: string): string =>
      `${module.startsWith('node:') ? 0 : module.startsWith('.') ? 2 : 1}${module}`;
    statements.sort((left, right) => (keyOf(left.module) < keyOf(right.module) ? -1 : 1));
    return statements.map(({ text }) => `${text}\n`).join('');
  }

  private resolve(leaf: Leaf): Code | undefined {
    switch (leaf.form) {
      case 'library':
        return this.import(leaf.module, leaf.name);
      case 'group': {
        const name = this.names.groupName(leaf.group);
        this.groups.set(`${this.root}/${IMPORTS_FOLDER}/${leaf.group}`, name);
        return name;
      }
      case 'text': {
        const withheld = this.names.withheld.get(leaf.text);
        if (!withheld) {
          return textLiteral(leaf.text);
        }
        const reader = this.import(`${this.root}/${SECRETS_MODULE}`, withheld.isJson ? 'secretJson' : 'secretValue');
        return call(reader, quoted(withheld.variable));
      }
      default:
        return undefined;
    }
  }
}
