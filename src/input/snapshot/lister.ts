import { Kubectl, KubectlResult } from './kubectl';
import { ServedKind } from './served-kinds';
import { isFields, isManifest, listOf, Manifest } from '../../model/manifest';
import { Unlisted } from '../../model/sources/coverage';
import { CommandError } from '../command-error';

/** Few enough for the command line of any system, and enough that starting kubectl costs little. */
const NAMES_PER_CALL = 100;
const CALLS_AT_ONCE = 4;
const LONGEST_REASON = 300;
const ONE_OBJECT_PER_LINE = '--output=jsonpath={range .items[*]}{@}{"\\n"}{end}';
/** The server answered, so the fault may lie with one kind. After any other complaint the cluster is out of reach. */
const ABOUT_ONE_KIND = /^Error from server|doesn't have a resource type/;
const FORBIDDEN = /^Error from server \(Forbidden\): (\S+) is forbidden/;

/** Turns an object into what is kept of it, or drops it. It is called as each object arrives. */
export type Keep<T> = (manifest: Manifest) => T | undefined;

/** Gets objects from the cluster, many kinds to a call, and notes the kinds that it could not get. */
export class Lister {
  public readonly unlisted: Unlisted[] = [];

  constructor(
    private readonly kubectl: Kubectl,
    private readonly onListed: (kinds: number) => void,
  ) {}

  /** Every object of these kinds, in all namespaces. */
  public list<T>(kinds: readonly ServedKind[], keep: Keep<T>): Promise<T[]> {
    return inBatches(kinds, async (batch) => {
      const kept = await this.listTogether(batch, keep);
      this.onListed(batch.length);
      return kept;
    });
  }

  /** Those of the named, cluster-scoped objects that exist. */
  public named<T>(served: ServedKind, names: readonly string[], keep: Keep<T>): Promise<T[]> {
    return inBatches(names, async (batch) => {
      const lines: string[] = [];
      const args = ['get', served.resource, ...batch, '--ignore-not-found', '--output=json'];
      const result = await this.kubectl.run(args, (line) => lines.push(line));
      if (!result.ok) {
        this.noteFailure(served, this.aboutKinds(result)[0]);
      }
      // For one name kubectl prints the object, and for several a List.
      const printed = lines.length ? [parseObject(lines.join('\n'))] : [];
      const objects = printed.flatMap((each) => (each.kind === 'List' ? (listOf(each.items) as Manifest[]) : [each]));
      return objects.flatMap((object) => keep(object) ?? []);
    });
  }

  private async listTogether<T>(kinds: readonly ServedKind[], keep: Keep<T>): Promise<T[]> {
    const kept: T[] = [];
    const args = ['get', kinds.map(({ resource }) => resource).join(','), '--all-namespaces', ONE_OBJECT_PER_LINE];
    const result = await this.kubectl.run(args, (line) => {
      const item = keep(parseObject(line));
      if (item !== undefined) {
        kept.push(item);
      }
    });
    if (result.ok) {
      return kept;
    }

    // kubectl carries on after a refusal, and names the kind. Other errors may not, so the batch is halved to find it.
    const complaints = this.aboutKinds(result);
    const refused = complaints.map((line) => kinds.find(({ resource }) => resource === FORBIDDEN.exec(line)?.[1]));
    if (kinds.length === 1 || !refused.includes(undefined)) {
      complaints.forEach((line, position) => this.noteFailure(refused[position] ?? kinds[0], line));
      return kept;
    }
    const middle = Math.ceil(kinds.length / 2);
    const first = await this.listTogether(kinds.slice(0, middle), keep);
    return first.concat(await this.listTogether(kinds.slice(middle), keep));
  }

  private aboutKinds(result: KubectlResult): string[] {
    const complaints = result.complaints.filter((line) => ABOUT_ONE_KIND.test(line));
    // Any other line may mean that more failed than is named, unless it is only the rest of a long complaint.
    const isLost = result.complaints.some(
      (line) => /^(error:|Unable to|The connection)/.test(line) && !complaints.includes(line),
    );
    if (isLost || !complaints.length) {
      throw this.kubectl.failure(result);
    }
    return complaints;
  }

  private noteFailure({ group, kind }: ServedKind, complaint: string): void {
    if (!this.unlisted.some((each) => each.group === group && each.kind === kind)) {
      const reason = complaint.includes('(Forbidden)') ? 'forbidden' : complaint.slice(0, LONGEST_REASON);
      this.unlisted.push({ group, kind, reason });
    }
  }
}

/** The error never quotes the text, which may be a Secret. */
function parseObject(text: string): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = undefined;
  }
  if (!isFields(value) || !isManifest(value)) {
    throw new CommandError(
      'kubectl get printed something that is no Kubernetes object, so no snapshot was printed; ' +
        'check that the kubectl on your PATH is not a wrapper that adds to its output',
    );
  }
  return value;
}

/** Works through the items in batches, a few at a time, and gives the results in order. Stops at the first failure. */
async function inBatches<I, T>(items: readonly I[], work: (batch: readonly I[]) => Promise<T[]>): Promise<T[]> {
  const results: T[][] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next * NAMES_PER_CALL < items.length) {
      const position = next++;
      results[position] = await work(items.slice(position * NAMES_PER_CALL, next * NAMES_PER_CALL)).catch((error) => {
        next = Infinity;
        throw error;
      });
    }
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
  return results.flat();
}
