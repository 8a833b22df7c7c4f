import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../cli/run-cli';
import { scratchFolder } from '../../scratch';
import { Choice, forgetRecord, synth, useWarnings } from '../../synth/output/helpers';

useWarnings();
const FILES: [Choice, string][] = [
  ['none', 'orders.k8s.yaml'],
  ['helm', 'orders.k8s.yaml'],
  ['flux', 'resources/resources.k8s.yaml'],
  ['kubectl', '05-resources.k8s.yaml'],
];

describe.each(FILES)('under %s', (choice, path) => {
  function output() {
    const outdir = synth(scratchFolder(), choice, { orders: ['logs', 'receipts'], billing: [] });
    const file = join(outdir, path);
    const verdictOn = async (text: string) => {
      writeFileSync(file, text);
      const { status, stdout, stderr } = await runCli(['check', outdir, '--format', 'json']);
      if (status === 2) {
        return stderr.includes(`${file}: this file`) && stderr.includes('it was cut short') ? 'refused' : stderr;
      }
      return (
        JSON.parse(stdout)
          .notJudged.map(({ reason }) => reason)
          .join() || 'whole'
      );
    };
    return { outdir, whole: readFileSync(file, 'utf8'), verdictOn };
  }

  test('check notices a cut wherever it falls', async () => {
    const { whole, verdictOn } = output();
    for (let length = 0; length < whole.length - 1; length += 37) {
      const text = whole.slice(0, length);
      expect([length, await verdictOn(text)]).toEqual([length, text.endsWith('\n') ? 'cut' : 'refused']);
    }
    expect(await verdictOn(whole.slice(0, whole.lastIndexOf('---\n')))).toBe('cut');
  });

  test('a file that was saved differently, or edited, is not taken for cut', async () => {
    const { whole, verdictOn } = output();
    const edits = [whole, whole.trimEnd(), `\uFEFF${whole.replaceAll('\n', '\r\n')}`, `${whole}# Reviewed.\n`];
    for (const text of [...edits, whole.replace('name: logs\n', 'name: l\n')]) {
      expect(await verdictOn(text)).toBe('whole');
    }
  });

  test('without a record, a cut within a line is noticed', async () => {
    const { outdir, whole, verdictOn } = output();
    forgetRecord(outdir);
    expect(await verdictOn(whole)).toBe('whole');
    expect(await verdictOn(whole.slice(0, -3))).toBe(whole.startsWith('# Layer') ? 'refused' : 'cut');
  });
});

test('plan refuses a cut file too', async () => {
  const [before, after] = [0, 1].map(() => synth(scratchFolder(), 'kubectl', { orders: ['logs'] }));
  const file = join(after, '05-resources.k8s.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').slice(0, -3));
  expect(await runCli(['plan', before, after])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cut short'),
  });
});
