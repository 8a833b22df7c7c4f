import { createColors } from 'picocolors';
import { printable } from './escape';
import { NotJudged, groupNotJudged } from './not-judged';
import { Report } from './report';
import { baselineLinesOf, nameOf, placeOf, summaryOf, unitToShow, unseenSummaryOf } from './summary';
import { Finding } from '../check/finding';
import { groupBy } from '../model/collections/multimap';
import { Unseen } from '../model/sources/unseen';

type Colors = ReturnType<typeof createColors>;

export const PAINT = { error: 'red', warning: 'yellow', note: 'cyan' } as const;
const MAX_OBJECTS = 5;

/** The report for a person, in the manner of a compiler. */
export function renderText(report: Report, color: boolean): string {
  const colors = createColors(color);
  const example = report.findings.find(({ severity }) => severity === 'error') ?? report.findings[0];
  const hint = example ? `\n${colors.dim(`For more about a rule: cdk8s-crossplane explain ${example.rule}`)}` : '';
  const blocks = [
    report.section?.text(color).trimEnd(),
    ...groupNotJudged(report.notJudged).map((group) => notJudgedBlock(group, colors)),
    ...unseenGroupsOf(report).map((group) => unseenBlock(group, colors)),
    ...report.findings.map((finding) => findingBlock(finding, colors)),
    baselineLinesOf(report).map(printable).join('\n'),
    [colors.bold(summaryOf(report)), printable(unseenSummaryOf(report))].filter(Boolean).join('\n') + hint,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function findingBlock({ rule, severity, outcome, message, fix, objects }: Finding, colors: Colors): string {
  const label = colors[PAINT[severity]](`${severity}[${rule}]`);
  const places = objects.slice(0, MAX_OBJECTS).map((object, index) => {
    const unit = unitToShow(object) ? `, in ${object.unit}` : '';
    const arrow = colors.blue(index ? '   ' : '-->');
    return `  ${arrow} ${printable(placeOf(object))}  ${colors.dim(printable(nameOf(object) + unit))}`;
  });
  return [
    colors.bold(`${label}: ${printable(message)}`),
    ...places,
    ...(objects.length > MAX_OBJECTS ? [colors.dim(`      and ${objects.length - MAX_OBJECTS} more`)] : []),
    `  ${colors.blue('outcome:')} ${outcome}`,
    `  ${colors.blue('fix:')} ${fix.split('\n').map(printable).join('\n       ')}`,
  ].join('\n');
}

function notJudgedBlock(group: readonly NotJudged[], colors: Colors): string {
  return [
    colors.bold(`${colors.cyan('not judged')}: ${printable(group[0].message)}`),
    ...group.map((part) => `  ${colors.blue('-->')} ${printable(placeOf(part))}`),
    `  ${colors.blue('fix:')} ${printable(group[0].fix)}`,
  ].join('\n');
}

/** `check` lists what it could not see, by cause. What has a severity is among its findings already. */
function unseenGroupsOf({ command, unseen = [] }: Report): Unseen[][] {
  const listable = command === 'check' ? unseen.filter(({ severity }) => !severity) : [];
  return [...groupBy(listable, ({ reason, remedy }) => `${reason}\n${remedy}`).values()];
}

function unseenBlock(group: readonly Unseen[], colors: Colors): string {
  const lineOf = (unseen: Unseen): string => printable([placeOf(unseen), unseen.what].filter(Boolean).join('  '));
  return [
    colors.bold(`${colors.cyan('not seen')}: ${printable(group[0].reason)}`),
    ...group.map((unseen) => `  ${colors.blue('-->')} ${lineOf(unseen)}`),
    `  ${colors.blue('fix:')} ${printable(group[0].remedy)}`,
  ].join('\n');
}
