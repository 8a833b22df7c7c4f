import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ruleIndex } from '../../scripts/rule-index';
import { runChecks } from '../../src/check/run-checks';
import { readTexts } from '../../src/input/reader';
import { Model } from '../../src/model/model';
import { PLAN_RULES } from '../../src/plan/rules';
import { RULES } from '../../src/rules';
import { META_RULES } from '../../src/rules/meta';

const pageOf = (id) => readFileSync(join(__dirname, '../../docs/rules', `${id}.md`), 'utf8');

function findingsUnder(page, heading) {
  const [, text] = new RegExp(`\\n## ${heading}\\n[^]*?\`\`\`yaml\\n([^]*?)\`\`\``).exec(page)!;
  return runChecks(new Model(readTexts([{ file: 'page.yaml', text }]).documents)).findings;
}

test.each([...RULES, ...META_RULES])('the page of $id opens with its id and summary', ({ id, summary }) => {
  expect(pageOf(id).replace(/\s+/g, ' ').startsWith(`# ${id} ${summary}`)).toBe(true);
});

test.each([...RULES])('the wrong example of $id fails it, and the right one passes', ({ id }) => {
  const page = pageOf(id);
  expect(
    findingsUnder(page, 'Wrong')
      .filter(({ severity }) => severity !== 'note')
      .map(({ rule }) => rule),
  ).toContain(id);
  expect(
    findingsUnder(page, 'Right').filter(
      ({ rule, severity }) => severity === 'error' || (rule === id && severity !== 'note'),
    ),
  ).toEqual([]);
});

test('every rule has a table of tests', () => {
  const tested = readdirSync(__dirname, { recursive: true, encoding: 'utf8' }).map((file) =>
    basename(file, '.test.ts'),
  );
  expect(RULES.map(({ id }) => id).filter((id) => !tested.includes(id))).toEqual([]);
});

test('every page belongs to a rule, and the index is fresh', () => {
  const pages = readdirSync(join(__dirname, '../../docs/rules'))
    .map((file) => basename(file, '.md'))
    .filter((name) => name !== 'README');
  expect(pages.sort()).toEqual([...RULES, ...META_RULES, ...PLAN_RULES].map(({ id }) => id).sort());
  expect(pageOf('README')).toBe(ruleIndex());
});
