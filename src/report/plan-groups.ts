import { counted } from './escape';
import { fieldLine, remarksOn, titleOf } from './plan-lines';
import { nameOf, unitToShow } from './summary';
import { groupBy } from '../model/collections/multimap';
import { Change } from '../plan/changes/changes';
import { listed } from '../rules/wording';

/** What a plan prints for one object, for one entry of all the composites that change alike, or for all bookkeeping. */
export interface PlanItem {
  readonly action: Change['action'];
  readonly title: string;
  readonly remarks: readonly string[];
  readonly fields: readonly string[];
  /** The changes that it stands for. */
  readonly changes: readonly Change[];
}

/**
 * The changes in their order, with those of one entry in one item, so that a plan of 200 composites is as short as that
 * of one.
 */
export function itemsOf(changes: readonly Change[]): PlanItem[] {
  const titles = groupBy(changes, ({ object, composed }) => (composed ? undefined : titleOf(object)));
  return Array.from(groupBy(changes, (change) => keyOf(change) ?? change).values(), (alike) => {
    const [change] = alike;
    const { action, object, composed, fields = [] } = change;
    if (change.bookkeeping) {
      const title = `${counted(alike.length, 'object')} in which only the bookkeeping annotations of cdk8s-crossplane change`;
      return { action, title, remarks: [], fields: [], changes: alike };
    }
    if (composed) {
      return {
        action,
        title: titleOfEntry(alike),
        remarks: remarksOnEntry(alike),
        fields: fieldsOfEntry(alike),
        changes: alike,
      };
    }
    // One object in two environments has one title, and only the file tells them apart.
    const title = titleOf(object);
    const isShared = (titles.get(title)?.length ?? 0) > 1;
    const place = unitToShow(object) ?? (isShared ? object.file : undefined);
    return {
      action,
      title,
      remarks: [...(place ? [`in ${place}`] : []), ...remarksOn(change)],
      fields: fields.map(fieldLine),
      changes: alike,
    };
  });
}

function keyOf({ action, object, composed, fields = [], approved, reason, bookkeeping }: Change): string | undefined {
  if (bookkeeping) {
    return 'bookkeeping';
  }
  const { entry, pattern = entry, composition } = composed ?? {};
  return (
    composed &&
    [
      action,
      composition?.name,
      composition?.file,
      pattern,
      object.apiVersion,
      object.kind,
      approved,
      reason,
      ...fields.map(({ change, path }) => `${change} ${path}`),
    ].join('\n')
  );
}

/** `Bucket "photos" (s3.aws.m.upbound.io) of 200 composites (Studio a/east, Studio b/east and 198 more)`. */
function titleOfEntry(alike: readonly Change[]): string {
  const [{ object, composed }] = alike;
  const isOneEntry = alike.every((change) => change.composed?.entry === composed?.entry);
  const name = JSON.stringify(isOneEntry ? composed?.entry : composed?.pattern);
  const composites = [
    ...new Set(alike.flatMap((change) => (change.composed?.composite ? [nameOf(change.composed.composite)] : []))),
  ];
  const count = composites.length && alike.length > composites.length ? `${alike.length} times ` : '';
  const title = `${count}${titleOf({ ...object, namespace: undefined, name })}`;
  if (!composites.length) {
    return `${title} of samples of Composition ${composed?.composition?.name}`;
  }
  const owners = composites.length > 1 ? `${composites.length} composites (${listed(composites, 2)})` : composites[0];
  return `${title} of ${owners}`;
}

function remarksOnEntry(alike: readonly Change[]): string[] {
  const [change] = alike;
  const isShared = (remark: string): boolean => alike.every((other) => remarksOn(other).includes(remark));
  const { cause, composed } = change;
  const goesWithComposite = cause && composed?.composite && nameOf(cause) === nameOf(composed.composite);
  return remarksOn(goesWithComposite ? { ...change, cause: undefined } : change).filter(isShared);
}

function fieldsOfEntry(alike: readonly Change[]): string[] {
  return (alike[0].fields ?? []).map((field, position) => {
    const lines = new Set(alike.map(({ fields = [] }) => fieldLine(fields[position])));
    const others = lines.size > 1 ? ` (and ${counted(lines.size - 1, 'other value')})` : '';
    return `${fieldLine(field)}${others}`;
  });
}
