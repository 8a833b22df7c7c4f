import { open, pageFrom } from './browser';
import { estate, resource, shop, yamlOf } from '../report/graph/fixtures';

const planPage = (before: object[], after: object[], ...args: string[]) =>
  pageFrom(['plan', 'before.yaml', 'after.yaml', ...args], {
    'before.yaml': yamlOf(before),
    'after.yaml': yamlOf(after),
  });

const tagged = (team: string) => resource('sqs/Queue', 'jobs', { forProvider: { tags: { team } } });
const [login, prod, main, subnet, receipts] = shop();
const UNTOUCHED = resource('sns/Topic', 'news');
const BEFORE = [login, prod, main, subnet, receipts, tagged('a'), UNTOUCHED];
const AFTER = [login, prod, main, tagged('b'), resource('kms/Key', 'fresh'), UNTOUCHED];

test.each(['light', 'dark'] as const)('each kind of change has its own word and colour, in %s', async (colorScheme) => {
  const { page, texts } = await open(await planPage(BEFORE, AFTER), { colorScheme });
  const changed = '.box:not(.outside)';
  const [names, marks] = [await texts(`${changed} .name`), await texts(`${changed} .mark`)];
  expect(Object.fromEntries(names.map((name, position) => [name, marks[position]]))).toEqual({
    private: '- destroy',
    receipts: '< orphan',
    jobs: '~ update',
    fresh: '+ create',
  });
  const colours = await page.evaluate(
    `[...document.querySelectorAll('.box')].map((box) => getComputedStyle(box).backgroundColor)`,
  );
  expect(new Set(colours as string[]).size).toBe(5);
});

test('it opens on the changes with their neighbours, and can show the rest', async () => {
  const { names, text, texts, click } = await open(await planPage(BEFORE, AFTER));
  expect(await texts('h2, .answer')).toEqual([
    'This plan fails.',
    'Plan: 1 to destroy (0 approved), 1 to orphan, 1 to update, 1 to create.',
  ]);
  expect(await text('.change.red')).toBe('Subnet orders/private (ec2.aws.m.upbound.io) NOT APPROVED');
  expect(await names('.outside')).toEqual(['main', 'prod']);
  await click('Show unchanged');
  expect(await names()).toEqual(expect.arrayContaining(['news', 'login', 'private']));
});

test('a selected object shows its change, its findings and what it needs', async () => {
  const { box, text, texts, page } = await open(await planPage(BEFORE, AFTER));
  await box('jobs').click();
  expect(await texts('.field')).toEqual(['~ spec.forProvider.tags.team: "a" -> "b"']);
  await page.goBack();
  await box('private').click();
  expect(await texts('.answer')).toEqual(['To destroy: the external resource is deleted.']);
  expect(await text('.finding')).toMatch(
    /^error unapproved-destruction before.yaml:7 .*--approve Subnet\/orders\/private/,
  );
  expect(await text('#panel')).toMatch(/Needs3 .*VPC orders\/main/);
});

test('an approved plan passes, under its title', async () => {
  const address = await planPage(BEFORE, AFTER, '--approve', 'Subnet/orders/private', '--title', '<b>prod</b>');
  const { texts, page } = await open(address);
  expect([await page.title(), ...(await texts('h1, h2'))]).toEqual(['<b>prod</b>', '<b>prod</b>', 'This plan passes.']);
});

test('it says "No changes." only if nothing unseen changed', async () => {
  const same = await open(await planPage(BEFORE, BEFORE));
  expect([await same.text('.answer'), (await same.names()).length]).toEqual(['No changes.', 8]);
  const revision = (side: string) => ({
    [`${side}/all.yaml`]: yamlOf(BEFORE),
    [`${side}/more.yaml`]: `apiVersion: v1\nkind: Secret\n{{- if .Values.${side} }}\nmetadata: {}\n{{- end }}\n`,
  });
  const unseen = await open(await pageFrom(['plan', 'old', 'new'], { ...revision('old'), ...revision('new') }));
  expect(await unseen.text('.answer')).toBe('Plan: 1 change that cannot be seen.');
});

test('a folded group has the colour of its gravest change', async () => {
  const before = estate(3, 60);
  const retagged = before.map((each: any) =>
    each.kind === 'Subnet' ? { ...each, metadata: { ...each.metadata, labels: { tier: 'a' } } } : each,
  );
  const after = retagged.filter(({ metadata }) => metadata.name !== 'team-1-data-1');
  const { names, texts } = await open(await planPage(before, after));
  expect([await names('.group.red'), await names('.group.amber')]).toEqual([['team-1'], ['team-0', 'team-2']]);
  expect(await texts('.group .mark')).toEqual(['60 to update', '1 to destroy', '60 to update']);
});

test('it says where and why a part of the input was not judged', async () => {
  const files = {
    'old.yaml': yamlOf(BEFORE),
    'new/all.yaml': yamlOf(BEFORE),
    'new/typo.yaml': 'apiVersion: v1\nKind: Secret\nmetadata: {name: a}\n',
  };
  const { text } = await open(await pageFrom(['plan', 'old.yaml', 'new'], files));
  expect(await text('.not-judged')).toMatch(/^new\/typo.yaml:1 this object has no kind.* Fix: write Kind as kind$/);
});
