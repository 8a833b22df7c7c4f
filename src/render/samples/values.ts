import { fieldOf, fieldNamesOf, isMapping, listOf, mappingOf, Schema } from '../../catalog/schema';
import { LEFT_OUT } from '../../model/composed';
import { Fields } from '../../model/manifest';
import { unknownValue } from '../unknown';

/** How one sample differs from that with every field set, by the path of each field. */
export interface Variant {
  readonly leftOut: 'optional' | ReadonlySet<string>;
  readonly chosen: ReadonlyMap<string, unknown>;
}

/** A field in which samples differ. */
interface Dimension {
  readonly path: string;
  /** The values of an enum or a boolean, the usual one first. */
  readonly choices: readonly unknown[];
  readonly optional: boolean;
  /** Whether it has a default and takes other values too. The usual samples all have the default. */
  readonly hasOtherValues: boolean;
}

const NOTHING: ReadonlySet<string> = new Set();
/** Chosen for a field that is to have an unknown value in the place of its default. */
const NOT_THE_DEFAULT = Symbol('not the default');
const DEEPEST = 12;
const LONGEST_LIST = 3;

/** Makes the specs of sample composites from an XRD's schema. What the schema does not fix is unknown. */
export class SampleValues {
  private readonly dimensions = new Map<string, Dimension>();

  /** @param matters whether the Composition mentions a field of this name. Varying any other would change nothing. */
  constructor(
    private readonly schema: Schema,
    matters: (name: string) => boolean,
  ) {
    this.collect(schema, 'spec', matters, 0);
  }

  /** The required fields alone, then every field, every flag at once, each choice, and each optional field left out. */
  public variants(): Variant[] {
    const dimensions = [...this.dimensions.values()];
    const flags = dimensions.filter(({ choices }) => typeof choices[0] === 'boolean');
    const choosing = (...pairs: [string, unknown][]): Variant => ({ leftOut: NOTHING, chosen: new Map(pairs) });
    return [
      { leftOut: 'optional', chosen: new Map() },
      choosing(),
      ...[true, false].map((value) => choosing(...flags.map(({ path }): [string, unknown] => [path, value]))),
      ...dimensions.flatMap(({ path, choices }) => choices.slice(1).map((choice) => choosing([path, choice]))),
      ...dimensions
        .filter(({ optional }) => optional)
        .map(({ path }) => ({ leftOut: new Set([path]), chosen: new Map() })),
    ];
  }

  /** Every combination of the values of the fields that have one of these names. It is lazy, as there may be very many. */
  public *combinations(names: ReadonlySet<string>): Iterable<Variant> {
    const varied = [...this.dimensions.values()].filter(({ path }) => names.has(path.split('.').at(-1)!));
    const options = varied.map(({ choices, optional, hasOtherValues }) => [
      ...(choices.length ? choices : [undefined]),
      ...(hasOtherValues ? [NOT_THE_DEFAULT] : []),
      ...(optional ? [LEFT_OUT] : []),
    ]);
    const count = options.reduce((product, { length }) => product * length, 1);
    for (let number = 0; number < count; number++) {
      // The digits of the number, each in its own base, pick the options.
      let rest = number;
      const chosen = varied.map(({ path }, index): [string, unknown] => {
        const option = options[index][rest % options[index].length];
        rest = Math.floor(rest / options[index].length);
        return [path, option];
      });
      const leftOut = new Set(chosen.filter(([, option]) => option === LEFT_OUT).map(([path]) => path));
      yield { leftOut, chosen: new Map(chosen) };
    }
  }

  /**
   * @param label tells this sample's unknown values from those of the others
   * @returns the spec, and what it has in each field in which samples differ
   */
  public build(variant: Variant, label: string): { spec: Fields; values: Map<string, string> } {
    const values = new Map(Array.from(this.dimensions.keys(), (path) => [path, LEFT_OUT]));
    const valueOf = (schema: Schema, path: string, depth: number): unknown => {
      const choices = choicesOf(schema);
      const value = variant.chosen.get(path) ?? choices[0];
      const isOther = value === NOT_THE_DEFAULT;
      if (values.has(path)) {
        values.set(path, choices.length ? `is ${JSON.stringify(value)}` : isOther ? 'is not the default' : 'is set');
      }
      if (choices.length) {
        return value;
      }
      if (variant.leftOut === 'optional' && schema.default !== undefined && !fieldNamesOf(schema).length) {
        return schema.default;
      }
      if (fieldNamesOf(schema).length && depth < DEEPEST) {
        const isPresent = (name: string): boolean =>
          !isOptional(schema, name) || (variant.leftOut !== 'optional' && !variant.leftOut.has(`${path}.${name}`));
        const fields = fieldNamesOf(schema).filter(isPresent);
        const filled = fields.map((name) => [
          name,
          valueOf(fieldOf(schema, name) as Schema, `${path}.${name}`, depth + 1),
        ]);
        const ownDefault = variant.leftOut === 'optional' ? mappingOf(schema.default) : {};
        return { ...Object.fromEntries(filled), ...ownDefault };
      }
      if (hasFilledDefault(schema) && !isOther) {
        return schema.default;
      }
      if (schema.type === 'array') {
        const items = mappingOf(schema.items);
        const length = Math.min(Math.max(Number(mappingOf(schema).minItems) || 1, 1), LONGEST_LIST);
        // One item of a list of choices, such as management policies, need not make sense alone.
        return Array.from({ length }, (_, index) =>
          fieldNamesOf(items).length
            ? valueOf(items, `${path}[${index}]`, depth + 1)
            : unknownValue(`${label}.${path}.${index}`),
        );
      }
      if (schema.type === 'object') {
        const { additionalProperties: each } = schema;
        return isMapping(each) && depth < DEEPEST ? { sample: valueOf(each, `${path}.sample`, depth + 1) } : {};
      }
      return unknownValue(`${label}.${path}`);
    };
    return { spec: mappingOf(valueOf({ ...this.schema, type: 'object' }, 'spec', 0)), values };
  }

  private collect(schema: Schema, path: string, matters: (name: string) => boolean, depth: number): void {
    for (const name of depth < DEEPEST ? fieldNamesOf(schema) : []) {
      const child = fieldOf(schema, name) as Schema;
      const below = `${path}.${name}`;
      const [choices, optional] = [choicesOf(child), isOptional(schema, name)];
      const hasOtherValues = hasFilledDefault(child) && !choices.length && !fieldNamesOf(child).length;
      if (matters(name) && (optional || choices.length > 1 || hasOtherValues)) {
        this.dimensions.set(below, { path: below, choices, optional, hasOtherValues });
      }
      this.collect(child, below, matters, depth + 1);
      this.collect(mappingOf(child.items), `${below}[0]`, matters, depth + 1);
    }
  }
}

/** A field with a default is never absent. */
function isOptional(parent: Schema, name: string): boolean {
  return !listOf(parent.required).includes(name) && fieldOf(parent, name)?.default === undefined;
}

function choicesOf(schema: Schema): unknown[] {
  const choices = schema.type === 'boolean' ? [true, false] : listOf(schema.enum).filter((choice) => choice !== null);
  return choices.length ? [...new Set([schema.default ?? choices[0], ...choices])] : [];
}

/** An empty default shows nothing of what a Composition does with the field. */
function hasFilledDefault(schema: Schema): boolean {
  return schema.default !== undefined && !isEmpty(schema.default);
}

function isEmpty(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && value !== null && !Object.keys(value).length);
}
