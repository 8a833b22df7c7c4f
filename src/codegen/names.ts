const WORD = /[A-Z]+(?![a-z])(?:\d[a-z0-9]*)?|[A-Z]?[a-z0-9]+/g;
/** Words whose own capitals would be taken for the start of another. */
const MIXED_CASE_WORD = /IPv[46]|IPsec|DDoS|OAuth|IoT|(?:Graph|MyS|PostgreS|NoS)QL/g;
/** Acronyms that run straight into the next one, as in VPCDHCPOptions. */
const LEADING_ACRONYM = /^(?:DNS(?!SEC)|API|DB|IAM|LB|SQL|SSL|VPC|VPN)(?=[A-Z]{2}|A$)/;

/** Splits a name of any casing into lowercase words. Characters that no identifier may hold are dropped. */
export function wordsOf(name: string): string[] {
  const words = name.replace(MIXED_CASE_WORD, (word) => capitalize(word.toLowerCase())).match(WORD) ?? [];
  return words.flatMap(splitAcronyms).map((word) => word.toLowerCase());
}

function splitAcronyms(word: string): string[] {
  const acronym = LEADING_ACRONYM.exec(word)?.[0];
  return acronym ? [acronym, ...splitAcronyms(word.slice(acronym.length))] : [word];
}

function capitalize(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function pascalCase(name: string): string {
  return wordsOf(name).map(capitalize).join('');
}

/** jsii refuses a type name that is all capitals, as one made of one-letter words is. */
export function withLowercase(typeName: string): string {
  return /[a-z]/.test(typeName) ? typeName : capitalize(typeName.toLowerCase());
}

/**
 * Whether a struct's name can start with this. jsii treats a name with `I` before a capital or a digit as a behavioural
 * interface.
 */
export function canNameType(name: string): boolean {
  return /^(?!I(?![a-z]))[A-Z]/.test(name);
}

/** Hands out names that differ from one another, by numbering the later ones. */
export class NameSpace {
  private readonly taken: Set<string>;

  /** @param keyOf gives the same key for names that some language or file system would confuse */
  public constructor(
    reserved: readonly string[] = [],
    private readonly keyOf: (name: string) => string = (name) => name.toLowerCase(),
  ) {
    this.taken = new Set(reserved.map(keyOf));
  }

  /** Takes the name, or the first free numbered form of it, together with the names derived from it by `suffixes`. */
  public claim(wanted: string, separator = '', suffixes: readonly string[] = ['']): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : wanted + separator + number;
      const keys = suffixes.map((suffix) => this.keyOf(name + suffix));
      if (keys.some((key) => this.taken.has(key))) {
        continue;
      }
      for (const key of keys) {
        this.taken.add(key);
      }
      return name;
    }
  }
}

const PLAIN_MEMBER = /^(?!get[A-Z])[a-z][a-zA-Z0-9]*$/;

/** jsii forbids the first three, and no object literal would fit a type that redefines the others. */
function isForbiddenMember(name: string): boolean {
  return /^(?:build|equals|hashcode)$/i.test(name) || name in Object.prototype;
}

function memberNameOf(wireName: string): string {
  let name = wireName;
  if (!/^[a-z][a-zA-Z0-9]*$/.test(name)) {
    const pascal = pascalCase(name);
    name = /^[A-Z]/.test(pascal) ? pascal[0].toLowerCase() + pascal.slice(1) : `field${pascal}`;
  }
  name = name.replace(/^get(?=[A-Z])/, 'fetch');
  return isForbiddenMember(name) ? `${name}Value` : name;
}

/** Python spells `roleARN` and `roleArn` alike. */
function snakeKey(name: string): string {
  return name.replace(/([a-z0-9])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2_').toLowerCase();
}

/**
 * The prop name for each field of one struct, in the same order. A field keeps its name unless jsii or TypeScript
 * rejects it.
 */
export function memberNamesOf(wireNames: readonly string[]): readonly string[] {
  const isPlain = (name: string): boolean => PLAIN_MEMBER.test(name) && !isForbiddenMember(name);
  if (wireNames.every(isPlain) && new Set(wireNames.map((name) => name.toLowerCase())).size === wireNames.length) {
    return wireNames;
  }

  const space = new NameSpace([], snakeKey);
  const kept = wireNames.map((name) => (isPlain(name) ? space.claim(name) : undefined));
  const names = wireNames.map((name, index) => kept[index] ?? space.claim(memberNameOf(name)));
  // A numbered prop must not take the name of a field that comes later, or renaming one would overwrite the other.
  return names.map((name, index) =>
    name !== wireNames[index] && wireNames.includes(name) ? space.claim(`${name}Value`) : name,
  );
}

const SYMBOL_NAMES: Readonly<Record<string, string>> = {
  '*': 'ASTERISK',
  '=': 'EQUALS',
  '!': 'NOT',
  '<': 'LESS',
  '>': 'GREATER',
  '+': 'PLUS',
  '-': 'MINUS',
  '/': 'SLASH',
  '~': 'TILDE',
};

/** The member for each value of one enum, in the same order. */
export function enumMemberNamesOf(values: readonly string[]): string[] {
  const space = new NameSpace();
  return values.map((value) => {
    const words = wordsOf(value);
    const name =
      (words.length > 0 ? words : [...value].map((symbol) => SYMBOL_NAMES[symbol] ?? 'SYMBOL'))
        .join('_')
        .toUpperCase() || 'EMPTY';
    return space.claim(/^\d/.test(name) ? `VALUE_${name}` : name, '_');
  });
}
