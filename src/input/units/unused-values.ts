import { basename, dirname, join } from 'node:path';
import type { Discovery } from './discover';
import { UnitSource } from './unit-source';
import { fingerprintOf, Unseen } from '../../model/sources/unseen';
import { CHART_FILE } from '../recipes/helm';
import { isWithin, pathFrom } from '../trees/tree';

/** The values in these folders are for tests and for reading. */
const NOT_DELIVERED = /(^|\/)(\.\w+|ci|tests|testdata|examples?|samples?|docs?|templates)\//;

/**
 * The values files that seem to be meant for a chart which nothing in the repository installs. Such a chart is rendered
 * with its defaults, so an edit to one of them could remove an object without a trace in the plan.
 */
export function unusedValues({ repository, units }: Discovery, charts: readonly UnitSource[]): Unseen[] {
  if (!charts.length) {
    return [];
  }
  const used = new Set(units.filter(({ unit }) => unit.owner).flatMap(({ recipe }) => recipe.files));
  const isDefaults = (file: string): boolean =>
    basename(file) === 'values.yaml' && repository.isFile(join(dirname(file), CHART_FILE));
  const candidates = [...repository.search(repository.start, (folder) => !repository.ignores(folder))]
    .filter(({ path, entry }) => entry.type === 'file' && /\.ya?ml$/.test(path) && !repository.ignores(path))
    .map(({ path }) => path)
    .filter((file) => !used.has(file) && !isDefaults(file) && basename(file) !== CHART_FILE)
    .filter(
      (file) => !NOT_DELIVERED.test(pathFrom(repository.start, file)) && !/^kind:/m.test(repository.textOf(file)),
    );
  const readers = charts.map((chart) => ({
    chart,
    keys: new Set(chart.texts.flatMap((text) => Array.from(text.matchAll(/\.Values\.(\w+)/g), ([, key]) => key))),
  }));
  return candidates.flatMap((file): Unseen[] => {
    const values = repository.documentsIn(file).map(({ fields }) => fields);
    const given = values.flatMap((fields) => Object.keys(fields));
    const isNamed = /values/i.test(pathFrom(repository.start, file));
    const fitting = readers.filter(({ chart, keys }) => {
      const known = given.filter((key) => keys.has(key)).length;
      return known > 0 && (isNamed || known === given.length || isWithin(chart.folder as string, file));
    });
    const reader = fitting.find(({ chart }) => isWithin(chart.folder as string, file)) ?? fitting[0];
    if (!reader) {
      return [];
    }
    return [
      {
        what: `the values file ${repository.nameOf(file)}`,
        reason: `nothing in this repository says how it is used, so the chart ${reader.chart.unit.name} was rendered without it`,
        remedy: 'run helm template with it and give the output to this command, or ignore it in the configuration',
        // A template can lose an object that only these values switch on.
        fingerprint: fingerprintOf(values, reader.chart.fingerprint),
        file: repository.show(file),
      },
    ];
  });
}
