import { GoTemplate } from './engine';
import { Fields } from '../../../model/manifest';
import { isUnknown } from '../../unknown';
import { environmentOf } from '../environment';
import { decodeInput, INPUT_HEADER, ObjectShape, oncePerInput, refuseInput } from '../input-shape';
import { UnseenResult } from '../results';

interface Input {
  readonly source?: string;
  readonly inline?: { readonly template?: string; readonly templates?: readonly string[] };
  readonly environment?: { readonly key?: string };
  readonly delims?: { readonly left?: string; readonly right?: string };
  readonly options?: readonly string[];
}

const INPUT: ObjectShape = {
  ...INPUT_HEADER,
  source: 'string',
  inline: { template: 'string', templates: ['string'] },
  fileSystem: { dirPath: 'string' },
  environment: { key: 'string' },
  delims: { left: 'string', right: 'string' },
  options: ['string'],
  ttl: 'string',
};

const stepOf = oncePerInput((fields) => {
  const input = decodeInput<Input>(fields, INPUT);
  const inlineText = input.inline?.template || input.inline?.templates?.join('\n---\n');
  return { input, inlineText, templatesByText: new Map<string, GoTemplate>() };
});

/** The template that a step runs. */
export function templateOf(fields: Fields, context: Fields): GoTemplate {
  const { input, inlineText, templatesByText } = stepOf(fields);
  const text = textOf(input, inlineText, context);
  let template = templatesByText.get(text);
  if (!template) {
    if (/\.credentialData\b|"credentialData"/.test(text)) {
      throw new UnseenResult("the template reads the step's credentials", 'read them with getCredentialData');
    }
    const { left, right } = input.delims ?? {};
    const delimiters = left !== undefined && right !== undefined ? { left, right } : {};
    template = new GoTemplate({ text, ...delimiters, options: input.options, input: fields });
    templatesByText.set(text, template);
  }
  return template;
}

function textOf({ source, environment }: Input, inlineText: string | undefined, context: Fields): string {
  if (source === 'Inline') {
    return inlineText ?? refuseInput(['inline', 'template'], 'is required');
  }
  if (source === 'Environment') {
    const key = environment?.key || refuseInput(['environment', 'key'], 'is required');
    const text = environmentOf(context)[key];
    if (isUnknown(text)) {
      throw new UnseenResult(`the template in the environment's ${key} is not known`, 'pass --external');
    }
    return typeof text === 'string'
      ? text
      : refuseInput(['environment', 'key'], `is "${key}", but the environment has no string there`);
  }
  // Without a source, the function uses the folder that its --default-source flag names.
  if (source === 'FileSystem' || !source) {
    throw new UnseenResult("the templates are files in the function's image", 'use source: Inline, or pass --external');
  }
  return refuseInput(['source'], `is "${source}", and must be one of Inline, FileSystem, Environment`);
}
