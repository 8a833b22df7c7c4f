import { withoutOldCredentials } from './composed/credentials';
import { lossesOfSamples, merged, planSamples } from './composed/samples';
import { allowForUnknowns } from '../check/composed-faults';
import { forReader } from '../check/composed-text';
import { RuleViolation, withInputFirst } from '../check/violations';
import { withComposedRevisions } from '../render';
import { destructionBy, destructionsOf } from './approval-targets';
import { Approval, Approvals } from './approvals';
import { Change, CHANGE_ACTIONS, classifyChanges } from './changes/changes';
import { compareTexts, Pair } from './changes/pairing';
import { Comparison } from './comparison';
import { splitFaults } from './new-faults';
import { CHANGE_RULES } from './rules';
import { Origin } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { Unit } from '../model/sources/unit';
import { Unseen } from '../model/sources/unseen';
import { RULES } from '../rules';
import { emptyRevision, emptyRevisionViolations } from './rules/empty-revision';
import { staleApproval, staleApprovalViolations } from './rules/stale-approval';
import { unapprovedDestruction, unapprovedDestructionViolations } from './rules/unapproved-destruction';
import { UnitChanges } from './unit-changes';
import { compareUnseen } from './unseen';
import { Finding } from '../check/finding';
import {
  AcknowledgementSetting,
  acknowledges,
  CheckResult,
  CheckSettings,
  compareFindings,
  describeObjects,
  settle,
} from '../check/settle';
import { environmentsOf } from '../model/sources/environments';
import { UNUSED_ACKNOWLEDGEMENT } from '../rules/meta';
import { fixText, Rule, Violation } from '../rules/rule';

export interface PlanOptions {
  readonly approvals?: readonly Approval[];
  /** Severities and acknowledgements. Neither has any say over destruction. */
  readonly settings?: CheckSettings;
  /** The rules that judge AFTER by itself. Default: those of `check`. */
  readonly checkRules?: readonly Rule[];
  /**
   * The folders that the revisions were read from, so that their subfolders can be matched. Default: one and the same.
   */
  readonly roots?: Pair<string>;
  /** The units of both revisions, built or not. Default: none, so that everything is one unit that prunes. */
  readonly units?: Pair<readonly Unit[]>;
  readonly unseen?: Pair<readonly Unseen[]>;
  /** Which revisions have no objects at all. Default: those whose models have none. */
  readonly isEmpty?: Pair<boolean>;
  /** Findings about the input itself. */
  readonly violations?: readonly RuleViolation[];
  /** Whether changes give the values of free-form fields too. Default: only their paths. */
  readonly showValues?: boolean;
}

export interface Plan extends CheckResult {
  /** Gravest first. */
  readonly changes: readonly Change[];
  /** How many errors and warnings of `check` are left out because BEFORE had them too. */
  readonly preexisting: number;
  /** How many unseen things differ between the revisions. Each has a finding, unless that is switched off. */
  readonly unseenChanges?: number;
  /** The unseen things that do not differ. */
  readonly unseen?: readonly Unseen[];
}

/** Says what going from one revision to the other does to the cluster and to the cloud. */
export function plan(before: Model, after: Model, options: PlanOptions = {}): Plan {
  return planClusters([{ before, after }], options);
}

/** The same for several clusters. Each is compared on its own, and approvals and acknowledgements are for them all. */
export function planClusters(models: readonly Pair<Model>[], options: PlanOptions = {}): Plan {
  return planRendered(
    models.map(({ before, after }) => withComposedRevisions(before, after)),
    options,
  );
}

/** The same for revisions that have their composed objects already. */
export function planRendered(clusters: readonly Pair<Model>[], options: PlanOptions = {}): Plan {
  const { settings = {}, checkRules = RULES, roots } = options;
  const units = new UnitChanges(
    options.units,
    clusters.flatMap(({ after }) => after.withRole('other')),
  );
  const unseenOf = (side: keyof Pair): Unseen[] => [
    ...(options.unseen?.[side] ?? []),
    ...clusters.flatMap((cluster) => cluster[side].unseen),
  ];
  const unseen = compareUnseen({ before: unseenOf('before'), after: unseenOf('after') });
  const hasNone = (side: keyof Pair): boolean => clusters.every((cluster) => !cluster[side].objects.length);
  const environments = clusters
    .flatMap((cluster) => environmentsOf(cluster, roots))
    .map(({ copies, before, after }) => ({ copies, comparison: new Comparison(before, after, units) }));
  const sampled = clusters.flatMap(({ before, after }) =>
    // Samples stand for the composites that are kept elsewhere, and a full snapshot has those themselves.
    before.samples && after.samples && !after.live?.showsAllUsers
      ? [new Comparison(before.samples, after.samples, units)]
      : [],
  );
  const approvals = new Approvals(
    options.approvals ?? [],
    [
      ...environments.flatMap(({ comparison }) => destructionsOf(comparison)),
      ...sampled.flatMap(lossesOfSamples).map(destructionBy),
    ],
    options.units?.before,
  );

  const changes = new Map<Origin, Change>();
  const destructions = new Map<string, Finding>();
  // A Composition that loses a resource of a snapshot's composite is reported for that, and not for a sample too.
  const blamed = new Set<ModelObject>();
  const addDestruction = (violation: Violation): void => {
    // Environments share objects. A shared Composition may lose other entries in each.
    const [{ key, origin, role }] = violation.objects;
    const place = [key, origin.unit?.name, origin.file, origin.line, role === 'composition' && violation.message].join(
      '\n',
    );
    destructions.set(place, destructions.get(place) ?? unsettled(withInputFirst(violation)));
  };
  const violations: RuleViolation[] = [
    ...staleApprovalViolations(approvals, settings).map((violation) => ({ rule: staleApproval, violation })),
    ...emptyRevisionViolations(options.isEmpty ?? { before: hasNone('before'), after: hasNone('after') }).map(
      (violation) => ({ rule: emptyRevision, violation }),
    ),
    ...unseen.violations,
    ...(options.violations ?? []),
  ];
  for (const { comparison, copies } of environments) {
    for (const [{ origin }, change] of classifyChanges(comparison, approvals, options.showValues)) {
      const known = changes.get(origin);
      const counts = !copies || copies.has(origin) || change.cause || change.entries;
      if (counts && (!known || rankOf(change) < rankOf(known))) {
        changes.set(origin, change.entries ? { ...known, ...change } : change);
      }
    }
    for (const violation of unapprovedDestructionViolations(comparison, approvals)) {
      addDestruction(violation);
      if (comparison.after.live) {
        blamed.add(violation.objects[0]);
      }
    }
    for (const rule of CHANGE_RULES) {
      for (const violation of rule.check(comparison)) {
        if (!copies || violation.objects.some(({ origin }) => copies.has(origin))) {
          violations.push(
            ...allowForUnknowns({ rule, violation: withInputFirst(withoutOldCredentials(violation, comparison)) }),
          );
        }
      }
    }
  }
  for (const samples of sampled) {
    const found = planSamples(samples, approvals, [...changes.values()], options.showValues);
    found.changes.forEach((change, origin) => changes.set(origin, merged(changes.get(origin), change)));
    found.destructions.filter(({ objects }) => !blamed.has(objects[0])).forEach(addDestruction);
    violations.push(...found.violations);
  }

  const faults = clusters.map(({ before, after }) => splitFaults(before, after, checkRules));
  const [fresh, old] = [faults.flatMap((each) => each.fresh), faults.flatMap((each) => each.old)];
  const { findings, acknowledged } = settle(
    [...violations, ...fresh],
    withoutIdleAcknowledgements(settings, checkRules, fresh),
  );
  return {
    changes: [...changes.values()]
      .map((change) => ({ change, order: orderOf(change) }))
      .sort((left, right) => compareTexts(left.order, right.order))
      .map(({ change }) => change),
    findings: [...destructions.values(), ...findings].sort(compareFindings),
    acknowledged,
    preexisting: countOf(old, settings),
    unseenChanges: unseen.violations.length,
    unseen: unseen.unchanged,
  };
}

/** A destruction bypasses `settle`, because there one severity or acknowledgement could approve every destruction. */
function unsettled({ objects, outcome, message, fix }: Violation): Finding {
  const { id, severity } = unapprovedDestruction;
  return {
    rule: id,
    severity,
    outcome,
    message: forReader(message, objects),
    fix: forReader(fixText(fix), objects),
    objects: describeObjects({ objects }),
  };
}

/**
 * Leaves out acknowledgements that cover no new fault. They may cover an old one, so only `check` can tell whether they
 * are unused.
 */
function withoutIdleAcknowledgements(
  settings: CheckSettings,
  rules: readonly Rule[],
  faults: readonly RuleViolation[],
): CheckSettings {
  const isUsed = (setting: AcknowledgementSetting): boolean => faults.some((fault) => acknowledges(setting, fault));
  const acknowledgements = settings.acknowledgements?.filter(
    (setting) => rules.every(({ id }) => id !== setting.rule) || isUsed(setting),
  );
  return { ...settings, acknowledgements };
}

/**
 * How many errors and warnings `check` would make of these faults. Without their fields, no line has to be looked up.
 */
function countOf(faults: readonly RuleViolation[], settings: CheckSettings): number {
  const { findings } = settle(
    faults.map(({ rule, violation }) => ({ rule, violation: { ...violation, field: undefined } })),
    settings,
  );
  return findings.filter(({ rule, severity }) => severity !== 'note' && rule !== UNUSED_ACKNOWLEDGEMENT.id).length;
}

function rankOf({ action }: Change): number {
  return CHANGE_ACTIONS.indexOf(action);
}

function orderOf(change: Change): string {
  const { kind, namespace = '', name, apiVersion, file = '', unit = '' } = change.object;
  return [rankOf(change), namespace, kind, name, apiVersion, file, unit].join('\0');
}
