import { Report, countOf } from './report';

export function renderJson(report: Report): string {
  const { findings, acknowledged, notJudged, objects, files } = report;
  const summary = {
    objects,
    files,
    errors: countOf(report, 'error'),
    warnings: countOf(report, 'warning'),
    notes: countOf(report, 'note'),
  };
  return `${JSON.stringify({ findings, ...report.section?.json(), acknowledged, notJudged, summary }, undefined, 2)}\n`;
}
