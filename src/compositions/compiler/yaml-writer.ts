import type { ApiObject } from 'cdk8s';
import { type Context, type Expression, withCode } from './context';
import { branchesOf, checkLiteral, textValue, tokenValue } from './expressions';
import { allOf, bare, goLiteral, goPath, yamlLiteral } from './literals';
import { presenceCode } from './spec-fields';
import { GUARD_LABEL, IN_USE_LABEL, MUST_CREATE_LABEL } from '../../model/keys';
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

/** Labels that switch a protection on or off, which a composite's own map must not set. */
const PROTECTING_LABELS = [IN_USE_LABEL, MUST_CREATE_LABEL, GUARD_LABEL];

/** The places that take only texts, in Kubernetes' own kinds and in the tags of every cloud. */
const TEXT_ONLY = [
  /(^|\/)(metadata\/(labels|annotations)|matchLabels|nodeSelector)\/[^/]+$/,
  /(^|\/)(containers|initContainers)\/\d+\/(env\/\d+\/value|(args|command)\/\d+)$/,
  /^spec\/(for|init)Provider\/(tags|labels)\/[^/]+$/,
];

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** The lines of an object's fields. */
export function writeFields(fields: Fields, at: Context): Block {
  const members = Object.entries(fields).filter(([, value]) => value !== undefined);
  const fixedKeys = members.map(([key]) => key).filter((key) => !hasToken(key));
  const spreads = members.filter(([key]) => hasToken(key));
  if (spreads.length > 1) {
    throw at.mistake('has two maps of the composite, whose keys may clash', 'spread only one map field into it');
  }
  return joined([
    ...spreads.map(([key, value]) => writeSpreadMap(key, value, fixedKeys, at)),
    ...fixedKeys.map((key) => {
      checkLiteral(key, at);
      return writeMember(`${yamlLiteral(key)}:`, fields[key], below(at, key));
    }),
  ]);
}

function below(at: Context, step: string | number): Context {
  const path = [...at.place.path, step];
  const { plainKeys } = at.subject;
  const isSecret = plainKeys !== undefined && path[0] === 'data';
  return at.with({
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
function writeMember(head: string, value: unknown, at: Context): Block {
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

function writeValue(head: string, value: unknown, at: Context): Block {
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
      !isGuardedMap(at) &&
      !isLabels(at) &&
      only?.type === 'map' &&
      !others.length &&
      Object.values(value)[0] === only.text;
    return isWholeMap ? writeWhole(head, only, at) : writeContainer(head, '{}', writeFields(value, at));
  }
  return writeScalar(head, value as string | number | boolean | null, at);
}

function writeScalar(head: string, value: string | number | boolean | null, at: Context): Block {
  const token = tokenOf(value);
  if (token?.source.from === 'choice' && token.type !== 'list') {
    return writeChoice(head, token.source, at);
  }
  if (at.place.isEncoded) {
    return writeExpression(head, textValue(String(value), at), (code) => `${bare(code)} | b64enc | quote`, at);
  }
  if (token && ['number', 'flag', 'any'].includes(token.type) && !isTextOnly(at)) {
    return writeWhole(head, token, at);
  }
  if (token || (typeof value === 'string' && hasToken(value))) {
    return writeExpression(head, textValue(String(value), at), (code) => `${bare(code)} | quote`, at);
  }
  if (typeof value === 'string' || typeof value === 'number') {
    checkLiteral(value, at);
  }
  const isPickedFlag = typeof value === 'boolean' && at.place.isPicked && isTextOnly(at);
  return { lines: [`${head} ${yamlLiteral(isPickedFlag ? String(value) : value)}`] };
}

/** A token alone in a template string is that token again, so the place has to tell that a text was meant. */
function isTextOnly({ place: { path }, subject }: Context): boolean {
  const place = path.map((step) => String(step).replaceAll('/', '_')).join('/');
  const isConfigMapData = path[0] === 'data' && (subject.construct as ApiObject).kind === 'ConfigMap';
  return isConfigMapData || TEXT_ONLY.some((pattern) => pattern.test(place));
}

function writeWhole(head: string, token: Token, at: Context): Block {
  const isScalar = token.type === 'flag' || (token.type === 'number' && token.source.from === 'field');
  return writeExpression(
    head,
    tokenValue(token, at),
    (code) => (isScalar ? `${code} | toJson` : `template "value" ${code}`),
    at,
  );
}

function writeExpression(head: string, value: Expression, action: (code: string) => string, at: Context): Block {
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

function writeChoice(head: string, choice: Choice, at: Context): Block {
  const { subject } = choice;
  const cases = branchesOf(choice, at.with({ isPicked: true }));
  const last = writeValue(head, choice.otherwise, cases.otherwise);
  const branches = cases.branches.map(({ condition, value, inner }) => ({
    test: condition,
    ...writeValue(head, value, inner),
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
  return onlyIf(subject && presenceCode(subject, at), block);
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

function writeList(head: string, items: readonly unknown[], at: Context): Block {
  const whole = items.length === 1 ? spreadTokenOf(items[0]) : undefined;
  if (whole) {
    return writeWhole(head, whole, at);
  }
  const blocks = items.map((item, index): Block => {
    const spread = spreadTokenOf(item);
    if (!spread) {
      return writeValue('-', item, below(at, index));
    }
    const { code, known } = tokenValue(spread, at);
    const lines = [`{{- range ${code} }}`, '- {{ template "value" . }}', '{{- end }}'];
    return { lines, present: `(not (empty ${code}))`, known };
  });
  return writeContainer(head, '[]', joined(blocks));
}

function writeSpreadMap(key: string, value: unknown, fixedKeys: readonly string[], at: Context): Block {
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
  const { code, known } = tokenValue(token, at);
  const reserved = [...new Set([...fixedKeys, ...(isLabels(at) ? PROTECTING_LABELS : [])])];
  const others = `(omit (${code} | default dict) ${reserved.map(goLiteral).join(' ')})`;
  return {
    lines: [`{{- range $key, $text := ${bare(others)} }}`, '{{ quote $key }}: {{ quote $text }}', '{{- end }}'],
    present: `(not (empty ${others}))`,
    known,
  };
}

function isLabels({ place }: Context): boolean {
  return place.path.join('.') === 'metadata.labels';
}

function isGuardedMap({ place }: Context): boolean {
  return place.isSecret || place.path.join('.') === 'metadata.annotations';
}
