import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, App, AppProps, Chart } from 'cdk8s';
import { Delivery } from '../../../src';
import { ENGINE_METHODS, EngineMethod } from '../../delivery/helpers';
import { bucket } from '../../resources/helpers';
import { filesIn, scratchFolder } from '../../scratch';

export const RECORD = '.cdk8s-crossplane-files.txt';
export type Choice = EngineMethod | 'none';
export const CHOICES: Choice[] = ['none', ...ENGINE_METHODS];

/** The names of the buckets in each chart. */
export type Charts = Record<string, string[]>;

export function synth(outdir: string, choice: Choice, charts: Charts, props: AppProps = {}) {
  const app = new App({ outdir, ...props });
  if (choice !== 'none') {
    Delivery[choice](app);
  }
  for (const [id, buckets] of Object.entries(charts)) {
    const chart = new Chart(app, id, { namespace: id });
    new ApiObject(chart, 'notes', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `${id}-notes` } });
    buckets.forEach((name) => bucket(chart, name, { forProvider: { region: 'eu-west-1' } }));
  }
  app.synth();
  return outdir;
}

/** The files of a synth into an empty folder. */
export const freshOutput = (choice: Choice, charts: Charts, props: AppProps = {}) =>
  filesIn(synth(scratchFolder(), choice, charts, props));

/** The first release wrote the same files, and no record. */
export const forgetRecord = (outdir: string) => rmSync(join(outdir, RECORD), { force: true });

export function useWarnings(): () => string[] {
  beforeEach(() => jest.spyOn(console, 'warn').mockImplementation());
  return () =>
    jest
      .mocked(console.warn)
      .mock.calls.map(([text]) => text)
      .filter((text) => text.includes('did not remove'));
}
