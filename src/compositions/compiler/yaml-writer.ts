import { type Expression, type Expressions, withCode } from './expressions';
import { allOf, bare, goLiteral, goPath, yamlLiteral } from './literals';
import { type Fields, isFields } from '../../model/manifest';
import { type Choice, hasToken, spreadTokenOf, type Token, tokenOf } from '../tokens';

/** Template text that is written as it is. */
export class Verbatim {
  public constructor(public readonly text: string) {}
}

/** Lines of a template. Their tests say when they write anything, and when all their values are known. */
export interface Block extends Omit<Expression, 'code'> {
  readonly lines: readonly string[];
}

const NOTHING: Block = { lines: [], present: 'false' };

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** The lines of an object's fields. */
export function writeFields(fields: Fields, at: Expressions): Block {
  const members = Object.entries(fields).filter(([, value]) => value !== undefined);
  const fixedKeys = members.map(([key]) => key).filter((key) => !hasToken(key));
  const spreads = members.filter(([key]) => hasToken(key));
  if (spreads.length > 1) {
    throw at.mistake('has two maps of the composite, whose keys may clash', 'spread only one map field into it');
  }
  return joined([
    ...spreads.map(([key, value]) => writeSpreadMap(key, value, fixedKeys, at)),
    ...fixedKeys.map((key) => {
      at.checkLiteral(key);
      return writeMember(`${yamlLiteral(key)}:`, fields[key], below(at, key));
    }),
  ]);
}

function below(at: Expressions, step: string | number): Expressions {
  const path = [...at.place.path, step];
  const { plainKeys } = at.subject;
  const isSecret = plainKeys !== undefined && path[0] === 'data';
  return at.at({
    path,
    isSecret,
    isEncoded: isSecret && plainKeys.includes(String(path[1])),
    isIdentity: /^metadata\.(name|namespace)$/.test(path.join('.')),
  });
}

function joined(blocks: readonly Block[]): Block {
  const tests = [...new Set(blocks.map(({ present }) => present))];
  const anyOf = tests.length > 1 ? `(or ${tests.join(' ')})` : (tests[0] ?? 'false');
  return {
    lines: blocks.flatMap(({ lines }) => lines),
    present: tests.includes(undefined) ? undefined : anyOf,
    known: allOf(blocks.map(({ known }) => known)),
  };
}

/** @param head the key with its colon, or the dash of a list item */
function writeMember(head: string, value: unknown, at: Expressions): Block {
  const block = writeValue(head, value, at);
  const isInList = at.place.path.some((step) => typeof step === 'number');
  if (!block.known || isInList || (isFields(value) && !Object.keys(value).some(hasToken))) {
    return block;
  }
  // Leaving the field out would remove it from the live object, so it keeps the value that it has there.
  // A list is kept whole, because its items may have moved.
  const last = goPath('$own', at.place.path);
  const hasLast = `(not (kindIs "invalid" ${last}))`;
  return {
    lines: [
      `{{- if ${bare(block.known)} }}`,
      ...block.lines,
      `{{- else if ${bare(hasLast)} }}`,
      `${head} {{ template "value" ${last} }}`,
      '{{- end }}',
    ],
    present: `(or (and ${block.known} ${block.present ?? true}) (and (not ${block.known}) ${hasLast}))`,
    known: block.known,
  };
}

function writeValue(head: string, value: unknown, at: Expressions): Block {
  if (value === undefined) {
    return NOTHING;
  }
  if (value instanceof Verbatim) {
    return { lines: [`${head} ${value.text}`] };
  }
  if (Array.isArray(value)) {
    return writeList(head, value, at);
  }
  if (isFields(value)) {
    const [only, ...others] = Object.keys(value).map(tokenOf);
    const isWholeMap =
      !isGuardedMap(at) && only?.type === 'map' && !others.length && Object.values(value)[0] === only.text;
    return isWholeMap ? writeWhole(head, only, at) : writeContainer(head, '{}', writeFields(value, at));
  }
  return writeScalar(head, value as string | number | boolean | null, at);
}

function writeScalar(head: string, value: string | number | boolean | null, at: Expressions): Block {
  const token = tokenOf(value);
  if (token?.source.from === 'choice' && token.type !== 'list') {
    return writeChoice(head, token.source, at);
  }
  if (at.place.isEncoded) {
    return writeExpression(head, at.text(String(value)), (code) => `${bare(code)} | b64enc | quote`, at);
  }
  if (token && ['number', 'flag', 'any'].includes(token.type)) {
    const isTextOnly = at.place.path[0] === 'metadata' && /^(labels|annotations)$/.test(String(at.place.path[1]));
    if (!isTextOnly) {
      return writeWhole(head, token, at);
    }
  }
  if (token || (typeof value === 'string' && hasToken(value))) {
    return writeExpression(head, at.text(String(value)), (code) => `${bare(code)} | quote`, at);
  }
  if (typeof value === 'string' || typeof value === 'number') {
    at.checkLiteral(value);
  }
  return { lines: [`${head} ${yamlLiteral(value)}`] };
}

function writeWhole(head: string, token: Token, at: Expressions): Block {
  const isScalar = token.type === 'flag' || (token.type === 'number' && token.source.from === 'field');
  return writeExpression(
    head,
    at.token(token),
    (code) => (isScalar ? `${code} | toJson` : `template "value" ${code}`),
    at,
  );
}

function writeExpression(head: string, value: Expression, action: (code: string) => string, at: Expressions): Block {
  const { code, present, known } = withCode(value, action);
  if (present && at.place.isIdentity) {
    throw at.mistake('depends on an optional field', 'use valueOr, or give the field a defaultValue');
  }
  return onlyIf(present, { lines: [`${head} {{ ${code} }}`], known });
}

function onlyIf(test: string | undefined, block: Block): Block {
  if (!test) {
    return block;
  }
  return {
    lines: [`{{- if ${bare(test)} }}`, ...block.lines, '{{- end }}'],
    present: allOf([test, block.present]),
    known: block.known && `(or (not ${test}) ${block.known})`,
  };
}

function writeChoice(head: string, { cases, otherwise, subject }: Choice, at: Expressions): Block {
  const last = writeValue(head, otherwise, at);
  const branches = cases.map(([test, value]) => ({
    test: at.test(test),
    ...writeValue(head, value, at.assuming(test)),
  }));
  const chosen = (name: 'present' | 'known'): string | undefined =>
    branches.reduceRight(
      (other, branch) => (branch[name] ?? other) && `(ternary ${branch[name] ?? true} ${other ?? true} ${branch.test})`,
      last[name],
    );
  const lines = [
    ...branches.flatMap((branch, index) => [`{{- ${index ? 'else ' : ''}if ${bare(branch.test)} }}`, ...branch.lines]),
    ...(last.lines.length ? ['{{- else }}', ...last.lines] : []),
    '{{- end }}',
  ];
  const block = branches.length ? { lines, present: chosen('present'), known: chosen('known') } : last;
  return onlyIf(subject && at.presence(subject), block);
}

/** Without any member, YAML would read the container as null. */
function writeContainer(head: string, empty: string, { lines, present, known }: Block): Block {
  if (!lines.length) {
    return { lines: [`${head} ${empty}`] };
  }
  if (head === '-' && !present && !lines[0].startsWith('{{-')) {
    return { lines: [`- ${lines[0]}`, ...indented(lines.slice(1))], known };
  }
  return { lines: [present ? `${head}{{ if not ${present} }} ${empty}{{ end }}` : head, ...indented(lines)], known };
}

function writeList(head: string, items: readonly unknown[], at: Expressions): Block {
  const whole = items.length === 1 ? spreadTokenOf(items[0]) : undefined;
  if (whole) {
    return writeWhole(head, whole, at);
  }
  const blocks = items.map((item, index): Block => {
    const spread = spreadTokenOf(item);
    if (!spread) {
      return writeValue('-', item, below(at, index));
    }
    const { code, known } = at.token(spread);
    const lines = [`{{- range ${code} }}`, '- {{ template "value" . }}', '{{- end }}'];
    return { lines, present: `(not (empty ${code}))`, known };
  });
  return writeContainer(head, '[]', joined(blocks));
}

function writeSpreadMap(key: string, value: unknown, fixedKeys: readonly string[], at: Expressions): Block {
  const token = tokenOf(key);
  if (token?.type !== 'map' || value !== key) {
    throw at.mistake('has a token in a key', 'use a fixed key, or a textMap field for keys that a composite chooses');
  }
  if (isGuardedMap(at)) {
    throw at.mistake(
      at.place.isSecret
        ? `takes its keys from ${token.label}, which a Secret cannot`
        : `takes its keys from ${token.label}, so a composite could set the external name and take over any resource`,
      'give each key a field of its own',
    );
  }
  const others = `(omit (${at.token(token).code} | default dict) ${fixedKeys.map(goLiteral).join(' ')})`;
  return {
    lines: [`{{- range $key, $text := ${bare(others)} }}`, '{{ quote $key }}: {{ quote $text }}', '{{- end }}'],
    present: `(not (empty ${others}))`,
  };
}

function isGuardedMap({ place }: Expressions): boolean {
  return place.isSecret || place.path.join('.') === 'metadata.annotations';
}
