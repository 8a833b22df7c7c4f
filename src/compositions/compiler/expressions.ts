// Turns tokens, and texts that contain them, into template code.
import { type Context, type Expression, withCode } from './context';
import { type JsonPart, jsonPartsOf } from './json-text';
import { allOf, bare, goLiteral, goPath } from './literals';
import { defaultNameCode, foreignToken, observedCode, reportedValue } from './other-entries';
import { fieldCode, presenceCode, testCode } from './spec-fields';
import { type Choice, isDamagedToken, partsOf, type Token, tokenOf } from '../tokens';

/** The value of a whole token, with its own type. */
export function tokenValue(token: Token, at: Context): Expression {
  const { source } = token;
  switch (source.from) {
    case 'field':
      source.field.usage.isRead = true;
      return { code: fieldCode(source.field, at), present: presenceCode(source.field, at) };
    case 'text':
      return textValue(source.text, at);
    case 'join': {
      source.field.usage.isRead = true;
      const code = `(join ${goLiteral(source.separator)} ${fieldCode(source.field, at)})`;
      return { code, present: presenceCode(source.field, at) };
    }
    case 'composite':
      if (source.owner !== at.subject.entries.blueprint) {
        throw foreignToken(token, at);
      }
      return { code: `$composite.metadata.${source.property}` };
    case 'name':
      return { code: defaultNameCode(source.scope.node.tryFindChild(source.id), token, at) };
    case 'status': {
      const code = goPath(observedCode(source.resource, token, at), ['resource', 'status', ...source.path]);
      return reportedValue(source.path.filter((step) => typeof step === 'string').at(-1)!, code, at);
    }
    case 'connection': {
      if (!at.place.isEncoded) {
        throw at.mistake(
          `would show ${token.label} to whoever can read this object`,
          "put it into a Secret's stringData or into publishConnectionDetail, or pass the resource's connectionSecret",
        );
      }
      const holder = `(${bare(observedCode(source.resource, token, at))} | default dict)`;
      const code = `(dig "connectionDetails" ${goLiteral(source.key)} nil ${holder})`;
      return withCode(reportedValue(source.key, code, at), (detail) => `(b64dec (toString ${detail}))`);
    }
    case 'choice':
      return choiceValue(source, scalarValue, at);
  }
}

/** A text, which may contain tokens. */
export function textValue(text: string, at: Context): Expression {
  const whole = tokenOf(text);
  if (whole) {
    return tokenAsText(whole, at);
  }
  const parts = partsOf(text);
  parts.forEach((part) => typeof part === 'string' && checkLiteral(part, at));
  if (parts.every((part) => typeof part === 'string')) {
    return { code: goLiteral(text) };
  }
  const pieces = jsonPartsOf(text)?.flatMap((part) => jsonPieces(part, at)) ?? plainPieces(text, at);
  const values = pieces.filter((piece): piece is Expression => typeof piece !== 'string');
  const format = pieces.map((piece) => (typeof piece === 'string' ? piece.replaceAll('%', '%%') : '%s')).join('');
  return {
    code: `(printf ${goLiteral(format)} ${values.map(({ code }) => code).join(' ')})`,
    known: allOf(values.map(({ known }) => known)),
  };
}

export function checkLiteral(literal: string | number, at: Context): void {
  if (isDamagedToken(literal)) {
    throw at.mistake(
      'has a token that code has changed, encoded or calculated with, so the real value would be lost',
      'pass the token on as it is, or inside a template string, or use pick to map it to other values',
    );
  }
}

/** A literal part of a text, or a value to put into it. */
type Piece = string | Expression;

function plainPieces(text: string, at: Context): Piece[] {
  return partsOf(text).map((part) => (typeof part === 'string' ? part : insideText(part, tokenAsText(part, at), at)));
}

/** Each JSON string is encoded as a whole, so a value cannot end it. That also works for JSON inside such a string. */
function jsonPieces(part: JsonPart, at: Context): Piece[] {
  if ('copy' in part) {
    return plainPieces(part.copy, at);
  }
  const [token, value] =
    'whole' in part ? [part.whole, tokenValue(part.whole, at)] : [tokenOf(part.string), textValue(part.string, at)];
  return [withCode(token ? insideText(token, value, at) : value, (code) => `(toRawJson ${code})`)];
}

function insideText({ label }: Token, value: Expression, at: Context): Expression {
  if (value.present) {
    throw at.mistake(
      `has ${label} inside a longer text, but a composite may leave that field out`,
      'use valueOr, give the field a defaultValue, or create the object inside when(field.isPresent)',
    );
  }
  return value;
}

function scalarValue(value: unknown, at: Context): Expression {
  const token = tokenOf(value);
  if (token) {
    return tokenValue(token, at);
  }
  if (typeof value === 'number' || typeof value === 'boolean') {
    return { code: goLiteral(value) };
  }
  if (typeof value !== 'string') {
    throw at.mistake(`has a pick that gives ${JSON.stringify(value)}`, 'give each case a string or a number');
  }
  return textValue(value, at);
}

function tokenAsText(token: Token, at: Context): Expression {
  const { type, source, label } = token;
  if (type === 'list' || type === 'map') {
    throw at.mistake(
      `has the ${type} ${label} where a text belongs`,
      type === 'list' ? "pass the whole list, or use the field's join or forEach" : 'pass or spread the whole map',
    );
  }
  if (source.from === 'choice') {
    return choiceValue(source, (value, inner) => textValue(String(value), inner), at);
  }
  const isText =
    type === 'text' && source.from !== 'status' && (source.from !== 'field' || source.field.type === 'text');
  const convert = type === 'number' ? 'toJson' : 'toString';
  return isText ? tokenValue(token, at) : withCode(tokenValue(token, at), (code) => `(${convert} ${code})`);
}

function choiceValue(choice: Choice, write: (value: unknown, at: Context) => Expression, at: Context): Expression {
  const { branches, otherwise } = branchesOf(choice, at);
  const chosen = branches.reduceRight(
    (later: Expression, { condition, value, inner }): Expression => {
      const first = write(value, inner);
      const either = (left?: string, right?: string): string | undefined =>
        (left ?? right) && `(ternary ${left ?? true} ${right ?? true} ${condition})`;
      return {
        code: either(first.code, later.code)!,
        present: either(first.present, later.present),
        known: either(first.known, later.known),
      };
    },
    write(choice.otherwise, otherwise),
  );
  return { ...chosen, present: allOf([choice.subject && presenceCode(choice.subject, at), chosen.present]) };
}

/** One case of a choice. */
interface Branch {
  readonly condition: string;
  readonly value: unknown;
  readonly inner: Context;
}

/** The cases of a choice. The context of each knows that its test has passed, and that the earlier ones have not. */
export function branchesOf({ cases, subject }: Choice, at: Context): { branches: Branch[]; otherwise: Context } {
  let otherwise = subject ? at.assuming({ is: 'present', field: subject }) : at;
  const branches = cases.map(([test, value]) => {
    const inner = otherwise.assuming(test);
    otherwise = otherwise.assuming({ is: 'not', tests: [test] });
    return { condition: testCode(test, at), value, inner };
  });
  return { branches, otherwise };
}
