import { dump } from 'js-yaml';
import { Context } from './declaration';
import { globMatcher } from './globs';
import { FLUX_PREFIX } from '../../model/engines/flux';
import { printExactly } from '../../model/long-integers';
import {
  Fields,
  fieldsOf,
  isManifest,
  listOf,
  Manifest,
  scalarText,
  SourceDocument,
  valueAt,
} from '../../model/manifest';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { Recipe, withFinish } from '../recipes/recipe';
import { parseIfValid } from '../repository';

/** `$$`, or `${name}` with an operator and its operand, which may hold one more variable. */
const VARIABLE = /\$\$|\$\{(#?)([A-Za-z_]\w*)(:?[-=]|\^\^?|,,?|##?|%%?|\/\/?|:)?((?:[^{}]|\{[^{}]*\})*)\}/g;

export interface Variables {
  readonly values: ReadonlyMap<string, string>;
  /** Whether no others are set. If some may be, a variable without a value stays as it is written. */
  readonly areAll: boolean;
  /** Those that are set by a Secret. They stay as they are written too, since a plan could print them. */
  readonly hidden?: ReadonlySet<string>;
}

/** A recipe with the variables of a Flux Kustomization's `postBuild` put in. */
export async function withSubstitution(
  recipe: Recipe,
  postBuild: Fields,
  namespace: string | undefined,
  context: Context,
): Promise<Recipe> {
  const values = new Map<string, string>();
  const hidden = new Set<string>();
  const unseen: Unseen[] = [];
  let areAll = true;
  for (const { kind, name } of listOf(postBuild.substituteFrom).map(fieldsOf)) {
    const { data, stringData } =
      (await context.find(String(kind), String(name), namespace))?.manifest ?? ({} as Fields);
    const entries = Object.entries({ ...fieldsOf(data), ...fieldsOf(stringData) });
    const isKnown = kind === 'ConfigMap' && data !== undefined;
    for (const [key, value] of entries) {
      values.set(key, isKnown ? String(value) : '');
      hidden[isKnown ? 'delete' : 'add'](key);
    }
    areAll &&= entries.length > 0;
    if (!isKnown) {
      unseen.push({
        what: `the variables of ${kind} ${name}`,
        reason: `${entries.length ? "a Secret's values are not used" : 'it is not in this repository'}, so they stay as they are written`,
        remedy: 'set the variables that name objects in postBuild.substitute, or in a ConfigMap of this repository',
        fingerprint: fingerprintOf(entries),
      });
    }
  }
  for (const [key, value] of Object.entries(fieldsOf(postBuild.substitute))) {
    values.set(key, scalarText(value) ?? '');
    hidden.delete(key);
  }
  if (!values.size && areAll) {
    return recipe;
  }
  const variables = { values, hidden, areAll };
  return withFinish(recipe, { settings: [[...values], areAll], unseen }, (built) => {
    const faults: Unseen[] = [];
    const documents = built.documents.map((document) => {
      const manifest = substitutedIn(document, variables);
      faults.push(...(manifest ? [] : [brokenBySubstitution(document, variables)]));
      return { manifest: manifest ?? document.manifest, origin: document.origin };
    });
    return { ...built, documents, unseen: [...(built.unseen ?? []), ...faults] };
  });
}

/** Flux works on the YAML text of each object, so a value can turn into a number, or break the YAML. */
function substitutedIn({ manifest }: SourceDocument, variables: Variables): Manifest | undefined {
  const isDisabled = ['labels', 'annotations'].some(
    (field) => valueAt(manifest, 'metadata', field, `${FLUX_PREFIX}substitute`) === 'disabled',
  );
  if (isDisabled || !/\$[{$]/.test(JSON.stringify(manifest))) {
    return manifest;
  }
  const text = printExactly(manifest, (each) => dump(each, { lineWidth: -1, noRefs: true }));
  const [result] = parseIfValid('', substitute(text, variables));
  return result && isManifest(result.fields) ? result.fields : undefined;
}

function brokenBySubstitution(document: SourceDocument, { values }: Variables): Unseen {
  const { manifest, origin } = document;
  return {
    what: `${manifest.kind} ${valueAt(manifest, 'metadata', 'name')} with its variables`,
    reason: 'putting in their values does not give valid YAML, so it was judged without them',
    remedy: 'quote the values, and try them with flux build kustomization',
    fingerprint: fingerprintOf(manifest, [...values]),
    file: origin.file,
    severity: 'warning',
  };
}

/** Flux's `envsubst`: the forms of Bash that need braces. */
export function substitute(text: string, variables: Variables): string {
  return text.replace(VARIABLE, (whole, length: string, name?: string, operator = '', written = '') => {
    if (!name) {
      return '$';
    }
    const isUnknown = variables.hidden?.has(name) || (!variables.values.has(name) && !variables.areAll);
    if (isUnknown || (!operator && written)) {
      return whole;
    }
    const value = (variables.values.get(name) ?? '').replaceAll('\n', '');
    return length ? String(value.length) : apply(operator, value, substitute(written, variables));
  });
}

function apply(operator: string, value: string, operand: string): string {
  switch (operator[0]) {
    case undefined:
      return value;
    case '^':
    case ',': {
      const end = operator.length > 1 ? value.length : 1;
      return value.slice(0, end)[operator[0] === '^' ? 'toUpperCase' : 'toLowerCase']() + value.slice(end);
    }
    case '#':
    case '%':
      return trimmed(value, operand, operator[0] === '#', operator.length > 1);
    case '/': {
      const [old, replacement = ''] = operand.split(/\/(.*)/s);
      if (/^[#%]/.test(old)) {
        const rest = trimmed(value, old.slice(1), old[0] === '#', false);
        return rest === value ? value : old[0] === '#' ? replacement + rest : rest + replacement;
      }
      return operator.length > 1 ? value.split(old).join(replacement) : value.replace(old, () => replacement);
    }
    default: {
      if (operator !== ':') {
        return value || operand;
      }
      const [start, length = value.length] = operand.split(':').map(Number);
      return value.slice(start).slice(0, length);
    }
  }
}

/** A value without its shortest or longest start or end that matches a glob. */
function trimmed(value: string, glob: string, atStart: boolean, longest: boolean): string {
  const matches = globMatcher(glob.replaceAll('/', '\u2215'), { crossesFolders: true });
  const lengths = Array.from(value, (_, index) => (longest ? value.length - index : index + 1));
  const length = lengths.find((each) => matches(atStart ? value.slice(0, each) : value.slice(-each))) ?? 0;
  return atStart ? value.slice(length) : value.slice(0, value.length - length);
}
