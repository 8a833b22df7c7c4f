import { CHECK_RULES, planRules } from '../../../src/cli/known-rules';
import { runCli } from '../run-cli';

test('every rule is listed, and has a page', async () => {
  const { stdout: list } = await runCli(['explain']);
  for (const { id, severity } of [...CHECK_RULES, ...planRules()]) {
    expect(list).toMatch(new RegExp(`^  ${id} +${severity} `, 'm'));
    expect(await runCli(['explain', id])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(new RegExp(`^# \`?${id}`)),
    });
  }
});

test.each([
  ['unknown-feild', 'did you mean unknown-field?'],
  ['unserved', 'did you mean unserved-version?'],
  ['../check', 'lists the rules'],
])('%s is no rule', async (id, advice) => {
  expect(await runCli(['explain', id])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) });
});
