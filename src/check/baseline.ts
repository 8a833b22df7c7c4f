import { Finding } from './finding';
import { FindingIdentity, identify } from './finding-identity';
import { pushTo } from '../model/collections/multimap';
import { compareTexts } from '../model/collections/pair';
import { environmentIn } from '../model/sources/folders';
import { DEFAULT_CLUSTER, Unit } from '../model/sources/unit';
import { NOTHING_JUDGED, RULE_FAILED } from '../rules/meta';
import { SEVERITIES, SeverityName } from '../rules/rule';

/** The first field of a baseline file. It names Crossplane's kinds, and must not be taken for a manifest. */
export const BASELINE_FORMAT = 'cdk8s-crossplane baseline';

/** One finding that a repository had when its baseline was written. This is a stored format. */
export interface BaselineEntry extends FindingIdentity {
  readonly severity: SeverityName;
  /** The cluster or environment of the unit, which stays when the unit is renamed. Missing for the default one. */
  readonly environment?: string;
}

/** The findings of a run, split by a baseline. */
export interface BaselineSplit {
  readonly fresh: readonly Finding[];
  readonly known: readonly Finding[];
  /** The entries that match no finding. */
  readonly unmatched: readonly BaselineEntry[];
}

type Fit = (entry: BaselineEntry, found: BaselineEntry) => boolean;

const isSameUnit: Fit = (entry, found) => entry.unit === found.unit;
const isSameEnvironment: Fit = (entry, found) => entry.environment === found.environment;
const hasSameObjects: Fit = (entry, found) => String(entry.objects) === String(found.objects);
const isSameFault: Fit = (entry, found) => entry.message === found.message && hasSameObjects(entry, found);
/** A fault of several objects that some have left is worded anew. One that has gained an object is new. */
const hasShrunk: Fit = (entry, found) => {
  const before = new Set(entry.objects);
  return found.objects.length < before.size && found.objects.every((name) => before.has(name));
};

/** Closest first, so that a new finding cannot take the entry of an old one. */
const MATCHES: readonly (readonly Fit[])[] = [
  [isSameUnit, isSameFault],
  [isSameEnvironment, isSameFault],
  [isSameUnit, hasShrunk],
  [isSameEnvironment, hasShrunk],
];

/** Another release may word the same fault differently. */
const REWORDED_MATCHES: readonly (readonly Fit[])[] = [
  [isSameUnit, hasSameObjects],
  [isSameEnvironment, hasSameObjects],
];

/** The entries for these findings, in an order that does not depend on their places. */
export function baselineOf(findings: readonly Finding[], units: readonly Unit[]): BaselineEntry[] {
  return [...entriesByFinding(findings, units).values()]
    .map((entry) => ({ entry, order: JSON.stringify(entry) }))
    .sort((left, right) => compareTexts(left.order, right.order))
    .map(({ entry }) => entry);
}

/** Each entry stands for one finding at most, and never for one that has become graver. */
export function splitByBaseline(
  findings: readonly Finding[],
  entries: readonly BaselineEntry[],
  units: readonly Unit[],
  mayBeReworded = false,
): BaselineSplit {
  const byObject = new Map<string, BaselineEntry[]>();
  for (const entry of entries) {
    keysOf(entry).forEach((key) => pushTo(byObject, key, entry));
  }
  const unmatched = new Set(entries);
  const known = new Set<Finding>();
  const open = entriesByFinding(findings, units);
  for (const fits of mayBeReworded ? [...MATCHES, ...REWORDED_MATCHES] : MATCHES) {
    for (const [finding, found] of open) {
      const isMatch = (entry: BaselineEntry): boolean =>
        unmatched.has(entry) &&
        SEVERITIES.indexOf(entry.severity) <= SEVERITIES.indexOf(found.severity) &&
        fits.every((fit) => fit(entry, found));
      // A match names every object of the finding, and a shared config may be named by thousands of entries.
      const [fewest] = keysOf(found)
        .map((key) => byObject.get(key) ?? [])
        .sort((left, right) => left.length - right.length);
      const match = fewest.find(isMatch);
      if (match) {
        unmatched.delete(match);
        open.delete(finding);
        known.add(finding);
      }
    }
  }
  return {
    fresh: findings.filter((finding) => !known.has(finding)),
    known: findings.filter((finding) => known.has(finding)),
    unmatched: [...unmatched],
  };
}

function keysOf({ rule, objects }: BaselineEntry): string[] {
  return objects.length ? objects.map((name) => `${rule} ${name}`) : [rule];
}

/** A note fails nothing. A run that did not look would pass every new fault, so it is never known either. */
function canBeKnown({ rule, severity }: Finding): boolean {
  return severity !== 'note' && rule !== RULE_FAILED.id && rule !== NOTHING_JUDGED.id;
}

function entriesByFinding(findings: readonly Finding[], units: readonly Unit[]): Map<Finding, BaselineEntry> {
  const environments = new Map<string | undefined, string | undefined>(
    units.map(({ name, cluster }) => [name, cluster === DEFAULT_CLUSTER ? environmentIn(name) : cluster]),
  );
  return new Map(
    findings.filter(canBeKnown).map((finding) => {
      const { rule, ...identity } = identify(finding);
      const environment = environments.get(identity.unit);
      return [finding, { rule, severity: finding.severity, ...(environment && { environment }), ...identity }];
    }),
  );
}
