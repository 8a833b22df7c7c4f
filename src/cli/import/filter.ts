import { closest, distance } from 'fastest-levenshtein';
import picomatch from 'picomatch';
import { GroupKind } from '../../catalog/facts';
import { CommandError } from '../../input/command-error';

interface Pattern {
  readonly flag: '--group' | '--kind';
  readonly text: string;
  matches(kind: GroupKind): boolean;
}

/** Chooses the kinds that match one of the groups, if any are given, and one of the kinds, if any are given. */
export class KindFilter {
  private readonly groups: Pattern[];
  private readonly kinds: Pattern[];

  public constructor(groups: readonly string[], kinds: readonly string[]) {
    this.groups = listed('--group', groups).map((text) => {
      const matchesGroup = groupMatcher(text);
      return { flag: '--group', text, matches: ({ group }) => matchesGroup(group) };
    });
    this.kinds = listed('--kind', kinds).map((text) => {
      const [name, ...labels] = text.split('.');
      const matchesName = picomatch(name || text, { nocase: true });
      const matchesGroup = groupMatcher(labels.join('.') || '*');
      return { flag: '--kind', text, matches: ({ group, kind }) => matchesName(kind) && matchesGroup(group) };
    });
  }

  public accepts(kind: GroupKind): boolean {
    return [this.groups, this.kinds].every(
      (patterns) => patterns.length === 0 || patterns.some((pattern) => pattern.matches(kind)),
    );
  }

  /** Refuses a pattern that chose nothing, since a misspelled one would remove classes from the output. */
  public requireMatches(seen: readonly GroupKind[]): void {
    const inGroups = seen.filter(
      (kind) => this.groups.length === 0 || this.groups.some((pattern) => pattern.matches(kind)),
    );
    for (const { flag, text, matches } of [...this.groups, ...this.kinds]) {
      const candidates = flag === '--group' ? seen : inGroups;
      if (candidates.some(matches)) {
        continue;
      }
      const names = candidates.flatMap(({ group, kind }) =>
        flag === '--group' ? [group, group.split('.')[0]] : [kind],
      );
      const nearest = names.length > 0 ? closest(text, names) : undefined;
      const hint = nearest && distance(text, nearest) <= 3 ? `: did you mean ${nearest}?` : '';
      const searched = candidates.length < seen.length ? 'the chosen groups' : 'the sources';
      throw new CommandError(`${flag} ${text} matches nothing in ${searched}${hint}`);
    }
  }
}

function listed(flag: string, values: readonly string[]): string[] {
  const patterns = values.flatMap((value) => value.split(/,(?![^{]*\})/)).map((pattern) => pattern.trim());
  if (patterns.includes('')) {
    throw new CommandError(`${flag} is empty: give a name or a glob`);
  }
  return patterns;
}

/** A group is named in full, by its first labels, or by a glob. */
function groupMatcher(pattern: string): (group: string) => boolean {
  return picomatch([pattern, `${pattern}.*`], { nocase: true });
}
