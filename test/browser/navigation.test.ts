import { graphPage, open } from './browser';
import { examplePage } from './examples';
import { estate, resource, shop } from '../report/graph/fixtures';

type User = Awaited<ReturnType<typeof open>>;

let teams: string;
let aws: string;
beforeAll(async () => {
  teams = await graphPage(estate(4, 20));
  aws = await examplePage('aws');
});

const stateOf = async ({ page, names, text }: User) => ({
  boxes: await names(),
  heading: await text('h2'),
  query: await page.inputValue('#search'),
  zoom: await text('#zoom'),
});

describe('the address', () => {
  test('holds each view, and Back and Forward go through them one by one', async () => {
    const user = await open(teams);
    const { page, box, click } = user;
    const steps = [
      () => click('Open Namespace team-2'),
      () => box('team-1').click(),
      () => box('20 objects').click(),
      () => page.locator('#search').pressSequentially('subnet-3'),
      () => page.keyboard.press('Enter'),
      () => box('main').click(),
    ];
    const visits = [{ state: await stateOf(user), address: page.url() }];
    for (const step of steps) {
      await step();
      visits.push({ state: await stateOf(user), address: page.url() });
    }
    expect(new Set(visits.map(({ state }) => JSON.stringify(state))).size).toBe(visits.length);
    for (const { state } of visits.slice(0, -1).reverse()) {
      await page.goBack();
      expect(await stateOf(user)).toEqual(state);
    }
    await page.goForward();
    expect(await stateOf(user)).toEqual(visits[1].state);
    for (const { state, address } of visits) {
      await page.goto(address);
      await page.reload();
      expect(await stateOf(user)).toEqual(state);
    }
  });

  test('holds the zoom and how far the drawing is scrolled, and Back returns there', async () => {
    const { page, box } = await open(aws);
    const scrolled = (of = page) => of.locator('#canvas').evaluate((canvas: any) => Math.round(canvas.scrollTop));
    await page.getByRole('button', { name: 'Zoom in' }).click();
    await box('prod').scrollIntoViewIfNeeded();
    await page.waitForURL(/zoom=1.25&top=\d+/);
    const top = await scrolled();
    const copy = await open(page.url());
    expect([await copy.text('#zoom'), await scrolled(copy.page)]).toEqual(['125%', top]);
    await box('prod').click();
    await page.goBack();
    expect([top > 500, await scrolled()]).toEqual([true, top]);
  });

  test('that names nothing of this page shows everything', async () => {
    const { names } = await open(`${teams}#object=gone&in=gone&stack=gone&open=%&zoom=1e9&top=x`);
    expect(await names()).toEqual(['team-0', 'team-1', 'team-2', 'team-3']);
  });
});

test('resizing the window keeps the zoom, and the drawing fits the new width', async () => {
  const { page, box, text } = await open(aws);
  const heightOfLine = async () => (await box('podinfo').locator('.line').first().boundingBox())!.height;
  const before = await heightOfLine();
  await page.keyboard.press('+');
  await page.keyboard.press('+');
  for (const width of [1000, 1800, 600]) {
    await page.setViewportSize({ width, height: 800 });
    // The page lays itself out before the next frame is painted.
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    const slack = await page.evaluate(
      `canvas.clientWidth - document.querySelector('.drawing').getBoundingClientRect().width`,
    );
    expect(Math.abs(slack as number)).toBeLessThan(3);
    expect([await text('#zoom'), await heightOfLine()]).toEqual(['150%', expect.closeTo(before * 1.5, 0)]);
  }
});

describe('the keyboard', () => {
  test('reaches the search first, and the whole drawing is one stop', async () => {
    const { page, focused } = await open(aws);
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('INPUT');
    const stops: string[] = [];
    while (!(await page.locator('#panel :focus').count()) && stops.length < 50) {
      await page.keyboard.press('Tab');
      stops.push(...(await page.locator('.box:focus').allTextContents()));
    }
    expect(stops).toHaveLength(1);
    await page.keyboard.press('/');
    expect([await focused(), await page.inputValue('#search')]).toEqual(['INPUT', '']);
  });

  test('keeps the focus through every kind of selection', async () => {
    const { page, box, focused } = await open(await graphPage(shop()));
    const after = async (key: string) => {
      await page.keyboard.press(key);
      return focused();
    };
    await box('private').focus();
    expect(await after('ArrowDown')).toBe('A main');
    expect(await after('Enter')).toBe('A main');
    expect(await after('Escape')).toBe('A main');
    await page.keyboard.type('/receipts');
    expect(await after('ArrowDown')).toMatch(/^A Bucket orders\/receipts/);
    expect(await after('Enter')).toBe('H2 orders/receipts');
    await page.goBack();
    expect(await focused()).toMatch(/^A Bucket orders\/receipts/);
  });

  test('keeps the focus on every control that draws the page anew', async () => {
    const { page, focused } = await open(teams);
    const controls = [
      '#filters a',
      '#switches a',
      '#zoom-in',
      '.box.group',
      '.foldable .row',
      '.foldable .toggle',
      '.finding .row',
      '.more',
    ];
    for (const control of controls) {
      await page.goto(`${teams}#`);
      await page.locator(control).first().press('Enter');
      expect([control, await focused()]).not.toEqual([control, '']);
    }
  });
});

describe.each([
  [1440, 900],
  [390, 800],
])('in a window of %i by %i, in DejaVu Sans', (width, height) => {
  const WIDE_NAMES = ['W'.repeat(20), 'W'.repeat(63), 'm-'.repeat(126), '日本語'.repeat(12)];

  test.each(['the AWS example', 'wide names', 'folded groups'])('%s can be read at every zoom', async (input) => {
    const wide = () =>
      graphPage(WIDE_NAMES.map((name) => resource(`x/${'Wide'.repeat(12)}`, name, { ns: 'W'.repeat(63) })));
    const address = input === 'wide names' ? await wide() : input === 'folded groups' ? teams : aws;
    const { page, text } = await open(address, { viewport: { width, height } });
    await page.evaluate(`document.body.style.fontFamily = '"DejaVu Sans"'`);
    // Without the font, the text would be measured in another.
    const widthIn = (font: string) =>
      page.evaluate(
        `Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), { font: '14px ${font}' }).measureText('names').width`,
      );
    expect(await widthIn('"DejaVu Sans", monospace')).not.toBe(await widthIn('monospace'));

    for (const key of ['-', '-', '+', '+']) {
      await page.keyboard.press(key);
      const faults =
        await page.evaluate(`[...document.querySelectorAll('.box .name, .box .line > span')].flatMap((label) => {
        const [inner, outer] = [label, label.closest('.box')].map((each) => each.getBoundingClientRect());
        const { fontSize, overflowX } = getComputedStyle(label);
        const spills = inner.right > outer.right || inner.bottom > outer.bottom ||
          (label.scrollWidth > label.clientWidth && overflowX === 'visible');
        return spills || parseFloat(fontSize) * label.currentCSSZoom < 11 ? [label.textContent] : [];
      })`);
      expect([await text('#zoom'), faults]).toEqual([expect.any(String), []]);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });
});
