import { Finding } from '../check/finding';
import { listed } from '../rules/wording';

/** A finding as synth prints it. */
export function formatFinding({ severity, rule, message, fix, objects }: Finding): string {
  const paths = objects.map(({ constructPath }) => constructPath);
  return [`${severity} ${rule}: ${message}`, ...(paths.length ? [`at:  ${listed(paths, 5)}`] : []), `fix: ${fix}`].join(
    '\n      ',
  );
}
