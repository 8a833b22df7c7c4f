import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Browser, BrowserContext, chromium, Page } from 'playwright-core';
import { folderWith, runCli } from '../cli/run-cli';
import { yamlOf } from '../report/graph/fixtures';

let browser: Browser;
let context: BrowserContext;
/** What a page must never do: fail, break its own policy, or ask for anything but itself. */
let faults: string[] = [];

function findChromium(): string {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) {
    throw new Error('these tests need chromium: install it, or set CHROMIUM to the path of the program');
  }
  return found;
}

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
});
afterAll(() => browser?.close());
afterEach(async () => {
  await Promise.all(context.pages().map((page) => page.close()));
  const found = faults;
  faults = [];
  expect(found).toEqual([]);
});

/** Runs a command with `--format html` in a folder with these files, and gives the address of the page as a file. */
export async function pageFrom(args: string[], files: Record<string, string> = {}): Promise<string> {
  const cwd = folderWith(files);
  const { stdout, stderr, status } = await runCli([...args, '--format', 'html'], { cwd });
  if (status === 2) {
    throw new Error(stderr);
  }
  writeFileSync(join(cwd, 'page.html'), stdout);
  return pathToFileURL(join(cwd, 'page.html')).href;
}

export const graphPage = (manifests: readonly object[], ...args: string[]) =>
  pageFrom(['graph', 'all.yaml', ...args], { 'all.yaml': yamlOf(manifests) });

interface Window {
  viewport?: { width: number; height: number };
  colorScheme?: 'light' | 'dark';
}

export async function open(address: string, { viewport, colorScheme }: Window = {}) {
  const page = await context.newPage();
  await page.emulateMedia({ colorScheme });
  if (viewport) {
    await page.setViewportSize(viewport);
  }
  page.setDefaultTimeout(20_000);
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(address);
  return userOf(page);
}

/** What a user sees and does. */
function userOf(page: Page) {
  const texts = (selector: string) => page.locator(selector).allTextContents();
  const box = (name: string, kind = '') =>
    page.locator('.box', { has: page.locator('.name').getByText(name, { exact: true }) }).filter({ hasText: kind });
  return {
    page,
    texts,
    box,
    text: async (selector: string) =>
      (await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' ').trim(),
    /** The names in the boxes, sorted. */
    names: async (selector = '') => (await texts(`.box${selector} .name`)).sort(),
    click: (name: string) => page.getByRole('link', { name, exact: true }).click(),
    search: (query: string) => page.fill('#search', query),
    /** The text of the element with the focus. */
    focused: () =>
      page
        .locator(':focus')
        .evaluateAll((all: any[]) =>
          all.map((each) => `${each.tagName} ${(each.querySelector('.name') ?? each).textContent}`.trim()).join(),
        ),
  };
}
