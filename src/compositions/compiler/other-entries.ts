// Template code that names the entries of a Composition, and reads what they report.
import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import type { Context, Expression } from './context';
import type { Entry } from './entries';
import { goLiteral } from './literals';
import { itemVariable } from './spec-fields';
import { type Mistake, pathOf } from '../../synth/mistake';
import { implies } from '../implication';
import type { Token } from '../tokens';

/** How much of a default name is readable. Kubernetes allows 52 characters for a CronJob, and 63 for a Service. */
const READABLE_LENGTH = 40;

/** The name under which Crossplane knows an entry. */
export function entryNameCode({ name, loops, construct }: Entry, at: Context): string {
  const missing = loops.find((list) => !at.subject.loops.includes(list));
  if (missing) {
    throw at.mistake(
      `refers to ${pathOf(construct)}, of which there is one for each item of ${missing.path}`,
      'create the object inside a forEach over the same list, or select those resources by their labels',
    );
  }
  const items = loops.map((list) => itemVariable(list) + (list.key ? `.${list.key}` : ''));
  return items.length ? `(printf "${name}${'-%v'.repeat(items.length)}" ${items.join(' ')})` : goLiteral(name);
}

/**
 * The name of an object that was given none. The readable part may be the same for two composites, so a digest follows.
 * Changing this format would give new composites other names than a plan expects.
 */
export function defaultNameCode(construct: IConstruct | undefined, token: Token, at: Context): string {
  const entry = entryOf(construct, token, at);
  const key = entryNameCode(entry, at);
  if (!existsAt(entry, at)) {
    at.subject.entries.warn(
      at.subject.construct,
      `${at.place.path.join('.')} names ${pathOf(entry.construct)}, which exists only under a condition, so for ` +
        'other composites it names nothing: create both inside the same when, or pick the name with that condition',
    );
  }
  const readable = `(regexReplaceAll "[^a-z0-9]+" (lower (print $composite.metadata.name "-" ${key})) "-")`;
  const start = `(trunc ${READABLE_LENGTH} ${readable} | trimSuffix "-")`;
  return at.variable(`${entry.name}-name`, `(print ${start} "-" (print $identity ${key} | sha256sum | trunc 8))`);
}

/** What the function is told about the resource: its manifest and its connection details. */
export function observedCode(resource: IConstruct, token: Token, at: Context): string {
  const entry = entryOf(resource, token, at);
  const key = entryNameCode(entry, at);
  if (at.place.isIdentity || resource === at.subject.construct) {
    throw at.mistake(
      `uses ${token.label}, which is not known in time to create this object`,
      "use a field of the spec or the composite's name instead",
    );
  }
  if (!existsAt(entry, at)) {
    throw at.mistake(
      `uses ${token.label}, which exists only under a condition, so the value might never come`,
      'create or publish it inside the same when, or pick the value with the same condition',
    );
  }
  at.subject.entries.noteWait(at.subject.construct, entry);
  return `(index $observed ${key})`;
}

/** A value that has to be waited for. Some providers report an empty text for what they do not know yet. */
export function reportedValue(name: string, code: string, at: Context): Expression {
  const variable = at.variable(name, code);
  return { code: variable, known: `(without (list ${variable}) nil "" | empty | not)` };
}

export function foreignToken({ label }: Token, at: Context): Mistake {
  return at.mistake(
    `uses ${label}, which does not belong to this Composition`,
    'use the tokens and objects of the Composition that this object is in',
  );
}

function existsAt({ tests }: Entry, at: Context): boolean {
  return tests.every((test) => implies(at.place.facts, test));
}

function entryOf(construct: IConstruct | undefined, token: Token, at: Context): Entry {
  const entry = at.subject.entries.byObject.get(construct as ApiObject);
  if (!entry) {
    throw foreignToken(token, at);
  }
  return entry;
}
