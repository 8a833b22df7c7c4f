import { InputOptions } from './options';
import { allowForPatches } from './patched-findings';
import { checkClusters } from '../../check/run-checks';
import { nothingJudgedViolations, unseenViolations } from '../../check/unseen';
import { Report } from '../../report/report';
import { RULES } from '../../rules';
import { Rule } from '../../rules/rule';
import { Clusters, readClusters, Reader } from '../clusters';
import { CHECK_RULES } from '../known-rules';

/** Reads what some paths deliver, and runs the rules on each cluster. */
export async function checkPaths(
  paths: readonly string[],
  options: InputOptions,
  terminal: Reader,
  builtIn: readonly Rule[] = RULES,
): Promise<Clusters & { report: Report }> {
  const read = await readClusters(paths, options, terminal);
  const { configuration, customRules, delivered, clusters, unseen } = read;
  const rules = [...CHECK_RULES, ...customRules];
  const result = checkClusters(
    clusters.map(({ model }) => model),
    configuration.settingsFor(rules, delivered.units),
    [...unseenViolations(unseen), ...nothingJudgedViolations(delivered.isNothingJudged, unseen)],
    [...builtIn, ...customRules],
  );
  return {
    ...read,
    report: {
      command: 'check',
      ...allowForPatches(result, delivered.patchTargets),
      notJudged: delivered.notJudged,
      unseen,
      files: new Set(delivered.documents.map(({ origin }) => origin.file)).size,
      objects: delivered.documents.length,
      rules,
      configurationFile: configuration.file,
    },
  };
}
