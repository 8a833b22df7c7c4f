/** What every field takes. A field of the spec is required unless it is optional or has a default. */
export interface FieldOptions {
  /**
   * What the field is for. `kubectl explain` shows it.
   * @default - none
   */
  readonly description?: string;

  /**
   * Whether a composite may leave the field out. Whatever is set to its value is then left out too.
   * @default false
   */
  readonly optional?: boolean;

  /**
   * Whether the API server refuses to change, add or remove the field once the composite exists.
   * @default false
   */
  readonly immutable?: boolean;
}

/** Options of a text field. */
export interface TextFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: string;

  /**
   * A regular expression, in Go's syntax, that the text must match.
   * @default - any text
   */
  readonly pattern?: string;

  /**
   * The least number of characters.
   * @default 0
   */
  readonly minLength?: number;

  /**
   * The greatest number of characters.
   * @default - no limit
   */
  readonly maxLength?: number;
}

/** Options of a choice field. */
export interface ChoiceFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: string;
}

/** Options of an integer or number field. */
export interface NumberFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: number;

  /**
   * The lowest value.
   * @default - no limit
   */
  readonly minimum?: number;

  /**
   * The highest value.
   * @default - no limit
   */
  readonly maximum?: number;
}

/** Options of a flag. */
export interface FlagFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: boolean;
}

/** What every list takes. */
export interface ListFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: any[];

  /**
   * The least number of items.
   * @default 0
   */
  readonly minItems?: number;

  /**
   * The greatest number of items.
   * @default - no limit
   */
  readonly maxItems?: number;
}

/** Options of a list of texts. */
export interface TextListFieldOptions extends ListFieldOptions {
  /**
   * A regular expression, in Go's syntax, that each item must match.
   * @default - any text
   */
  readonly pattern?: string;
}

/** Options of a map of texts. */
export interface MapFieldOptions extends FieldOptions {
  /**
   * The value of a composite that leaves the field out.
   * @default - none
   */
  readonly defaultValue?: { [key: string]: string };
}
