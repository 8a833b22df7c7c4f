import type { IConstruct } from 'constructs';
import type { Json } from '../../resources/render';

export type FieldType = 'text' | 'integer' | 'number' | 'flag' | 'list' | 'map' | 'group';

/** The options of all types of field. */
export interface FieldSettings {
  readonly description?: string;
  readonly optional?: boolean;
  readonly immutable?: boolean;
  readonly defaultValue?: unknown;
  readonly choices?: readonly string[];
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
}

const SCHEMA_TYPES = {
  text: 'string',
  integer: 'integer',
  number: 'number',
  flag: 'boolean',
  list: 'array',
  map: 'object',
  group: 'object',
};
/** Kubernetes has a field of one of these names written as `__name__` in a rule. */
const CEL_RESERVED = (
  'true false null in as break const continue else for function if import let loop package namespace return ' +
  'var void while'
).split(' ');

/** One field of an API, or the item of a list. The public classes are handles on it. */
export class FieldNode {
  public readonly children = new Map<string, FieldNode>();
  /** What a list or a map contains. */
  public item?: FieldNode;
  /** In a list of groups, the field that identifies an item. */
  public key?: string;
  /** Whether a Composition loops over this list, so that no item may come twice. */
  public isLoopedOver = false;
  /** Whether code has taken its token, and whether any template reads it. */
  public readonly usage = { isTaken: false, isRead: false };

  /** @param name empty for an item */
  public constructor(
    public readonly api: IConstruct,
    public readonly parent: FieldNode | undefined,
    public readonly name: string,
    public readonly type: FieldType,
    public readonly settings: FieldSettings = {},
  ) {}

  /** The nodes from `spec` or `status` down to this one. */
  public get lineage(): FieldNode[] {
    return [...(this.parent?.lineage ?? []), this];
  }

  public get path(): string {
    return this.parent ? `${this.parent.path}${this.name ? `.${this.name}` : '[]'}` : this.name;
  }

  public get isStatus(): boolean {
    return this.lineage[0].name === 'status';
  }

  /** The nearest list that this is an item of, or a field in an item of. */
  public get list(): FieldNode | undefined {
    return this.parent?.type === 'list' ? this.parent : this.parent?.list;
  }

  public get isImmutable(): boolean {
    return this.lineage.some(({ settings }) => settings.immutable);
  }

  /** Whether it tells the items of a list apart. Such a value never changes, because another one is another item. */
  public get isItemKey(): boolean {
    const { list, parent, name } = this;
    return list !== undefined && (parent === list || (parent === list.item && name === list.key));
  }

  public get isRequired(): boolean {
    // The API server demands this of a list's key, in a status too.
    if (this.isItemKey) {
      return true;
    }
    if (this.isStatus || this.settings.optional || this.settings.defaultValue !== undefined) {
      return false;
    }
    return this.type !== 'group' || [...this.children.values()].some((child) => child.isRequired);
  }

  /** The field's part of the XRD's schema. */
  public toSchema(): Json {
    const { optional, immutable, defaultValue, choices, ...bounds } = this.settings;
    const children = [...this.children.values()];
    const required = children.filter((child) => child.isRequired).map(({ name }) => name);
    const rules = this.parent
      ? immutable && [{ rule: 'self == oldSelf', message: `${this.path} is immutable` }]
      : this.presenceRules();
    // The defaults in a group apply only if the group is there.
    const isFilledIn = this.type === 'group' && this.parent && this.name && !optional && !this.isRequired;
    return {
      'type': SCHEMA_TYPES[this.type],
      ...bounds,
      'enum': choices,
      'default': defaultValue ?? (isFilledIn && !this.isStatus ? {} : undefined),
      'properties': children.length ? Object.fromEntries(children.map((c) => [c.name, c.toSchema()])) : undefined,
      'required': required.length ? required : undefined,
      [this.type === 'map' ? 'additionalProperties' : 'items']: this.item?.toSchema(),
      'x-kubernetes-list-type': this.key ? 'map' : this.isLoopedOver ? 'set' : undefined,
      'x-kubernetes-list-map-keys': this.key && [this.key],
      'x-kubernetes-validations': rules && rules.length ? rules : undefined,
    };
  }

  /** A rule on a field runs only while the field is in both versions, so adding or removing it needs a rule above. */
  private presenceRules(): Json[] {
    const below = [...this.children.values()].flatMap((child) => child.presenceRules());
    if (!this.settings.immutable || !this.lineage.some(({ settings }) => settings.optional)) {
      return below;
    }
    const names = this.lineage.slice(1).map(({ name }) => (CEL_RESERVED.includes(name) ? `__${name}__` : name));
    const has = (root: string): string =>
      names.map((_, depth) => `has(${[root, ...names.slice(0, depth + 1)].join('.')})`).join(' && ');
    return [{ rule: `(${has('self')}) == (${has('oldSelf')})`, message: `${this.path} is immutable` }, ...below];
  }
}
