import { createColors } from 'picocolors';
import { counted, markdownText, printable } from './escape';
import { itemsOf, PlanItem } from './plan-groups';
import { freeFormNote, preexistingNote, totalsOf } from './plan-lines';
import { ACTION_WORDS } from './plan-words';
import { ReportSection } from './report';
import { ChangeAction } from '../plan/changes/changes';
import { Plan } from '../plan/plan';

const PAINT = {
  'destroy': 'red',
  'orphan': 'yellow',
  'hand-over': 'cyan',
  'leave': 'yellow',
  'remove': 'magenta',
  'adopt': 'cyan',
  'update': 'yellow',
  'create': 'green',
} as const satisfies Record<ChangeAction, string>;

/** Half of what a comment may hold, so that the findings have room too. */
const MARKDOWN_LENGTH = 28_000;
const MARKDOWN_FIELDS = 12;
const MARKDOWN_LINE = 400;

/** The changes of a plan, which come before its findings. */
export function planSection(plan: Plan): ReportSection {
  return {
    json: () => ({ changes: plan.changes, preexisting: plan.preexisting, unseenChanges: plan.unseenChanges }),
    text: (color) => renderText(plan, color),
    markdown: () => renderMarkdown(plan),
  };
}

function headline({ title, remarks }: PlanItem): string {
  return printable(`${title}${remarks.length ? `: ${remarks.join('; ')}` : ''}`);
}

function renderText({ changes, preexisting, unseenChanges }: Plan, color: boolean): string {
  const colors = createColors(color);
  const lines: string[] = [];
  itemsOf(changes).forEach((change, position, items) => {
    const { sign, meaning } = ACTION_WORDS[change.action];
    const paint = colors[PAINT[change.action]];
    if (change.action !== items[position - 1]?.action) {
      lines.push(...(position ? [''] : []), `${colors.bold(paint(change.action))} ${colors.dim(`(${meaning})`)}`);
    }
    lines.push(`  ${paint(sign)} ${headline(change)}`);
    for (const field of change.fields) {
      lines.push(`      ${printable(field)}`);
    }
  });
  if (lines.length) {
    lines.push('');
  }
  lines.push(colors.bold(totalsOf(changes, unseenChanges)));
  lines.push(...[freeFormNote(changes), preexistingNote(preexisting)].filter(Boolean).map(colors.dim));
  return lines.join('\n');
}

/**
 * A diff block, which sites such as GitHub colour by its first column. The most serious changes come first, so that
 * they are the last to be cut.
 */
function renderMarkdown({ changes, preexisting, unseenChanges }: Plan): string {
  let cut = changes.length;
  const blocks: string[] = [];
  let length = 0;
  for (const change of itemsOf(changes)) {
    const { sign } = ACTION_WORDS[change.action];
    const { fields } = change;
    const block = [
      `${'+-'.includes(sign) ? sign : '!'} ${change.action.padEnd(9)} ${headline(change)}`,
      ...fields.slice(0, MARKDOWN_FIELDS).map((field) => `              ${printable(field)}`),
      ...(fields.length > MARKDOWN_FIELDS
        ? [`              and ${counted(fields.length - MARKDOWN_FIELDS, 'more field')}`]
        : []),
    ]
      .map((line) => (line.length > MARKDOWN_LINE ? `${line.slice(0, MARKDOWN_LINE)}...` : line))
      .join('\n');
    if ((length += block.length + 1) > MARKDOWN_LENGTH) {
      break;
    }
    blocks.push(block);
    cut -= change.changes.length;
  }
  // No line of the block starts with a backtick, so nothing in it can close the fence.
  return [
    `**${markdownText(totalsOf(changes, unseenChanges))}**`,
    blocks.length && ['```diff', ...blocks, '```'].join('\n'),
    cut && `${counted(cut, 'more change')} did not fit. The text and JSON formats list them all.`,
    freeFormNote(changes),
    preexistingNote(preexisting),
  ]
    .filter(Boolean)
    .join('\n\n');
}
