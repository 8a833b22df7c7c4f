import { memberNamesOf, pascalCase } from './names';
import { commentText, docComment } from './source-text';
import { Block, isRequired, TypeWriter } from './type-writer';
import { Category, RequiredParameter } from '../catalog/facts';
import { descriptionOf, fieldNamesOf, fieldOf, mappingOf, Schema } from '../catalog/schema';

/** Spec fields that `ManagedResource` writes from props of its own. */
export const COMMON_FIELDS = [
  'forProvider',
  'initProvider',
  'managementPolicies',
  'providerConfigRef',
  'writeConnectionSecretToRef',
];
const ENVELOPE_FIELDS = ['apiVersion', 'kind', 'metadata', 'spec', 'status'];
const ANY_OBJECT: Schema = { type: 'object' };

/** The members that a class's props add to those of its base. */
export interface Props {
  readonly members: string;
  readonly allOptional: boolean;
  /** The props that are top-level fields of the manifest, other than `spec`. */
  readonly topLevel: readonly string[];
}

interface Prop {
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  readonly summary: string;
}

export interface PropsInput {
  readonly category: Category;
  readonly schema?: Schema;
  readonly requiredParameters: readonly RequiredParameter[];
  readonly descriptions: boolean;
}

export function writeProps(input: PropsInput, types: TypeWriter): Props {
  const topLevel = input.category === 'other' ? topLevelProps(input, types) : [];
  const props = [...(input.category === 'managed' ? managedProps(input, types) : specProps(input, types)), ...topLevel];
  if (input.category === 'config') {
    props.push({
      name: 'automaticUsages',
      type: 'boolean',
      required: false,
      summary: 'Whether Usages keep its Secrets while they are needed. By default they do.',
    });
  }
  return {
    members: props
      .map(
        ({ name, type, required, summary }) =>
          `${docComment('  ', [summary])}  readonly ${name}${required ? '' : '?'}: ${type};\n`,
      )
      .join(''),
    allOptional: props.every(({ required }) => !required),
    topLevel: topLevel.map(({ name }) => name),
  };
}

function managedProps({ schema, requiredParameters }: PropsInput, types: TypeWriter): Prop[] {
  const spec = fieldOf(schema, 'spec') ?? {};
  const forProvider = fieldOf(spec, 'forProvider');
  const initProvider = fieldOf(spec, 'initProvider');
  const remarks = new Map(
    requiredParameters.map(({ field, initProvider: either }) => [
      field,
      `Required${either ? ', here or in initProvider,' : ''} if the policy allows Create or Update.`,
    ]),
  );
  // Where there are management policies, `ManagementPolicy` decides what deletion does.
  const covered = fieldOf(spec, 'managementPolicies') ? [...COMMON_FIELDS, 'deletionPolicy'] : COMMON_FIELDS;
  const others = Object.entries(mappingOf(spec.properties)).filter(([name]) => !covered.includes(name));

  const props: Prop[] = [];
  if (forProvider) {
    const block = { path: 'spec.forProvider', typeName: 'ForProvider', prefix: '', parameters: true, remarks };
    props.push(blockProp('forProvider', 'The desired state of the external resource.', forProvider, block, types));
  }
  if (initProvider) {
    const block = { path: 'spec.initProvider', typeName: 'InitProvider', prefix: 'Init', parameters: true };
    props.push({
      ...blockProp(
        'initProvider',
        'Fields that are set at creation and then left to drift.',
        initProvider,
        block,
        types,
      ),
      required: false,
    });
  }
  if (others.length > 0) {
    const block = { path: 'spec', typeName: 'Spec', prefix: 'Spec', parameters: false };
    props.push(
      blockProp(
        'spec',
        'The other fields of the spec.',
        { ...spec, properties: Object.fromEntries(others) },
        block,
        types,
      ),
    );
  }
  return props;
}

function specProps({ schema }: PropsInput, types: TypeWriter): Prop[] {
  const isOpen = !schema || schema['x-kubernetes-preserve-unknown-fields'] === true;
  const spec = fieldOf(schema, 'spec') ?? (isOpen ? ANY_OBJECT : undefined);
  return spec
    ? [
        blockProp(
          'spec',
          'The desired state.',
          spec,
          { path: 'spec', typeName: 'Spec', prefix: '', parameters: false },
          types,
        ),
      ]
    : [];
}

function topLevelProps({ schema = {}, descriptions }: PropsInput, types: TypeWriter): Prop[] {
  const fields = [
    ...ENVELOPE_FIELDS,
    ...fieldNamesOf(schema)
      .filter((name) => !ENVELOPE_FIELDS.includes(name))
      .sort(),
  ];
  return memberNamesOf(fields).flatMap((name, index) => {
    if (index < ENVELOPE_FIELDS.length) {
      return [];
    }
    const field = fieldOf(schema, fields[index])!;
    const type = types.typeOfBlock(field, {
      path: name,
      typeName: `Top${pascalCase(name)}`,
      prefix: `Top${pascalCase(name)}`,
      parameters: false,
    });
    if (name !== fields[index]) {
      types.wireNames[name] = fields[index];
    }
    return [
      {
        name,
        type,
        required: isRequired(schema, fields[index]),
        summary: descriptions ? commentText(descriptionOf(field)) : '',
      },
    ];
  });
}

function blockProp(name: string, summary: string, schema: Schema, block: Block, types: TypeWriter): Prop {
  const required = fieldNamesOf(schema).some((field) => isRequired(schema, field));
  return { name, summary, required, type: types.typeOfBlock({ type: 'object', ...schema }, block) };
}
