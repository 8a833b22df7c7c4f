import { describeMove } from './moved-between-units';
import { apart, commits, externalNameSetting } from './wording';
import { DeleteEffect } from '../../catalog/lore/cloud-lore';
import { isReplica, settingsThat } from '../../model/deletion/delete-settings';
import { hasPlaceholder } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';
import { wrappedBy } from '../../model/views/wrapped';
import { linesOf, RuleInfo, Violation } from '../../rules/rule';
import { listed, orphanSetting, shellWord } from '../../rules/wording';
import { Approvals } from '../approvals';
import { Comparison } from '../comparison';
import { Account, ofLostEntries, ofRemovedComposite } from '../composed/account';
import { Loss } from '../composed/losses';
import { Verdicts } from '../composed/verdicts';

export const unapprovedDestruction: RuleInfo = {
  id: 'unapproved-destruction',
  severity: 'error',
  summary: 'A change that destroys an external resource fails until you approve the destruction of that object.',
};

const MOST_ENTRIES = 5;
/** With fewer destructions than this, naming each is little work and is safer. */
const FEWEST_FOR_UNIT = 3;

const CONTENTS: ReadonlyMap<string, string> = new Map([
  ['Namespace', ' and everything in it'],
  ['PersistentVolumeClaim', ' and the data on its volume'],
  ['CustomResourceDefinition', ' and every object of its kind'],
]);

export function unapprovedDestructionViolations(comparison: Comparison, approvals: Approvals): Violation[] {
  const verdicts = new Verdicts(comparison, approvals);
  const written = [...comparison.destroyed].filter((object) => !object.composed && !verdicts.on(object));
  const causes = comparison.losses.filter((loss) => !verdicts.onLoss(loss)).map(({ cause }) => cause.object);
  return [...new Set([...written, ...causes])].map((object) => {
    const losses = verdicts.unapprovedUnder(object);
    const { objects, message, fix } = accountOf(comparison, object, losses);
    const name = approvals.nameFor(object);
    // A composite that goes is approved as a whole. For one that stays, the narrowest approval is the safest.
    const entries = comparison.destroyed.has(object) ? [] : [...new Set(losses.map(({ cause }) => cause.entry))].sort();
    const names =
      entries.length && entries.length <= MOST_ENTRIES && !entries.some(hasPlaceholder)
        ? entries.map((entry) => `${name}#${entry}`)
        : [name];
    const flags = names.map((each) => `--approve ${shellWord(each)}`).join(' ');
    return {
      objects,
      outcome: 'destroyed',
      message,
      fix: [...linesOf(fix), `to destroy it, pass ${flags}`, ...wholeUnitHint(object, approvals)],
    };
  });
}

function wholeUnitHint({ origin: { unit } }: ModelObject, approvals: Approvals): string[] {
  const count = unit ? approvals.countIn(unit.name) : 0;
  return count >= FEWEST_FOR_UNIT
    ? [`to approve all ${count} destructions of its unit, pass --approve-unit ${shellWord(`${unit?.name}=${count}`)}`]
    : [];
}

function accountOf(comparison: Comparison, object: ModelObject, losses: readonly Loss[]): Account {
  if (!comparison.destroyed.has(object)) {
    return ofLostEntries(comparison, object, losses);
  }
  if (!comparison.deletions.goes(object)) {
    return ofReplacement(comparison.latest(object));
  }
  const resource = comparison.before.managed(object);
  return resource ? ofDeletion(comparison, resource) : ofRemovedComposite(comparison, object, losses);
}

function ofDeletion(comparison: Comparison, resource: Managed): Account {
  const { deletions, successors } = comparison;
  const { object } = resource;
  const root = deletions.rootOf(object);
  const loss = lossOf(resource);
  const orphan = `set ${orphanSetting(resource)} on ${object}`;
  if (root !== object) {
    return {
      objects: [comparison.latest(object), root],
      message: `removing ${root} deletes ${object}, which destroys ${loss}`,
      fix: `to keep it, keep ${root}`,
    };
  }

  if (!resource.deletion.destroys && !comparison.managed(comparison.latest(object))?.deletion.destroys) {
    return {
      objects: [object],
      message: `removing ${object} destroys ${loss}: its manifest would keep that, but its copy in the cluster does not`,
      fix: 'to keep it, let the commit that orphans it sync first, and take the snapshot again',
    };
  }

  const move = describeMove(comparison, object);
  if (move) {
    return { objects: [comparison.latest(object)], message: `${move.cause}, which destroys ${loss}`, fix: move.fix };
  }
  const { unit } = object.origin;
  if (unit?.owner && comparison.units.fateOf(unit) === 'torn-down') {
    return {
      objects: [object, ModelObject.apart(unit.owner)],
      message: `removing ${unit.name} deletes ${object}, which destroys ${loss}`,
      fix: commits('to keep it', orphan, `remove ${unit.name}`),
    };
  }

  const heir = successors.holdersOf(resource)[0]?.object;
  const successor = heir ?? successors.renameOf(object);
  if (!successor) {
    return {
      objects: [object],
      message: `removing ${object} destroys ${loss}`,
      fix: commits('to keep it', orphan, 'remove the object'),
    };
  }
  const other = apart(successor, object);
  return {
    objects: [object, successor],
    message: heir
      ? `removing ${object} destroys ${loss}, which ${other} points at too: the old object is deleted under its own policy, whatever the other says`
      : `${object} looks renamed to ${other}, but to the cluster that is a new object: the old one is deleted, which destroys ${loss}`,
    fix: commits(
      'to hand it over',
      orphan,
      `replace it with ${other}${wrappedBy(resource) ? '' : `, with ${externalNameSetting(resource)}`}`,
    ),
  };
}

function ofReplacement(object: ModelObject): Account {
  return {
    objects: [object],
    message: `${object} has the sync options Force=true and Replace=true: Argo CD deletes it to apply an edit, which destroys its external resource`,
    fix: 'to keep it, take the options off the object in the cluster by hand, and then out of the manifest',
  };
}

function lossOf(resource: Managed): string {
  const wrapped = wrappedBy(resource);
  const doubt = resource.fate === 'unknown' ? ', unless its policies, which cannot be read here, say otherwise' : '';
  if (!wrapped) {
    const name = resource.externalName ? ` ${JSON.stringify(resource.externalName)}` : '';
    return `its external resource${name}${furtherLossesOf(resource.object)}${doubt}`;
  }
  return `the ${wrapped.kind} ${wrapped.name} that it wraps${CONTENTS.get(wrapped.kind) ?? ''}${doubt}`;
}

/** What the parameters add to the loss. Defaults are left out, since they are what deleting such a resource means. */
function furtherLossesOf(object: ModelObject): string {
  const written = (effect: DeleteEffect): string[] =>
    settingsThat(effect, object).flatMap(({ field, path }) => (path ? field : []));
  const [wiping, skipping] = [written('wipes'), isReplica(object) ? ['it is a replica'] : written('skipsBackup')];
  const contents = wiping.length ? ` and what belongs to it (${listed(wiping)})` : '';
  return `${contents}${skipping.length ? `, with no final backup (${listed(skipping)})` : ''}`;
}
