import { graphPage, open, pageFrom } from './browser';
import { examplePage } from './examples';
import { object } from '../fixtures';
import { chain, estate, resource, selecting, shop, yamlOf } from '../report/graph/fixtures';

const TEAMS = Array.from({ length: 50 }, (_, team) => `team-${team}`);
const SHARED = { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'shared' } };

let large: string;
beforeAll(
  async () =>
    (large = await graphPage([...estate(50, 48), resource('sns/Topic', 'news', { ns: 'team-7', ...SHARED })])),
);

describe('folding', () => {
  test('5,000 objects start as 50 namespaces, and one shows with what it needs and nothing else', async () => {
    const { box, names, texts, click } = await open(large);
    expect(await texts('.box.group .name')).toEqual(TEAMS);
    await box('team-7').click();
    expect(await names(':not(.outside)')).toEqual([
      '12 objects',
      '36 objects',
      '48 objects',
      'login',
      'main',
      'news',
      'prod',
      'team-7',
    ]);
    expect(await names('.outside')).toEqual(['shared']);
    await box('48 objects').click();
    expect(await texts('#panel .label')).toEqual(
      Array.from({ length: 48 }, (_, item) => `Subnet team-7/subnet-${item}`),
    );
    await click('All objects');
    expect(await names('.group')).toHaveLength(50);
  });

  test('one namespace opens among the folded ones, and folds again', async () => {
    const { names, click } = await open(large);
    await click('Open Namespace team-3');
    expect(await names('.group')).toEqual(TEAMS.filter((team) => team !== 'team-3').sort());
    expect(await names(':not(.group)')).toEqual(expect.arrayContaining(['main', 'prod', 'team-3']));
    await click('Fold Namespace team-3');
    expect(await names(':not(.group)')).toEqual(['shared']);
    await click('Open namespaces');
    expect(await names('.group')).toEqual([]);
  });

  test('units fold, and hold their namespaces', async () => {
    const application = (name: string) =>
      object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
        spec: { source: { repoURL: 'https://example.org/repo.git', path: name }, destination: { name: 'in-cluster' } },
      });
    const files = {
      'apps/all.yaml': yamlOf([application('teams'), application('shop')]),
      'teams/all.yaml': yamlOf(estate(3, 30)),
      'shop/all.yaml': yamlOf(shop()),
    };
    const { box, names, click } = await open(await pageFrom(['graph', '.'], files));
    expect(await names()).toEqual(['Application/shop', 'Application/teams', 'apps']);
    await box('Application/teams').click();
    expect(await names()).toEqual(['team-0', 'team-1', 'team-2']);
    await click('All objects');
    await click('Open Unit Application/shop');
    expect(await names()).toEqual(['Application/teams', 'apps', 'orders']);
  });

  test('composites fold, and open to what they compose', async () => {
    const { box, names, click } = await open(await examplePage('platform-api'));
    const composed = expect.stringMatching(/^reports-primary-/);
    expect(await names()).toContainEqual(composed);
    await click('Fold composites');
    expect(await names('.group')).toEqual(['orders', 'reports']);
    expect(await names()).not.toContainEqual(composed);
    await box('reports', 'Database').click();
    expect(await names(':not(.outside)')).toEqual(['reports', 'reports-connection', composed]);
  });
});

describe('search', () => {
  test('team-1 comes first, and apart from team-10 to team-19', async () => {
    const { search, texts, text, page } = await open(large);
    await search('team-1');
    await page.locator('.results .more').click();
    const results = await texts('.results .label');
    expect(results.slice(0, 3)).toEqual([
      'Namespace team-1',
      'Bucket team-1/team-1-data-0',
      'Bucket team-1/team-1-data-1',
    ]);
    expect([results.length, results.filter((label) => /team-1\d/.test(label))]).toEqual([100, []]);
    expect(await text('h3:has-text("Partial matches") .count')).toBe('1000');
    await page.locator('.row.group').click();
    expect(await text('#trail strong')).toBe('Namespace team-1');
  });

  test('a name is ranked by how much of it matches, and a path is searched only on request', async () => {
    const buckets = (...names: string[]) => yamlOf(names.map((name) => resource('s3/Bucket', name, { ns: 'shop' })));
    const files = {
      'logs/all.yaml': buckets('unrelated'),
      'logs/more.yaml': buckets('backlogs', 'app-logs', 'logs', 'logstash'),
    };
    const { search, texts } = await open(await pageFrom(['graph', 'logs'], files));
    const found = async (query: string) => {
      await search(query);
      return (await texts('#panel .label')).map((label) => label.split('/').at(-1));
    };
    expect(await found('LOGS')).toEqual(['logs', 'app-logs', 'logstash', 'backlogs']);
    expect(await found('s3 unrel')).toEqual(['unrelated']);
    expect(await found('Bucket/shop/backlogs')).toEqual(['backlogs']);
    expect(await found('all.yaml')).toEqual([]);
    expect(await found('file:all.yaml')).toEqual(['unrelated']);
  });

  test('a count at the top finds what it counts', async () => {
    const { click, names } = await open(await graphPage(shop()));
    await click('2 destroyed');
    expect(await names()).toEqual(['main', 'private']);
  });
});

test('a chain of 3,000 is drawn in bands, and one link with its neighbours', async () => {
  const { texts, search, page, names } = await open(await graphPage(chain(3000)));
  expect((await texts('.band'))[0]).toBe('Steps 1 to 301');
  await search('link-1500');
  await page.keyboard.press('Enter');
  expect(await names('.red')).toEqual(Array.from({ length: 13 }, (_, link) => `link-${1494 + link}`));
});

test('500 selectors of 500 objects are two stacks, and each object knows all its users', async () => {
  const { names, search, page, text } = await open(await graphPage(selecting(500)));
  expect(await names('.stack')).toEqual(['500 objects', '500 objects']);
  await search('subnet-7');
  await page.keyboard.press('Enter');
  expect(await text('h3:text-is("Needed by") .count')).toBe('500');
});
