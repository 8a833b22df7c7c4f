import { counted, markdownCode, markdownText } from './escape';
import { NotJudged, groupNotJudged } from './not-judged';
import { Report } from './report';
import { baselineLinesOf, nameOf, placeOf, summaryOf, unitToShow, unseenSummaryOf } from './summary';
import { AcknowledgedFinding, Finding, FindingObject } from '../check/finding';
import { SEVERITIES } from '../rules/rule';

const MAX_LISTED = 10;
/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000;

/** The report as a pull-request comment. The gravest findings come first, so that they are the last to be cut. */
export function renderMarkdown(report: Report, title = ''): string {
  const head = [
    `${markerOf(report, title)}\n## cdk8s-crossplane ${report.command}${title && `: ${markdownText(title)}`}`,
    `**${summaryOf(report)}**`,
    markdownText(unseenSummaryOf(report)),
    report.section?.markdown().trimEnd(),
  ]
    .filter(Boolean)
    .join('\n\n');
  const blocks = [
    ...SEVERITIES.flatMap((severity) => report.findings.filter((finding) => finding.severity === severity)).map(
      findingBlock,
    ),
    ...baselineLinesOf(report).map(markdownText),
    ...groupNotJudged(report.notJudged).map(notJudgedBlock),
    ...report.acknowledged.map(acknowledgedBlock),
  ];
  let length = head.length;
  const shown = blocks.filter((block, index) => (length += block.length + 2) <= MAX_LENGTH || index === 0);
  const cut = blocks.length - shown.length;
  const rest = cut ? [`${counted(cut, 'more item')} did not fit. The other formats list everything.`] : [];
  return `${[head, ...shown, ...rest].join('\n\n')}\n`;
}

/**
 * The first line, by which CI finds the comment to update. Comments that are already posted have it, so it never
 * changes.
 */
function markerOf({ command }: Report, title: string): string {
  return `<!-- ${['cdk8s-crossplane', command, title].filter(Boolean).map(encodeURIComponent).join(' ')} -->`;
}

function findingBlock({ rule, severity, outcome, message, fix, objects }: Finding): string {
  return [
    `### ${severity}: ${markdownCode(rule)} (${outcome})`,
    `**Problem:** ${markdownText(message)}`,
    list(objects.map(objectItem)),
    `**Fix:** ${fix.split('\n').map(markdownText).join('<br>')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function notJudgedBlock(group: readonly NotJudged[]): string {
  return [
    `### Not judged: ${markdownText(group[0].message)}`,
    list(group.map((part) => markdownCode(placeOf(part)))),
    `**Fix:** ${markdownText(group[0].fix)}`,
  ].join('\n\n');
}

function acknowledgedBlock({ rule, objects, reason }: AcknowledgedFinding): string {
  const subject = objects.length ? ` for ${objectItem(objects[0])}` : '';
  return `Acknowledged: ${markdownCode(rule)}${subject}: ${markdownText(reason)}`;
}

function objectItem(object: FindingObject): string {
  const unit = unitToShow(object);
  return (
    markdownCode(nameOf(object)) +
    (object.file ? ` at ${markdownCode(placeOf(object))}` : '') +
    (unit ? `, in ${markdownCode(unit)}` : '')
  );
}

function list(items: readonly string[]): string {
  const rest = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...rest].map((item) => `- ${item}`).join('\n');
}
