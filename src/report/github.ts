import { printable } from './escape';
import { Report } from './report';
import { repositoryPath } from './repository-path';
import { baselineLinesOf, placeOf, summaryOf, unseenSummaryOf } from './summary';

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice' } as const;

/** Workflow commands, which GitHub Actions shows beside the lines of a pull request. */
export function renderGithub(report: Report): string {
  const lines = [
    ...report.findings.map(({ severity, rule, outcome, message, fix, objects }) => {
      return annotation(COMMANDS[severity], `${rule} (${outcome})`, objects[0], message, fix);
    }),
    ...report.notJudged.map((part) => annotation('notice', 'not judged', part, part.message, part.fix)),
    ...baselineLinesOf(report).map(printable),
    summaryOf(report),
    printable(unseenSummaryOf(report)),
  ].filter(Boolean);
  return `${lines.join('\n')}\n`;
}

function annotation(
  command: string,
  title: string,
  where: { file?: string; line?: number } | undefined,
  message: string,
  fix: string,
): string {
  const file = repositoryPath(where?.file);
  const properties = Object.entries({ file, line: file && where?.line, title })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
  // The log shows the message alone, so it repeats the place.
  const text = [message, ...`Fix: ${fix}`.split('\n'), placeOf(where)].filter(Boolean).map(printable).join('\n');
  return `::${command} ${properties.join(',')}::${text.replace(/[%\n]/g, encodeURIComponent)}`;
}
