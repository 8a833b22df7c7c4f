import { folderWith, NO_PROGRAMS, runCli } from './run-cli';

// Each pair is one and the same JavaScript number.
const PAIRS = [
  ['9007199254740992', '9007199254740993'],
  ['-9223372036854775807', '-9223372036854775806'],
];
const PLACES: [string, (integer: string) => string][] = [
  ['a field', (integer) => `{ seed: ${integer} }`],
  ['a list', (integer) => `{ seeds: [1, ${integer}] }`],
  ['a merged mapping', (integer) => `{ <<: { seed: ${integer} } }`],
];

const widget = (spec) => `apiVersion: example.org/v1\nkind: Widget\nmetadata: { name: a }\nspec: ${spec}\n`;
const cli = (args, files) => runCli(args, { cwd: folderWith(files), path: NO_PROGRAMS });

describe.each(PLACES)('an integer above 2^53 in %s', (_, specWith) => {
  const planOf = (was, is, ...flags) =>
    cli(['plan', 'was', 'is', ...flags], {
      'was/a.yaml': widget(specWith(was)),
      'is/a.yaml': `${widget(specWith(is))}# edited`,
    });

  test.each(PAIRS)('plan shows the change from %s to %s', async (was, is) => {
    expect((await planOf(was, is, '--show-values')).stdout).toMatch(new RegExp(`~ spec.seeds?: .*${was}.* -> .*${is}`));
    const [{ fields }] = JSON.parse((await planOf(was, is, '--format', 'json')).stdout).changes;
    expect(fields).toEqual([
      { path: expect.stringMatching(/^spec.seed/), change: 'changed', hidden: true, freeForm: true },
    ]);
  });

  test('another spelling of it is no change', async () => {
    expect((await planOf('9007199254740993', '0x20_0000_0000_0001')).stdout).toContain('No changes.');
  });

  test.each(['yaml', 'json'])('render prints every digit in %s', async (format) => {
    for (const integer of PAIRS.flat()) {
      const { stdout } = await cli(['render', '.', '--format', format], { 'a.yaml': widget(specWith(integer)) });
      expect(stdout).toMatch(new RegExp(` ${integer}\n`));
    }
  });
});

test('a Secret stays hidden when its value is such an integer', async () => {
  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: { name: a }\nstringData: { pin: 9007199254740993 }\n';
  const { stdout } = await cli(['render', '.'], { 'a.yaml': secret });
  expect(stdout).toContain('pin: (hidden)');
});
