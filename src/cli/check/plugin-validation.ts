import { checkPaths } from './paths';
import type { CheckPluginProps } from './plugin';
import { Finding } from '../../check/finding';
import { CommandError } from '../../input/command-error';
import { printable } from '../../report/escape';
import { countOf, fails } from '../../report/report';
import { placeOf } from '../../report/summary';
import { renderText } from '../../report/text';
import { SYNTH_RULES } from '../../rules/at-synth';

/** What we use of the cdk8s command line's context. */
export interface ValidationContext {
  readonly manifests: readonly string[];
  readonly logger: { log(message: string): void };
  readonly report: {
    addViolation(violation: object): void;
    submit(status: 'success' | 'failure', metadata?: Record<string, string>): void;
  };
}

const PROPERTIES = ['crds', 'strict', 'config'];

export async function validateManifests(
  { manifests, logger, report: result }: ValidationContext,
  props: CheckPluginProps,
): Promise<void> {
  try {
    const unknown = Object.keys(props).find((name) => !PROPERTIES.includes(name));
    if (unknown) {
      throw new CommandError(
        `the plugin has no property ${JSON.stringify(unknown)}; choose from ${PROPERTIES.join(', ')}`,
      );
    }
    if (!manifests.length) {
      return result.submit('success');
    }
    const strict = Boolean(props.strict);
    const options = { crds: [props.crds ?? []].flat().map(String), config: props.config };
    const { report } = await checkPaths(manifests, options, { stdin: () => process.stdin }, SYNTH_RULES);

    // cdk8s has no severities, so only what fails the run becomes a violation. The rest is logged.
    const failing = ({ severity }: Finding): boolean => severity === 'error' || (strict && severity === 'warning');
    for (const finding of report.findings.filter(failing)) {
      result.addViolation(violationOf(finding));
    }
    const others = report.findings.filter((finding) => !failing(finding));
    if (others.length || report.notJudged.length) {
      logger.log(renderText({ ...report, findings: others }, false));
    }
    result.submit(fails(report, strict) ? 'failure' : 'success', {
      Errors: `${countOf(report, 'error')}`,
      Warnings: `${countOf(report, 'warning')}`,
    });
  } catch (error) {
    if (!(error instanceof CommandError)) {
      throw error;
    }
    logger.log(`error: ${error.message}`);
    result.submit('failure');
  }
}

function violationOf({ rule, message, fix, objects }: Finding): object {
  return {
    ruleName: rule,
    recommendation: printable(message),
    fix: printable(fix),
    // Given a bare name, cdk8s would show the construct of any object with that name, whatever its kind.
    violatingResources: objects.map((object) => ({
      resourceName: printable(`${object.kind}/${object.name}`),
      manifestPath: object.file,
      locations: [placeOf(object)],
    })),
  };
}
