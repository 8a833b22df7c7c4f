import { changeSections, notJudgedSection } from './changes';
import { orderExplained } from './order';
import { caveatsSection, cyclesSection, findingsSection, heading, section } from './parts';
import { counted } from '../../../escape';
import type { PagePlan } from '../../html/page-graph';
import { Context, link, within } from '../context';
import { Child, html, keyed, withAttributes } from '../dom';
import { folding, Group, GROUP_KINDS, GROUP_TITLES } from '../groups';
import type { Subject } from '../subject';

/** The panel while nothing is selected: all of the graph, or one group. */
export function overview(subject: Subject, context: Context): Child[] {
  const { findings, cycles, plan } = context.index.graph;
  const { scope } = subject;
  const ids = scope && new Set(scope.members.map(({ id }) => id));
  const isInScope = (id: string): boolean => ids?.has(id) ?? true;
  return [
    ...(scope ? scopeHeading(scope) : plan ? planHeading(plan) : graphHeading()),
    !scope && !plan && orderExplained(),
    caveatsSection(context),
    ...(plan ? changeSections(plan, context, ids) : []),
    !scope && plan && notJudgedSection(plan),
    findingsSection(
      findings.filter(({ objects }) => !scope || objects.some(({ id }) => isInScope(id))),
      context,
    ),
    cyclesSection(
      cycles.filter(({ nodes }) => nodes.some(isInScope)),
      context,
    ),
    ...GROUP_KINDS.map((kind) =>
      section(
        GROUP_TITLES[kind],
        subject.groups.filter((group) => group.kind === kind),
        (group) => foldableRow(group, subject.folded.has(group), context),
        8,
      ),
    ),
    !scope && plan && orderExplained(),
  ];
}

function graphHeading(): Child[] {
  return [
    heading('What happens if I delete this?'),
    html('p', '', 'Select an object to find out. Its colour shows what deleting that one object would do.'),
  ];
}

function planHeading({ totals, fails, notes }: PagePlan): Child[] {
  return [
    heading(fails ? 'This plan fails.' : 'This plan passes.'),
    html('p', `card answer ${fails ? 'red' : 'plain'}`, totals),
    ...notes.map((note) => html('p', 'quiet', note)),
  ];
}

function scopeHeading({ noun, name, members }: Group): Child[] {
  const size = `It has ${counted(members.length, 'object')}. What they need from elsewhere is drawn too, in a lighter shade.`;
  return [html('p', 'quiet', noun), heading(name), html('p', '', size)];
}

/** A link that shows only this group. */
export function groupRow({ key, kind, noun, name, members }: Group, context: Context, withNoun = false): HTMLElement {
  const label = html('span', 'label', (withNoun || kind === 'composite') && html('span', 'quiet', `${noun} `), name);
  const size = html('span', 'remark', counted(members.length, 'object'));
  return keyed(`row ${key}`, link(context, within(key), 'row group', label, size));
}

function foldableRow(group: Group, isFolded: boolean, context: Context): HTMLElement {
  const verb = isFolded ? 'Open' : 'Fold';
  const toggle = link(context, folding(context.view, group.key, !isFolded), 'toggle', verb);
  withAttributes(toggle, { 'aria-label': `${verb} ${group.noun} ${group.name}` });
  return html('div', 'foldable', groupRow(group, context), keyed(`toggle ${group.key}`, toggle));
}
