import { counted } from './escape';
import { Report, countOf } from './report';
import { FindingObject } from '../check/finding';
import { SEVERITIES } from '../rules/rule';

/** `Checked 12 objects in 3 files: 1 error, 2 warnings, 1 acknowledged.` */
export function summaryOf(report: Report): string {
  const counts = SEVERITIES.filter((severity) => countOf(report, severity)).map((severity) =>
    counted(countOf(report, severity), severity),
  );
  const parts = [
    ...(counts.length ? counts : ['no findings']),
    ...(report.acknowledged.length ? [`${report.acknowledged.length} acknowledged`] : []),
    ...(report.notJudged.length
      ? [`${counted(new Set(report.notJudged.map(({ file }) => file)).size, 'file')} not judged`]
      : []),
  ];
  return `Checked ${counted(report.objects, 'object')} in ${counted(report.files, 'file')}: ${parts.join(', ')}.`;
}

/** `Bucket orders/receipts`. */
export function nameOf({ kind, name, namespace }: FindingObject): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** `dist/orders.k8s.yaml:12`, or nothing for what has no file. */
export function placeOf(where: { readonly file?: string; readonly line?: number } | undefined): string {
  return where?.file ? [where.file, where.line].filter(Boolean).join(':') : '';
}
