import { memoizedWeakly } from '../../../catalog/memoized';
import { Fields, fieldsOf, isFields, listOf, ownValue } from '../../../model/manifest';

/** The keywords that say nothing of a value itself beyond its type. */
const WITHOUT_DEMAND =
  /^(type|description|title|default|nullable|properties|additionalProperties|items|required|x-kubernetes-(validations|list-.*|map-type))$/;

/** A schema with its keywords looked up once. Schemas come in hundreds of shapes, which makes reading them slow. */
export class SchemaNode {
  public static readonly of = memoizedWeakly((schema: Fields) => new SchemaNode(schema));

  public readonly type: unknown;
  public readonly default: unknown;
  public readonly hasRules: boolean;
  public readonly isEmbedded: boolean;
  /** Whether any value of the right type fits, leaving aside the values inside it. */
  public readonly asksOnlyType: boolean;
  public readonly required: readonly string[];
  private readonly fields = new Map<string, SchemaNode | undefined>();

  private constructor(public readonly schema: Fields) {
    this.type = schema.type;
    this.default = schema.default;
    this.hasRules = Boolean(schema['x-kubernetes-validations']);
    this.isEmbedded = schema['x-kubernetes-embedded-resource'] === true;
    this.asksOnlyType = Object.keys(schema).every((keyword) => WITHOUT_DEMAND.test(keyword));
    this.required = listOf(schema.required).map(String);
  }

  /** The schema of a field, or of every value of a map. */
  public field(name: string): SchemaNode | undefined {
    let node = this.fields.get(name);
    if (!node) {
      const schema = ownValue(fieldsOf(this.schema.properties), name) ?? this.schema.additionalProperties;
      node = isFields(schema) ? SchemaNode.of(schema) : undefined;
      this.fields.set(name, node);
    }
    return node;
  }
}
