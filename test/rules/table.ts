import { runChecks } from '../../src/check/run-checks';
import { RULES } from '../../src/rules';
import { modelOf } from '../fixtures';

/** A title, the manifests, the findings as `severity outcome Kind/name...`, and words that the message or fix must hold. */
export type Row = [title: string, manifests: any[], expected: string[], words?: string];

/** Runs one rule on each row, with the manifests in both orders. */
export function ruleTable(id: string, rows: Row[]) {
  const rules = RULES.filter((rule) => rule.id === id);
  describe(id, () => {
    test('is registered, and has rows that pass and rows that fail', () => {
      expect(rules).toHaveLength(1);
      expect(new Set(rows.map(([, , expected]) => expected.length > 0)).size).toBe(2);
    });
    for (const [title, manifests, expected, words] of rows) {
      test(title, () => {
        const { findings } = runChecks(modelOf(manifests), {}, rules);
        expect(
          findings.map(({ severity, outcome, objects }) =>
            [severity, outcome, ...objects.map(({ kind, name }) => `${kind}/${name}`)].join(' '),
          ),
        ).toEqual(expected);
        if (words) {
          expect(findings.map(({ message, fix }) => `${message}\n${fix}`).join('\n')).toContain(words);
        }
        const reversed = runChecks(modelOf([...manifests].reverse()), {}, rules).findings;
        expect(reversed.map(({ severity, message }) => [severity, message])).toEqual(
          findings.map(({ severity, message }) => [severity, message]),
        );
      });
    }
  });
}
