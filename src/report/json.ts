import { Report, countOf } from './report';

export function renderJson(report: Report): string {
  const { findings, acknowledged, baseline, notJudged, objects, files } = report;
  const summary = {
    objects,
    files,
    errors: countOf(report, 'error'),
    warnings: countOf(report, 'warning'),
    notes: countOf(report, 'note'),
  };
  const unseen = (report.unseen ?? []).map(({ what, reason, remedy, unit, file, line }) => {
    return { what, reason, remedy, unit, file, line };
  });
  const fields = { findings, ...report.section?.json(), acknowledged, baseline, notJudged, unseen, summary };
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}
