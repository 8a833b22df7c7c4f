import { Finding } from '../check/finding';
import { printable } from '../report/escape';
import { listed } from '../rules/wording';

/** A finding as synth prints it. */
export function formatFinding({ severity, rule, message, fix, objects }: Finding): string {
  const paths = objects.map(({ constructPath }) => constructPath);
  const places = paths.length ? [`at:  ${listed(paths, 5)}`] : [];
  const [firstStep, ...steps] = fix.split('\n');
  return indented([
    `${severity} ${rule}: ${message}`,
    ...places,
    `fix: ${firstStep}`,
    ...steps.map((step) => `     ${step}`),
  ]);
}

/** The lines of one report, with nothing in them that a terminal or a CI log would obey. */
export function indented(lines: readonly string[]): string {
  return lines.map(printable).join('\n      ');
}
