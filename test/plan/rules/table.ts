import { PLAN_RULES } from '../../../src/plan/rules';
import { label, planOf } from '../fixtures';

/** A title, the two revisions, the findings as `severity outcome Kind/name...`, and words that the message or fix must hold. */
export type Row = [title: string, before: any[], after: any[], expected: string[], words?: string];

/** Plans each row and looks at the findings of one rule. The order of the manifests must make no difference. */
export function planTable(id: string, rows: Row[], options = {}) {
  const findingsOf = (before, after) =>
    planOf(before, after, { checkRules: [], ...options }).findings.filter(({ rule }) => rule === id);
  describe(id, () => {
    test('is registered, and has rows that pass and rows that fail', () => {
      expect(PLAN_RULES.filter((rule) => rule.id === id)).toHaveLength(1);
      expect(new Set(rows.map(([, , , expected]) => expected.length > 0)).size).toBe(2);
    });
    for (const [title, before, after, expected, words] of rows) {
      test(title, () => {
        const findings = findingsOf(before, after);
        expect(
          findings.map(({ severity, outcome, objects }) => [severity, outcome, ...objects.map(label)].join(' ')),
        ).toEqual(expected);
        if (words) {
          expect(findings.map(({ message, fix }) => `${message}\n${fix}`).join('\n')).toContain(words);
        }
        expect(findingsOf([...before].reverse(), [...after].reverse())).toEqual(findings);
      });
    }
  });
}
