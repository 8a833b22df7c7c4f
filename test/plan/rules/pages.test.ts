import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTexts } from '../../../src/input/reader';
import { Model } from '../../../src/model/model';
import { plan } from '../../../src/plan/plan';
import { PLAN_RULES } from '../../../src/plan/rules';

describe.each(PLAN_RULES.map((rule) => [rule.id, rule.summary]))('docs/rules/%s.md', (id, summary) => {
  const page = readFileSync(join(__dirname, '../../../docs/rules', `${id}.md`), 'utf8');
  const approvals = Array.from(page.matchAll(/`--approve (\S+\/\S+)`/g), ([, object]) => ({
    object,
    source: 'by --approve',
  }));

  function findingsUnder(heading) {
    const section = page.split(/^## /m).find((text) => text.startsWith(heading)) ?? '';
    const revisions = Array.from(
      section.matchAll(/```yaml\n(.*?)```/gs),
      ([, text]) => new Model(readTexts([{ file: 'sample.yaml', text }]).documents),
    );
    expect(revisions).toHaveLength(2);
    return plan(revisions[0], revisions[1], { approvals }).findings.filter(({ severity }) => severity !== 'note');
  }

  test('opens with the summary', () => expect(page.startsWith(`# ${id}\n\n${summary}\n`)).toBe(true));
  test('the wrong change breaks the rule', () => expect(findingsUnder('Wrong').map(({ rule }) => rule)).toContain(id));
  test('the right change does not, and has no error but a destruction to approve', () => {
    const faults = findingsUnder('Right').filter(
      ({ rule, severity }) => rule === id || (severity === 'error' && rule !== 'unapproved-destruction'),
    );
    expect(faults).toEqual([]);
  });
});
