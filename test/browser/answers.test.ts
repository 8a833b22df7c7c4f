import { dump } from 'js-yaml';
import { graphPage, open, pageFrom } from './browser';
import { examplePage } from './examples';
import { printable } from '../../src/report/escape';
import { AWKWARD_NAMES, namespace, resource, shop, usage } from '../report/graph/fixtures';

describe('what happens if I delete this?', () => {
  let aws: string;
  beforeAll(async () => (aws = await examplePage('aws')));

  test('the protected database of the AWS example has one verdict, and says what differs', async () => {
    const { box, text } = await open(aws);
    await box('orders', 'Instance').click();
    expect(await text('.answer')).toBe('The delete is refused, because a Usage protects it.');
    expect(await text('.verdict')).toContain('Without the Usage, its external resource is destroyed.');
    expect(await text('.removal')).toBe(
      'The delivery engine tries to delete it, and succeeds as soon as no Usage protects it.',
    );
    expect(await text('.teardown')).toBe(
      'It stays in the cluster, because its annotations tell the delivery engine to leave it.',
    );
    expect(await text('.protections')).toMatch(
      /^Usage orders\/protect-instance-orders-\w+ Reason: it holds every order The cloud's own deletion protection \(deletionProtection\) is off\.$/,
    );
    expect(await text('.box.selected .mark')).toBe('protected');
  });

  test.each(['aws', 'platform-api'] as const)(
    'every object of the %s example has one sentence, in the colour of its box',
    async (name) => {
      const { page } = await open(name === 'aws' ? aws : await examplePage(name));
      const answers = await page.evaluate(`
      JSON.parse(document.getElementById('graph').textContent).nodes.filter((node) => node.declared).map(({ id }) => {
        history.pushState(null, '', '#' + new URLSearchParams({ object: id }));
        dispatchEvent(new PopStateEvent('popstate'));
        const toneOf = (selector) => getComputedStyle(document.querySelector(selector)).getPropertyValue('--tone');
        return {
          answers: [...document.querySelectorAll('.answer')].map((each) => each.textContent),
          agrees: toneOf('.verdict') === toneOf('.box.selected'),
          panel: document.getElementById('panel').textContent,
        };
      })`);
      expect((answers as object[]).length).toBeGreaterThan(60);
      for (const answer of answers as object[]) {
        expect(answer).toEqual({
          answers: [expect.stringMatching(/^[A-Z\d][^.]+\.$/)],
          agrees: true,
          panel: expect.not.stringMatching(/undefined|\[object|NaN/),
        });
      }
    },
  );

  test('a protection that a teardown takes away is said to be gone', async () => {
    const database = resource('rds/Instance', 'db', { forProvider: { skipFinalSnapshot: true } });
    const { box, text } = await open(await graphPage([database, usage('keep', database)]));
    await box('db').click();
    expect(await text('.teardown')).toBe('A Usage no longer protects it then. Its external resource is destroyed.');
  });

  test("the cloud's own protection is named as the reason", async () => {
    const forProvider = { deletionProtection: true, skipFinalSnapshot: true };
    const { box, text } = await open(await graphPage([resource('rds/Instance', 'db', { forProvider })]));
    await box('db').click();
    expect(await text('.answer')).toBe(
      'The cloud refuses the delete because deletionProtection is on, so the object hangs.',
    );
  });

  test('a Namespace lists what it would destroy', async () => {
    const { box, text, texts } = await open(await graphPage([namespace('orders'), ...shop()]));
    await box('orders').click();
    expect(await text('.answer')).toBe('2 resources are deleted with it, and can be destroyed.');
    expect(await texts('.verdict .label')).toEqual(['Subnet orders/private', 'VPC orders/main']);
  });
});

test('the order is explained, for the whole graph and for each object', async () => {
  const { box, text, texts } = await open(await graphPage(shop()));
  expect(await text('.order')).toContain('An object has to be deleted before the objects that it needs.');
  expect(await texts('.band')).toEqual(['Step 1', 'Step 2', 'Step 3', 'Step 4', 'not in the input']);
  await box('main').click();
  expect(await text('.order')).toBe(
    'Deleted in step 2 of 4 It comes after all that need it. The last of them is Subnet orders/private.',
  );
  await box('private').click();
  expect(await text('.order')).toBe('Deleted in step 1 of 4 Nothing has to be deleted before it.');
});

test('a finding has the file and line that check gives it, wherever it is shown', async () => {
  const manifest = `# A comment.\n${dump(resource('ec2/VPC', 'main', { managementPolicies: ['Create', 'Delete'] }))}`;
  const line = manifest.split('\n').findIndex((text) => text.includes('managementPolicies')) + 1;
  const { box, search, texts } = await open(await pageFrom(['graph', 'net'], { 'net/vpc.yaml': manifest }));
  const places = () => texts('.finding.error .place');
  expect(line).toBeGreaterThan(2);
  expect(await places()).toEqual([`net/vpc.yaml:${line}`]);
  await box('main').click();
  expect([await places(), await texts('#panel > .place')]).toEqual([[`net/vpc.yaml:${line}`], ['net/vpc.yaml:2']]);
  await search('is:error');
  expect(await places()).toEqual([`net/vpc.yaml:${line}`]);
});

test.each(['VPC/main', 'ProviderConfig/prod', 'Bucket/receipts'])(
  'on the page of the users of %s, each object needs what it needs on the whole page',
  async (target) => {
    const [whole, narrowed] = [
      await open(await graphPage(shop())),
      await open(await graphPage(shop(), '--users-of', target)),
    ];
    for (const name of await narrowed.names()) {
      const needs = async ({ search, page, texts }: typeof whole) => {
        await search(name);
        await page.keyboard.press('Enter');
        return texts('section:has(> h3:text-is("Needs")) .label');
      };
      const expected = await needs(whole);
      expect(expected).toContain('Namespace orders');
      expect(await needs(narrowed)).toEqual(expected);
      expect(await narrowed.text('#panel')).toContain('the grey objects are not drawn');
    }
  },
);

test("users' text stays text, in names, reasons and the address", async () => {
  const buckets = AWKWARD_NAMES.map((name) => resource('s3/Bucket', name));
  const usages = buckets.map((bucket, position) => {
    const manifest = usage(`keep-${position}`, bucket);
    return { ...manifest, spec: { ...manifest.spec, reason: `<img src=x> ${bucket.metadata.name}` } };
  });
  const { page, search, texts } = await open(await graphPage([...buckets, ...usages]));
  for (const name of AWKWARD_NAMES) {
    await search('is:managed');
    const position = (await texts('.results .label')).indexOf(`Bucket orders/${printable(name)}`);
    await page.locator('.results a').nth(position).click();
    await page.reload();
    expect(await texts('h2, .reason')).toEqual([`orders/${printable(name)}`, `Reason: <img src=x> ${printable(name)}`]);
  }
  await search('<img src=x>');
  expect(await texts('#trail strong')).toEqual(['Search for <img src=x>']);
  expect([await page.title(), await page.locator('img').count()]).toEqual(['Teardown graph', 0]);
});
