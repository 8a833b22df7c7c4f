import { join } from 'node:path';
import { APPS } from './bindings';
import { attempt, filesIn, Result, ROOT, scratchFolder } from '../scratch';

/** Runs a language's copy of apps/app.ts. */
export type RunApp = (args: string[]) => Result;

const typescript: RunApp = (args) =>
  attempt(join(ROOT, 'node_modules/.bin/tsx'), [join(APPS, 'app.ts'), ...args], ROOT);

function synth(app: RunApp, engine: string, variant: 'sound' | 'faulty') {
  const outdir = scratchFolder();
  const result = app([engine, variant, outdir]);
  return { ...result, files: filesIn(outdir) };
}

/** What has to hold in every language. */
export function behavesLikeTypeScript(app: RunApp): void {
  test.each(['argo-cd', 'flux', 'kapp', 'helm', 'kubectl'])(
    'writes the same files as TypeScript for %s, checking its many charts once',
    (engine) => {
      const [expected, actual] = [synth(typescript, engine, 'sound'), synth(app, engine, 'sound')];

      expect(expected).toMatchObject({ status: 0 });
      expect({ status: actual.status, stderr: actual.status ? actual.stderr : '' }).toEqual({ status: 0, stderr: '' });
      expect(actual.files).toEqual(expected.files);
      // Once on the app, and once on the samples of its Composition.
      expect(actual.stdout).toBe('tax for 30 days\nthe rule ran 2 times\n');
      const yaml = Object.values(actual.files).join('\n');
      expect(yaml).toContain(`cdk8s-crossplane/delivery: ${engine}`);
      expect(yaml).toContain('kind: ValidatingAdmissionPolicy');
      expect(yaml).toContain('kind: CompositeResourceDefinition');
      expect(yaml).toContain('range $shelves_item := $spec.shelves');
      expect(yaml).toMatch(/vpcIdRef:\n +name: shared\n/);
      expect(yaml).toMatch(/passwordSecretRef:\n +key: password\n +name: db-login\n/);
    },
  );

  test('leaves no earlier output behind when the Delivery changes', () => {
    const outdir = scratchFolder();
    for (const engine of ['flux', 'kapp', 'helm']) {
      expect(app([engine, 'sound', outdir])).toMatchObject({ status: 0 });
    }

    expect(filesIn(outdir)).toEqual(synth(typescript, 'helm', 'sound').files);
  });

  test('fails synth with a readable error, from a built-in rule and from its own', () => {
    const { status, stdout, stderr, files } = synth(app, 'argo-cd', 'faulty');

    expect(stdout).toContain('two-owners orders/');
    expect(stdout).toContain('bucket-owner orders/scratch\n');
    expect(status).not.toBe(0);
    expect(stderr).toContain('two-owners');
    expect(stderr).toContain('bucket scratch in account prod has no owner');
    expect(stderr).toContain('add the tag owner');
    expect(files).toEqual({});
  });
}
