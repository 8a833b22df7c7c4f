import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadAll, YAMLException } from 'js-yaml';
import { answeringThrownResults, FatalResult, UnseenResult } from './results';
import { ENTRY_ANNOTATION } from '../../model/keys';
import { KUBECTL_SCHEMA } from '../../model/kubectl-schema';
import { Fields, fieldsOf, isFields, listOf, textOf, valueAt } from '../../model/manifest';
import { CompositionFunction, ResourceState, State } from '../function';
import { replaceUnknowns } from '../unknown';

/** What `crossplane render` needs besides the composite and its observed resources. */
export interface ExternalInput {
  readonly composition: Fields;
  /** The Function objects of the input. */
  readonly functions: readonly Fields[];
  /** The objects that the functions may ask for. */
  readonly otherObjects: readonly Fields[];
  readonly xrd?: Fields;
}

const MOST_SECONDS = 300;
const MOST_OUTPUT_BYTES = 64 * 1024 * 1024;
/** A function that lacks an object or credentials may well have them in the cluster. */
const LACKS_AN_OBJECT = /not found|(extra|required) resource|credential/i;

/** By the digest of the files that were given. Both revisions of a plan, and each pass, often ask the same. */
const outputs = new Map<string, string | Error>();

/** A whole Composition as one function, which the user's own `crossplane render` runs. */
export function externalFunction(input: ExternalInput): CompositionFunction {
  return answeringThrownResults(({ observed, context }) => {
    const standIns = new StandIns();
    const observedResources = Object.values(observed.resources).map(({ resource }) => resource);
    const files = Object.entries({
      'composite': [observed.composite.resource],
      'composition': [input.composition],
      'functions': functionsOf(input),
      '--observed-resources': observedResources,
      '--extra-resources': input.otherObjects,
      '--xrd': input.xrd ? [input.xrd] : [],
    })
      .filter(([, objects]) => objects.length)
      .map(([argument, objects]): [string, string] => [argument, standIns.hide(objects.map(asYamlDocument).join(''))]);

    const key = createHash('sha256').update(JSON.stringify(files)).digest('hex');
    const output = outputs.get(key) ?? runProgram(files);
    outputs.set(key, output);
    if (typeof output !== 'string') {
      output.message = standIns.restore(output.message);
      throw output;
    }
    return { status: 'done', desired: stateIn(standIns.restore(output)), context };
  });
}

/** JSON is YAML, once the characters that YAML forbids or takes for a line break are escaped. */
function asYamlDocument(object: Fields): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `---\n${JSON.stringify(object).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escape)}\n`;
}

/** Crossplane checks names, so each unknown value goes to it as a word that is valid in a name. */
class StandIns {
  private readonly unknowns = new Map<string, string>();

  hide(text: string): string {
    return replaceUnknowns(text, (unknown) => {
      const word = `u0${createHash('sha256').update(unknown).digest('hex').slice(0, 8)}`;
      this.unknowns.set(word, unknown);
      return word;
    });
  }

  restore(text: string): string {
    return text.replace(/u0[\da-f]{8}/g, (word) => this.unknowns.get(word) ?? word);
  }
}

/** Only the Functions that the Composition calls, since the program starts every one that it is given. */
function functionsOf({ composition, functions }: ExternalInput): Fields[] {
  const names = listOf(valueAt(composition, 'spec', 'pipeline')).map((step) => valueAt(step, 'functionRef', 'name'));
  return [...new Set(names)].map((name) => {
    const installed = functions.find((candidate) => valueAt(candidate, 'metadata', 'name') === name);
    if (!installed) {
      throw new UnseenResult(`the Function ${name} is not in the input`, 'add the path that declares it to the input');
    }
    return installed;
  });
}

function runProgram(files: readonly [argument: string, text: string][]): string | Error {
  const folder = mkdtempSync(join(tmpdir(), 'crossplane-render-'));
  try {
    const args = files.map(([argument, text]) => {
      const file = join(folder, `${argument.replace(/^--/, '')}.yaml`);
      writeFileSync(file, text);
      return argument.startsWith('--') ? `${argument}=${file}` : file;
    });
    const { status, stdout, stderr, error } = spawnSync(
      'crossplane',
      ['render', ...args, `--timeout=${MOST_SECONDS}s`],
      {
        cwd: folder,
        env: process.env,
        encoding: 'utf8',
        stdio: ['ignore', 'pipe', 'pipe'],
        timeout: (MOST_SECONDS + 30) * 1000,
        maxBuffer: MOST_OUTPUT_BYTES,
      },
    );
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') {
      return new UnseenResult('the program crossplane is not on the PATH', "install Crossplane's command line");
    }
    return status === 0 ? stdout : failureOf((error?.message ?? stderr).replaceAll(folder, '.'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function failureOf(errors: string): Error {
  const message = errors
    .replace(/^crossplane: error: /m, '')
    .replace(/\s+/g, ' ')
    .trim();
  const fatal = /returned a fatal result: (.*)/.exec(message)?.[1];
  return fatal && !LACKS_AN_OBJECT.test(fatal)
    ? new FatalResult(fatal)
    : new UnseenResult(
        `the program failed (${fatal ?? message})`,
        'run crossplane render on this Composition yourself',
      );
}

/** The first document is the composite, and the others are its resources. */
function stateIn(output: string): State {
  const [composite, ...resources] = documentsIn(output);
  const entryOf = (resource: Fields): string | undefined =>
    textOf(valueAt(resource, 'metadata', 'annotations', ENTRY_ANNOTATION));
  if (!composite?.kind || !resources.every(entryOf)) {
    throw unreadable();
  }
  const { conditions: _conditions, ...status } = fieldsOf(composite.status);
  return {
    composite: { resource: { status } },
    resources: Object.fromEntries(resources.map((resource) => [entryOf(resource), asDesired(resource)])),
  };
}

function documentsIn(output: string): Fields[] {
  try {
    return loadAll(output, { schema: KUBECTL_SCHEMA }).filter(isFields);
  } catch (error) {
    throw error instanceof YAMLException ? unreadable() : error;
  }
}

function unreadable(): UnseenResult {
  return new UnseenResult(
    'the program did not print a composite and its resources',
    'check which crossplane is on the PATH',
  );
}

/** The resource without what the program made up for it. The output does not say which resources are ready. */
function asDesired(resource: Fields): ResourceState {
  const { name, uid: _uid, ownerReferences: _owners, ...metadata } = fieldsOf(resource.metadata);
  return { resource: { ...resource, metadata: metadata.generateName ? metadata : { ...metadata, name } }, ready: true };
}
