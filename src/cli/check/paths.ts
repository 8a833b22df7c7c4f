import { InputOptions } from './options';
import { runChecks } from '../../check/run-checks';
import { loadCatalog } from '../../input/crds';
import { readPaths, requireObjects } from '../../input/reader';
import { Model } from '../../model/model';
import { Report } from '../../report/report';
import { CHECK_RULES } from '../known-rules';
import { allowForPatches } from './patched-findings';
import { loadConfiguration } from '../configuration/configuration';
import { Terminal } from '../terminal';

/** Reads the configuration, the manifests and their CRDs, and runs the rules. */
export async function checkPaths(
  paths: readonly string[],
  options: InputOptions,
  { stdin }: Pick<Terminal, 'stdin'>,
): Promise<{ model: Model; report: Report }> {
  const configuration = loadConfiguration(options.config);
  const input = requireObjects(await readPaths(paths, { stdin, ignores: configuration.ignores }), paths);
  const { documents, notJudged, files } = input;
  const catalog = await loadCatalog(options.crds, documents, { stdin });
  const model = new Model(documents, { catalog, assumedGuards: configuration.assumedGuards });
  const result = allowForPatches(runChecks(model, configuration.settingsFor(CHECK_RULES)), input.patchTargets);
  return {
    model,
    report: {
      command: 'check',
      ...result,
      notJudged,
      files,
      objects: documents.length,
      rules: CHECK_RULES,
      configurationFile: configuration.file,
    },
  };
}
