import { counted } from './escape';
import { Report, countOf } from './report';
import { FindingObject } from '../check/finding';
import { SEVERITIES } from '../rules/rule';
import { listed } from '../rules/wording';

/** `Checked 12 objects in 3 files: 1 error, 2 warnings, 1 acknowledged.` */
export function summaryOf(report: Report): string {
  const counts = SEVERITIES.filter((severity) => countOf(report, severity)).map((severity) =>
    counted(countOf(report, severity), severity),
  );
  const known = report.baseline?.findings.length;
  const parts = [
    ...(counts.length ? counts : [known ? 'no new findings' : 'no findings']),
    ...(known ? [`${known} in the baseline`] : []),
    ...(report.acknowledged.length ? [`${report.acknowledged.length} acknowledged`] : []),
    ...(report.notJudged.length
      ? [`${counted(new Set(report.notJudged.map(({ file }) => file)).size, 'file')} not judged`]
      : []),
  ];
  return `Checked ${counted(report.objects, 'object')} in ${counted(report.files, 'file')}: ${parts.join(', ')}.`;
}

/** The one line about all that could not be seen, or nothing if everything was. */
export function unseenSummaryOf({ command, unseen = [] }: Report): string {
  const label = command === 'plan' ? 'Not seen, and unchanged' : 'Not seen';
  return unseen.length ? `${label}: ${listed(unseen.map(({ what }) => what))}.` : '';
}

/**
 * The lines about the baseline. A finding in it that can destroy something does not fail the run, but is still printed.
 */
export function baselineLinesOf({ baseline }: Report): string[] {
  const { findings = [], fixed = 0, file } = baseline ?? {};
  const destructive = findings
    .filter(({ outcome }) => outcome === 'destroyed')
    .map(({ rule, message, objects }) => {
      const source = [rule, placeOf(objects[0])].filter(Boolean).join(' at ');
      return `In the baseline, and can still destroy a resource: ${message} (${source})`;
    });
  const stale =
    `Fixed since ${file} was written: ${counted(fixed, 'finding')}. Run check with --update-baseline, ` +
    'so that none can return unnoticed.';
  return [...destructive, ...(fixed ? [stale] : [])];
}

/** `Bucket orders/receipts`. */
export function nameOf({ kind, name, namespace }: FindingObject): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** `dist/orders.k8s.yaml:12`, or nothing for what has no file. */
export function placeOf(where: { readonly file?: string; readonly line?: number } | undefined): string {
  return where?.file ? [where.file, where.line].filter(Boolean).join(':') : '';
}

/** The unit of an object, unless its file says as much already. */
export function unitToShow({ unit, file = '' }: FindingObject): string | undefined {
  const isImplied = !unit || unit === '.' || `/${file.replaceAll('\\', '/')}/`.includes(`/${unit}/`);
  return isImplied ? undefined : unit;
}
