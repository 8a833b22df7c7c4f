import { groupBy } from '../model/collections/multimap';
import { Fields } from '../model/manifest';
import { Identity } from '../model/model-object';
import { sha256 } from '../model/sha256';
import { shellWord } from '../rules/wording';

/** A flag without a value is `true`. One that is undefined is left out. */
export type Flags = Readonly<Record<string, string | true | undefined>>;

/** Keeps each command well within the length that a terminal takes as one line. */
const OBJECTS_PER_COMMAND = 20;

/** Writes kubectl commands for a POSIX shell, in which every name from the cluster stays one word of text. */
export class Commands {
  /** @param context the snapshot's. Each command names it, so that none can act on another cluster. */
  constructor(private readonly context: string | undefined) {}

  public kubectl(verb: string, operands: readonly string[], flags: Flags = {}): string {
    const options = Object.entries({ ...flags, context: this.context } as Flags)
      .filter(([, value]) => value !== undefined)
      .map(([flag, value]) =>
        value === true ? `--${flag}` : `--${flag}=${value === '-' ? '-' : shellWord(String(value))}`,
      );
    const words = operands.map(shellWord);
    // A reference may hold any text, and kubectl would obey one that looks like a flag.
    const rest = operands.some((each) => each.startsWith('-')) ? [...options, '--', ...words] : [...words, ...options];
    return ['kubectl', verb, ...rest].join(' ');
  }

  /** One command for the objects of each Namespace. */
  public onEach(verb: string, objects: readonly Identity[], flags: Flags = {}, extra: string[] = []): string[] {
    return [...groupBy(objects, ({ namespace }) => namespace ?? '').values()].flatMap((members) =>
      Array.from({ length: Math.ceil(members.length / OBJECTS_PER_COMMAND) }, (_, index) => {
        const some = members.slice(index * OBJECTS_PER_COMMAND, (index + 1) * OBJECTS_PER_COMMAND);
        return this.kubectl(verb, [...some.map(operandOf), ...extra], { namespace: some[0].namespace, ...flags });
      }),
    );
  }

  public patch(objects: readonly Identity[], patch: Fields, flags: Flags = {}): string[] {
    return this.onEach('patch', objects, { type: 'merge', patch: JSON.stringify(patch), ...flags });
  }

  public removeFinalizers(objects: readonly Identity[]): string[] {
    return this.patch(objects, { metadata: { finalizers: null } });
  }

  public applyFile(file: string): string {
    return this.kubectl('apply', [], { filename: file });
  }

  /**
   * Prints the live objects as manifests from which they can be made again, with the changes that `patchOf` gives. The
   * cluster is asked, since a snapshot may be old and has no Secret's values.
   */
  public printCopies<T extends Identity>(objects: readonly T[], patchOf: (object: T) => CopyPatch): string[] {
    const groups = groupBy(objects, (object) => JSON.stringify(patchOf(object)));
    return [...groups.values()].flatMap((members) => {
      const { metadata, ...rest } = patchOf(members[0]);
      const patch = { metadata: { ...OF_ONE_LIFETIME, ...metadata }, ...rest };
      return this.patch(members, patch, { 'dry-run': 'client', 'output': 'json' });
    });
  }

  public pipeToApply(command: string): string {
    return `${command} | ${this.applyFile('-')}`;
  }
}

/** A merge patch. */
export interface CopyPatch extends Fields {
  readonly metadata?: Fields;
}

const OF_ONE_LIFETIME = { uid: null, resourceVersion: null, deletionTimestamp: null, deletionGracePeriodSeconds: null };

/** With the group, since both API generations and many providers have kinds of one name. */
function operandOf({ group, kind, name }: Identity): string {
  return `${[kind.toLowerCase(), group].filter(Boolean).join('.')}/${name}`;
}

/** A name for a file in the current folder, made of these parts. Different parts give different names. */
export function fileName(...parts: (string | undefined)[]): string {
  const name = parts.filter(Boolean).join('_');
  const plain = name.replace(/[^\w.-]|^\W/g, '_').slice(0, 150);
  return plain === name ? name : `${plain}_${shortHash(name)}`;
}

export function shortHash(text: string): string {
  return sha256().update(text).digest('hex').slice(0, 6);
}

/** The same object in another Namespace. */
export function movedTo(namespace: string | undefined, { group, kind, name }: Identity): Identity {
  return { group, kind, namespace, name };
}
