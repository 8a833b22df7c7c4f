import { describeMove } from './moved-between-units';
import { apart, commits, externalNameSetting } from './wording';
import { Managed } from '../../model/managed';
import { ModelObject } from '../../model/model-object';
import { wrappedBy } from '../../model/wrapped';
import { RuleInfo, Violation } from '../../rules/rule';
import { listed, orphanSetting } from '../../rules/wording';
import { Approvals } from '../approvals';
import { Comparison, Recomposition } from '../comparison';

export const unapprovedDestruction: RuleInfo = {
  id: 'unapproved-destruction',
  severity: 'error',
  summary: 'A change that destroys an external resource fails until that one object is approved.',
};

const CONTENTS: ReadonlyMap<string, string> = new Map([
  ['Namespace', ' and everything in it'],
  ['PersistentVolumeClaim', ' and the data on its volume'],
  ['CustomResourceDefinition', ' and every object of its kind'],
]);

type Account = Pick<Violation, 'objects' | 'message' | 'fix'>;

export function unapprovedDestructionViolations(comparison: Comparison, approvals: Approvals): Violation[] {
  const recompositions = new Map(comparison.recompositions.map((entry) => [entry.subject.before, entry]));
  return [...comparison.destroyed]
    .filter((object) => !approvals.of(object))
    .map((object) => {
      const recomposition = recompositions.get(object);
      const { objects, message, fix } = comparison.deletions.goes(object)
        ? ofDeletion(comparison, object)
        : recomposition
          ? ofEntries(recomposition)
          : ofReplacement(comparison.latest(object));
      return {
        objects,
        outcome: 'destroyed',
        message,
        fix: `${fix}\nto destroy it, pass --approve ${shellWord(approvals.nameFor(object))}`,
      };
    });
}

function ofDeletion(comparison: Comparison, object: ModelObject): Account {
  const { deletions, successors } = comparison;
  const resource = comparison.before.managed(object);
  const root = deletions.rootOf(object);
  const loss = resource ? lossOf(resource) : 'the resources that it composes';
  const orphan = resource
    ? `set ${orphanSetting(resource)} on ${object}`
    : 'make the resources in its Composition orphan';
  if (root !== object) {
    return {
      objects: [comparison.latest(object), root],
      message: `removing ${root} deletes ${object}, which destroys ${loss}`,
      fix: `to keep it, keep ${root}`,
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

  const heir = resource && successors.holdersOf(resource)[0]?.object;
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
      `replace it with ${other}${resource && !wrappedBy(resource) ? `, with ${externalNameSetting(resource)}` : ''}`,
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
    return `its external resource${resource.externalName ? ` ${JSON.stringify(resource.externalName)}` : ''}${doubt}`;
  }
  return `the ${wrapped.kind} ${wrapped.name} that it wraps${CONTENTS.get(wrapped.kind) ?? ''}${doubt}`;
}

function ofEntries({ subject, lost, gained, composites }: Recomposition): Account {
  const names = listed(lost.filter(({ fate }) => fate === 'destroyed').map(({ name }) => JSON.stringify(name)));
  const renamed = gained.length
    ? `; ${listed(gained.map(({ name }) => JSON.stringify(name)))} starts out new and empty`
    : '';
  const cause =
    subject.before.role === 'composition'
      ? `${subject.after} no longer composes ${names}`
      : `${subject.after} moves to a Composition without ${names}`;
  return {
    objects: [subject.after, ...composites.filter((composite) => composite !== subject.before)],
    message: `${cause}, so that resource of ${listed(composites)} is destroyed${renamed}`,
    fix: commits(
      'the name and kind of an entry are its identity, so keep them; or, to keep only the external resource',
      'make the entry orphan',
      'drop the entry',
    ),
  };
}

function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
