import { createHash } from 'node:crypto';
import { AWKWARD_NAMES, chain, estate, graphOf, resource, shop } from './fixtures';
import { openPage } from './page/fake-browser';
import { printable } from '../../../src/report/escape';
import { renderHtml } from '../../../src/report/graph/html';

function open(manifests: readonly object[]) {
  const byId = openPage(renderHtml(graphOf(manifests, { checked: true })));
  const boxes = (...classes: string[]) => byId('content').all('box', ...classes);
  return {
    byId,
    boxNames: (...classes: string[]) =>
      boxes(...classes)
        .map((box) => box.all('name')[0].textContent)
        .sort(),
    clickBox: (name: string) =>
      boxes()
        .find((box) => box.all('name')[0].textContent === name)!
        .fire('click'),
    rows: () =>
      byId('panel')
        .all('row')
        .map((row) => row.all('label')[0].textContent),
    search(query: string) {
      byId('search').value = query;
      byId('search').fire('input');
    },
  };
}

test('the page names no other file, and its policy allows exactly its own script and style', () => {
  const page = renderHtml(graphOf(shop()));
  const hashOf = (pattern: RegExp) => createHash('sha256').update(pattern.exec(page)![1]).digest('base64');
  expect(page).toContain(
    `"default-src 'none'; style-src 'sha256-${hashOf(/<style>(.*?)<\/style>/s)}'; script-src 'sha256-${hashOf(/<script>(.*?)<\/script>/s)}'"`,
  );
  expect(page).not.toMatch(/\b(src|href)="[^#]|url\([^#]|@import|sourceMappingURL/);
});

test('boxes show each fate, and what is not in the input', () => {
  const { boxNames } = open(shop());
  expect(['destroyed', 'kept', 'plain', 'undeclared'].map((tone) => boxNames(tone))).toEqual([
    ['main', 'private'],
    ['receipts'],
    ['login', 'prod'],
    ['orders'],
  ]);
});

test('a click shows what an object needs and what needs it, with its findings, and fades the rest', () => {
  const page = open(shop());
  page.clickBox('main');
  expect(page.boxNames('selected')).toEqual(['main']);
  expect(page.boxNames('faded')).toEqual(['receipts']);
  const text = page.byId('panel').textContent;
  expect(text).toMatch(/Deleting it deletes the external resource.*credentials-unprotected/);
  expect(text).toMatch(
    /Needs2Namespace orders.*ProviderConfig orders\/prod.*Needs, indirectly1Secret orders\/login.*Needed by1Subnet orders\/private/,
  );
});

test.each([
  ['RECEIPTS', ['Bucket orders/receipts']],
  ['ec2 main', ['VPC orders/main']],
  ['is:destroyed', ['Subnet orders/private', 'VPC orders/main']],
  ['is:undeclared', ['Namespace orders']],
  ['nothing-like-it', []],
])('searching for %s', (query, expected) => {
  const page = open(shop());
  page.search(query);
  expect(page.rows()).toEqual(expected);
  expect(page.boxNames('faded')).toHaveLength(6 - expected.length);
});

test('dragging pans, and the buttons zoom', () => {
  const { byId } = open(shop());
  const view = () =>
    byId('content')
      .attributes.transform.match(/-?[\d.]+/g)!
      .map(Number);
  const [x, y, scale] = view();
  byId('canvas').fire('pointerdown', { button: 0, pointerId: 1, clientX: 10, clientY: 10 });
  byId('canvas').fire('pointermove', { pointerId: 1, clientX: 60, clientY: 30 });
  expect(view()).toEqual([x + 50, y + 20, scale].map((value) => expect.closeTo(value)));
  byId('zoom-in').fire('click');
  expect(view()[2]).toBeCloseTo(scale * 1.25);
  byId('fit').fire('click');
  expect(view()).toEqual([x, y, scale]);
});

test('1,000 objects around one config are stacked, and each can be reached', () => {
  const page = open(estate(1, 498));
  expect(page.boxNames()).toEqual(['125 objects', '373 objects', '498 objects', 'login', 'main', 'prod', 'team-0']);
  page.clickBox('125 objects');
  expect(page.rows()).toHaveLength(100);
  page.byId('panel').all('more')[0].fire('click');
  expect(page.rows()).toHaveLength(125);
  page.search('subnet-497');
  page.byId('panel').all('row')[0].fire('click');
  expect(page.boxNames()).toEqual(['login', 'main', 'prod', 'subnet-497', 'team-0']);
});

test('a chain too deep for dagre is drawn in bands', () => {
  const page = open(chain(5000));
  expect(
    page
      .byId('content')
      .all('column')
      .map(({ textContent }) => textContent)[0],
  ).toBe('Steps 1 to 834');
  page.search('link-2500');
  page.byId('panel').all('row')[0].fire('click');
  expect(page.boxNames('destroyed')).toEqual(Array.from({ length: 11 }, (_, link) => `link-${2495 + link}`));
});

test('awkward names reach the page as text', () => {
  const manifests = AWKWARD_NAMES.map((name) => resource('s3/Bucket', name));
  expect(renderHtml(graphOf(manifests, { checked: true })).match(/<\/?script|<!--/gi)).toEqual([
    '<script',
    '</script',
    '<script',
    '</script',
  ]);
  const page = open(manifests);
  for (const name of AWKWARD_NAMES) {
    page.search('is:managed');
    page.byId('panel').all('row')[page.rows().indexOf(`Bucket orders/${printable(name)}`)].fire('click');
    expect(page.byId('panel').textContent).toContain(`orders/${printable(name)}Step 1 of 1`);
  }
});
