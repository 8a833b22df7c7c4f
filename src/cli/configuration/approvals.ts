import { posix } from 'node:path';
import { Setting } from './setting';
import { CommandError } from '../../input/command-error';
import { Approval, isObjectName } from '../../plan/approvals';

/** An item of `approvals`. */
export function readApproval(entry: Setting): Approval {
  const [object, destroys, unit] = [entry.at('object'), entry.at('destroys'), unitIn(entry)];
  const given = { reason: entry.at('reason').text(), source: `at ${entry.file}:${entry.line}` };
  if (object.value === undefined) {
    return unit && destroys.value !== undefined
      ? { ...given, unit, destroys: destroys.value as number }
      : entry.fail(`${object.name} is required; to approve a whole unit instead, give both unit and destroys`);
  }
  if (destroys.value !== undefined) {
    destroys.fail(`${destroys.name} is for a whole unit; remove it, or remove object`);
  }
  if (/^[^#]*@/.test(object.text())) {
    object.fail(`${JSON.stringify(object.value)} does not name an object; write what follows the @ under unit`);
  }
  return { ...given, object: object.text(), unit };
}

/** The unit that an approval or an acknowledgement is tied to. */
export function unitIn(entry: Setting): string | undefined {
  return entry.at('unit').value === undefined ? undefined : unitName(entry.at('unit').text());
}

/** `--approve KIND/NAME[@UNIT][#ENTRY]`. */
export function approvalByFlag(text: string): Approval {
  const [, name, unit, entry = ''] = /^([^@#]*)(?:@([^#]+))?(#.*)?$/.exec(text) ?? [];
  const object = `${name}${entry}`;
  if (!isObjectName(object) || /[*?,]/.test(object)) {
    throw new CommandError(
      `--approve ${JSON.stringify(text)} does not name one object; write KIND/NAME or KIND/NAMESPACE/NAME, ` +
        'once for each',
    );
  }
  return { object, unit: unit && unitName(unit), source: 'by --approve' };
}

/** `--approve-unit UNIT=COUNT`. */
export function unitApprovalByFlag(text: string): Approval {
  const [, unit, count] = /^(.+)=([1-9]\d*)$/.exec(text) ?? [];
  if (!unit) {
    throw new CommandError(
      `--approve-unit ${JSON.stringify(text)} needs the unit and how many destructions it has, as in overlays/dev=15`,
    );
  }
  return { unit: unitName(unit), destroys: Number(count), source: 'by --approve-unit' };
}

/** A folder as a shell completes it, or as Windows writes it, names the same unit. */
function unitName(text: string): string {
  return posix.normalize(text.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}
