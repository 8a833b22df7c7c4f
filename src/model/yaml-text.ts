// The one writer of manifests. It writes what cdk8s would, except where kubectl would then read another value.
import {
  defineScalarTag,
  jsToAst,
  mapTag,
  NOT_RESOLVED,
  present,
  SCALAR_STYLE,
  ScalarLayout,
  ScalarStyle,
  Schema,
  seqTag,
  strTag,
} from 'js-yaml';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})$`);

/** Plain text that YAML 1.1 reads as something else. */
const TYPED_IN_YAML = anyOf(
  /[YyNn~]|[Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF|[Nn]ull|NULL|<</,
  /[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)/,
  /[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|\d[\d_]*(?::[0-5]?\d)*(?:\.[\d_]*)?|\.[\d_]*)/,
  /[-+]?(?:\d[\d_]*)?(?:\.[\d_]*)?[eE][-+]?\d+/,
  /\d{4}-\d\d?-\d\d?(?:(?:[tT]|[ \t]+)\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:[ \t]*(?:Z|[-+][012]?\d(?::\d\d)?))?)?/,
);
/** Go reads more as a number, once it has dropped every underscore: `0o17`, `0X1F`, `1_e3` and even `0b-1`. */
const NUMBER_IN_GO = /^[-+]?(?:0x[\da-f]+|0o[0-7]+|0b[-+]?[01]+|(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?)$/i;
/** Characters that a YAML reader refuses, drops or takes for a line break, unless they are escaped. */
const NEEDS_ESCAPE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\p{Surrogate}]/u;

function looksTyped(text: string): boolean {
  return TYPED_IN_YAML.test(text) || (/^[-+.\d]/.test(text) && NUMBER_IN_GO.test(text.replaceAll('_', '')));
}

function literalOf(value: unknown): string {
  if (value instanceof Date) {
    return value.toISOString();
  }
  return typeof value === 'number' && !Number.isFinite(value)
    ? `${value}`.replace('Infinity', '.inf').replace('NaN', '.nan')
    : `${value}`;
}

/** One tag stands for every scalar that is not text, since all that matters here is whether text must be quoted. */
const LITERAL = defineScalarTag('!literal', {
  implicit: true,
  implicitFirstChars: [...'YyNn~TtFfOo<+-.eE0123456789'],
  resolve: (source) => (looksTyped(source) ? source : NOT_RESOLVED),
  identify: (value) =>
    value === null || value instanceof Date || ['number', 'bigint', 'boolean'].includes(typeof value),
  represent: literalOf,
});

/** An overridden `toJson` may give any object, which stands for its `toJSON()` or else for its own fields. */
function plainOf(value: unknown): unknown {
  const toJSON = typeof value === 'object' && value !== null && 'toJSON' in value && value.toJSON;
  return typeof toJSON === 'function' && !(value instanceof Date) ? toJSON.call(value) : value;
}

const LISTS = { ...seqTag, represent: (list: unknown[]) => list.map(plainOf) };
const MAPPINGS = {
  ...mapTag,
  identify: (value: unknown) => typeof value === 'object' && !(value instanceof Set) && !Array.isArray(value),
  represent: (fields: Record<string, unknown>) => {
    const entries = new Map<unknown, unknown>(fields instanceof Map ? fields : undefined);
    Object.keys(fields).forEach((key) => entries.set(key, plainOf(fields[key])));
    return entries;
  },
};

const SCHEMA = new Schema([strTag, LITERAL, LISTS, MAPPINGS]);

function styleOf({ node: { value, tag }, isKey, allowedStylesMask }: ScalarLayout): ScalarStyle {
  // eslint-disable-next-line no-bitwise
  const allows = (style: ScalarStyle): boolean => Boolean(allowedStylesMask & (1 << style));
  if (tag === LITERAL.tagName) {
    return SCALAR_STYLE.PLAIN;
  }
  if (NEEDS_ESCAPE.test(value)) {
    return SCALAR_STYLE.DOUBLE_QUOTED;
  }
  if (value.includes('\n')) {
    // Go's reader takes a tab at the start of a block for indentation.
    const fitsBlock = !isKey && allows(SCALAR_STYLE.LITERAL_BLOCK) && !/^\s*$|^\n*\t|\n[\t ]+$/.test(value);
    return fitsBlock ? SCALAR_STYLE.LITERAL_BLOCK : SCALAR_STYLE.DOUBLE_QUOTED;
  }
  if (allows(SCALAR_STYLE.PLAIN)) {
    return SCALAR_STYLE.PLAIN;
  }
  return value.includes('"') && !value.includes("'") ? SCALAR_STYLE.SINGLE_QUOTED : SCALAR_STYLE.DOUBLE_QUOTED;
}

const PRESENTATION = {
  schema: SCHEMA,
  lineWidth: -1,
  scalarStyleRules: [(layout: ScalarLayout): void => void (layout.style = styleOf(layout))],
};

/** One YAML document, without a `---` line. kubectl reads it back as the same value. */
export function yamlOf(value: unknown): string {
  const text = present(jsToAst(plainOf(value), SCHEMA, { noRefs: true }), PRESENTATION);
  // The library marks the end of a document whose last text ends in empty lines, which the next `---` does as well.
  return text.endsWith('\n...\n') ? text.slice(0, -'...\n'.length) : text || '\n';
}
