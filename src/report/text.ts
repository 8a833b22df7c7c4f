import { createColors } from 'picocolors';
import { printable } from './escape';
import { NotJudged, groupNotJudged } from './not-judged';
import { Report } from './report';
import { nameOf, placeOf, summaryOf } from './summary';
import { Finding } from '../check/finding';

type Colors = ReturnType<typeof createColors>;

const PAINT = { error: 'red', warning: 'yellow', note: 'cyan' } as const;
const MAX_OBJECTS = 5;

/** The report for a person, in the manner of a compiler. */
export function renderText(report: Report, color: boolean): string {
  const colors = createColors(color);
  const example = report.findings.find(({ severity }) => severity === 'error') ?? report.findings[0];
  const hint = example ? `\n${colors.dim(`For more about a rule: cdk8s-crossplane explain ${example.rule}`)}` : '';
  const blocks = [
    report.section?.text(color).trimEnd(),
    ...groupNotJudged(report.notJudged).map((group) => notJudgedBlock(group, colors)),
    ...report.findings.map((finding) => findingBlock(finding, colors)),
    colors.bold(summaryOf(report)) + hint,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function findingBlock({ rule, severity, outcome, message, fix, objects }: Finding, colors: Colors): string {
  const label = colors[PAINT[severity]](`${severity}[${rule}]`);
  const places = objects.slice(0, MAX_OBJECTS).map((object, index) => {
    return `  ${colors.blue(index ? '   ' : '-->')} ${printable(placeOf(object))}  ${colors.dim(printable(nameOf(object)))}`;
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
    colors.bold(`${colors.cyan('not judged')}: ${group[0].message}`),
    ...group.map((part) => `  ${colors.blue('-->')} ${printable(placeOf(part))}`),
    `  ${colors.blue('fix:')} ${printable(group[0].fix)}`,
  ].join('\n');
}
