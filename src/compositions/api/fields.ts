import {
  ChoiceField,
  Field,
  FlagField,
  handleOn,
  ListField,
  MapField,
  NumberField,
  NumberListField,
  TextField,
  TextListField,
} from './field';
import { FieldNode, type FieldSettings, type FieldType } from './field-node';
import type {
  ChoiceFieldOptions,
  FieldOptions,
  FlagFieldOptions,
  ListFieldOptions,
  MapFieldOptions,
  NumberFieldOptions,
  TextFieldOptions,
  TextListFieldOptions,
} from './field-options';
import { goRegexp } from '../../render/functions/go/regexp';
import { checkOptionNames } from '../../resources/misuse';
import { oneLineError } from '../../synth/mistake';

const COMMON = ['description', 'optional', 'immutable'];
const OF_VALUE = [...COMMON, 'defaultValue'];
const OF_TEXT = [...OF_VALUE, 'pattern', 'minLength', 'maxLength'];
const OF_NUMBER = [...OF_VALUE, 'minimum', 'maximum'];
const OF_LIST = [...OF_VALUE, 'minItems', 'maxItems'];
/** Crossplane replaces a field of one of these names with its own. */
const RESERVED = ['spec.crossplane', 'status.crossplane', 'status.conditions', 'status.connectionDetails'];

/**
 * The fields of a spec, of a status, or of an object inside one. Each method adds a field and returns its handle.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const network: FieldGroup = api.spec.group('network');
 * const cidr = network.text('cidr', { defaultValue: '10.0.0.0/16' });
 */
export class FieldGroup extends Field {
  protected constructor() {
    super();
  }

  /** Adds a text. */
  public text(name: string, options: TextFieldOptions = {}): TextField {
    return handleOn(TextField, this.add(name, 'text', options, OF_TEXT));
  }

  /** Adds a text that must be one of `choices`. */
  public choice(name: string, choices: string[], options: ChoiceFieldOptions = {}): ChoiceField {
    const areTexts = Array.isArray(choices) && choices.every((choice) => typeof choice === 'string');
    if (!areTexts || !choices.length || new Set(choices).size < choices.length) {
      throw this.misuse(name, `has the choices ${JSON.stringify(choices)}: list one or more different strings`);
    }
    return handleOn(ChoiceField, this.add(name, 'text', options, OF_VALUE, { choices: [...choices] }));
  }

  /** Adds a whole number. */
  public integer(name: string, options: NumberFieldOptions = {}): NumberField {
    return handleOn(NumberField, this.add(name, 'integer', options, OF_NUMBER));
  }

  /** Adds a number that may have a fraction. */
  public number(name: string, options: NumberFieldOptions = {}): NumberField {
    return handleOn(NumberField, this.add(name, 'number', options, OF_NUMBER));
  }

  /** Adds a field that is true or false. */
  public flag(name: string, options: FlagFieldOptions = {}): FlagField {
    return handleOn(FlagField, this.add(name, 'flag', options, OF_VALUE));
  }

  /** Adds a list of texts. */
  public textList(name: string, options: TextListFieldOptions = {}): TextListField {
    const list = this.add(name, 'list', options, [...OF_LIST, 'pattern'], { pattern: undefined });
    return handleOn(TextListField, withItem(list, 'text', { pattern: options.pattern }));
  }

  /** Adds a list of whole numbers. */
  public integerList(name: string, options: ListFieldOptions = {}): NumberListField {
    return handleOn(NumberListField, withItem(this.add(name, 'list', options, OF_LIST), 'integer'));
  }

  /** Adds a map from any keys to texts. */
  public textMap(name: string, options: MapFieldOptions = {}): MapField {
    return handleOn(MapField, withItem(this.add(name, 'map', options, OF_VALUE), 'text'));
  }

  /** Adds an object that has fields of its own. A composite must have it only if one of those is required. */
  public group(name: string, options: FieldOptions = {}): FieldGroup {
    return handleOn(FieldGroup, this.add(name, 'group', options, COMMON));
  }

  /**
   * Adds a list of objects.
   * @param key the name of a required text field, which is added to the objects and tells them apart
   */
  public groupList(name: string, key: string, options: ListFieldOptions = {}): GroupListField {
    const list = handleOn(GroupListField, withItem(this.add(name, 'list', options, OF_LIST), 'group'));
    list.fields.text(key);
    list._node.key = key;
    return list;
  }

  private add(name: string, type: FieldType, options: FieldSettings, known: string[], more?: FieldSettings): FieldNode {
    const parent = this._node;
    checkOptionNames(`The field ${this.path}.${name}`, options, known);
    const field = new FieldNode(parent.api, parent, name, type, { ...options, ...more });
    const problem = nameProblem(field) ?? optionsProblem(field, options);
    if (problem) {
      throw this.misuse(name, problem);
    }
    parent.children.set(name, field);
    return field;
  }

  private misuse(name: string, problem: string): Error {
    return oneLineError(`CompositeApi at ${this._node.api.node.path}: the field ${this.path}.${name} ${problem}`);
  }
}

/**
 * A field that holds a list of objects.
 *
 * @example
 * const api = new CompositeApi(chart, 'database', { group: 'platform.acme.io', kind: 'Database' });
 * const subnets: GroupListField = api.spec.groupList('subnets', 'name');
 * const cidr = subnets.fields.text('cidr');
 * const each = new Composition(api, 'aws').forEach(subnets);
 */
export class GroupListField extends ListField {
  protected constructor() {
    super();
  }

  /** The fields of an item. Their values can be used inside a `forEach` over this list. */
  public get fields(): FieldGroup {
    return handleOn(FieldGroup, this._node.item!);
  }
}

function withItem(container: FieldNode, type: FieldType, settings?: FieldSettings): FieldNode {
  container.item = new FieldNode(container.api, container, '', type, settings);
  return container;
}

function nameProblem({ name, path, parent }: FieldNode): string | undefined {
  if (typeof name !== 'string' || !/^[A-Za-z][A-Za-z0-9]*$/.test(name)) {
    return 'has a name that templates and rules cannot read: use letters and digits, as in storageGb';
  }
  if (RESERVED.includes(path)) {
    return "would be replaced by Crossplane's own field: choose another name";
  }
  return parent!.children.has(name) ? 'exists already: use the handle that the first call returned' : undefined;
}

function optionsProblem(field: FieldNode, options: FieldSettings): string | undefined {
  const { optional, immutable, defaultValue, pattern } = options;
  if ([optional, immutable].some((flag) => typeof (flag ?? false) !== 'boolean')) {
    return 'has an option optional or immutable that is not a boolean: use true or false';
  }
  if (optional && defaultValue !== undefined) {
    return 'has a default, so it is never left out: drop optional or defaultValue';
  }
  if (immutable && (field.isStatus || field.list)) {
    return field.isStatus
      ? 'could not be updated by Crossplane: drop immutable'
      : 'is inside a list, where removing the item and adding it again would change it: make the list immutable';
  }
  const ranges = [
    [options.minimum, options.maximum],
    [options.minLength, options.maxLength],
    [options.minItems, options.maxItems],
  ];
  if (ranges.some(([least = -Infinity, most = Infinity]) => !(least <= most))) {
    return 'has bounds that no value is within: make the lower bound a number that is at most the upper one';
  }
  try {
    if (pattern !== undefined) {
      goRegexp(pattern);
    }
    return undefined;
  } catch (error) {
    return `has a pattern that the API server would refuse, because ${(error as Error).message}: use Go's syntax`;
  }
}
