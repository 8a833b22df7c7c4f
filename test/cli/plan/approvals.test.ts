import { dump } from 'js-yaml';
import { bucket, object } from '../../fixtures';
import { composition, entry, store, XRD } from '../../plan/fixtures';
import { faultyVpc, HARMLESS, yamlOf } from '../fixtures';
import { folderWith, runCli } from '../run-cli';

const buckets = (...names) => yamlOf(object('v1', 'ConfigMap', 'settings'), ...names.map((name) => bucket(name)));
const BEFORE = { 'envs/dev/a.yaml': buckets('a', 'b', 'c'), 'envs/prod/a.yaml': buckets('a', 'b', 'c') };
const without = (dev: string, prod: string) => ({
  'envs/dev/a.yaml': buckets(...[...'abc'].filter((name) => !dev.includes(name))),
  'envs/prod/a.yaml': buckets(...[...'abc'].filter((name) => !prod.includes(name))),
});
const under = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);

async function plan(after, settings: object, flags: string[] = [], before: object = BEFORE) {
  const cwd = folderWith({
    ...Object.fromEntries([...under('before', before), ...under('after', after)]),
    'cdk8s-crossplane.yaml': dump({ version: 1, ...settings }),
  });
  const { status, stdout, stderr } = await runCli(['plan', 'before', 'after', '--format=json', ...flags], { cwd });
  const { changes = [], findings = [] } = JSON.parse(stdout || '{}');
  const ofRule = (id) => findings.filter(({ rule }) => rule === id);
  return {
    status,
    stderr,
    findings,
    unapproved: changes
      .filter(({ approved }) => approved === false)
      .map(({ object: { unit, name } }) => `${unit} ${name}`),
    stale: ofRule('stale-approval').map(({ severity, message, fix }) => `${severity}: ${message}\n${fix}`),
    fixes: ofRule('unapproved-destruction').map(({ fix }) => fix),
  };
}
const approving = (...approvals) => ({ approvals: approvals.map((each) => ({ reason: 'retired', ...each })) });

describe('an approval tied to dev', () => {
  const forDev = approving({ object: 'Bucket/a', unit: 'envs/dev' });

  test('covers dev', async () => {
    expect(await plan(without('a', ''), forDev)).toMatchObject({ status: 0, stale: [] });
  });

  test('does not cover prod in the same change', async () => {
    expect(await plan(without('a', 'a'), forDev)).toMatchObject({ status: 1, unapproved: ['envs/prod a'] });
  });

  test('does not cover prod in a later change', async () => {
    expect(await plan(without('', 'a'), forDev)).toMatchObject({
      status: 1,
      stale: [expect.stringMatching(/^warning: the approval of Bucket\/a in envs\/dev .* matches nothing/)],
    });
  });

  test.each(['envs/dev', './envs/dev/', 'envs\\dev'])('can be a flag, with the unit as %s', async (unit) => {
    expect((await plan(without('a', 'a'), {}, [`--approve=Bucket/a@${unit}`])).unapproved).toEqual(['envs/prod a']);
  });

  test('is what the finding suggests', async () => {
    expect((await plan(without('a', ''), {})).fixes).toEqual([expect.stringMatching(/--approve Bucket\/a@envs\/dev$/)]);
  });

  test('does not fail a strict plan of another environment', async () => {
    const onlyProd = { 'envs/prod/a.yaml': buckets('a') };
    expect(await plan(onlyProd, forDev, ['--strict'], onlyProd)).toMatchObject({
      status: 0,
      stale: [expect.stringMatching(/^note: .* BEFORE has no such unit/)],
    });
  });
});

describe('an approval without a unit', () => {
  const untied = approving({ object: 'Bucket/a' });

  test('still covers the one object that it fits', async () => {
    expect(await plan(without('a', ''), untied)).toMatchObject({ status: 0, stale: [] });
  });

  test('covers neither of two units, and says how to name each', async () => {
    expect(await plan(without('a', 'a'), untied)).toMatchObject({
      status: 1,
      unapproved: ['envs/dev a', 'envs/prod a'],
      stale: [expect.stringContaining('Bucket/a@envs/dev and Bucket/a@envs/prod')],
    });
  });
});

describe('the approval of a whole unit', () => {
  const retired = { 'envs/prod/a.yaml': BEFORE['envs/prod/a.yaml'] };

  test('is suggested with its count, and passes by flag or in the file', async () => {
    const { status, fixes } = await plan(retired, {});
    expect([status, fixes]).toEqual([1, Array(3).fill(expect.stringMatching(/--approve-unit envs\/dev=3$/))]);
    expect((await plan(retired, {}, ['--approve-unit', 'envs/dev=3'])).status).toBe(0);
    expect(await plan(retired, approving({ unit: 'envs/dev', destroys: 3 }))).toMatchObject({ status: 0, stale: [] });
  });

  test.each([2, 4])('approves none of three destructions with a count of %d', async (destroys) => {
    expect(await plan(retired, approving({ unit: 'envs/dev', destroys }))).toMatchObject({
      status: 1,
      unapproved: ['envs/dev a', 'envs/dev b', 'envs/dev c'],
      stale: [expect.stringContaining('this change destroys 3 there')],
    });
  });

  test('covers no other unit', async () => {
    expect((await plan(without('ab', 'c'), {}, ['--approve-unit=envs/dev=2'])).unapproved).toEqual(['envs/prod c']);
  });

  test.each(['envs/dev', 'envs/dev=all', 'envs/dev=0', '=3'])('refuses %s', async (text) => {
    expect(await plan(retired, {}, [`--approve-unit=${text}`])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs the unit and how many'),
    });
  });
});

describe('composed resources', () => {
  const platform = (...entries) => yamlOf(XRD, composition(entries.map((name) => entry(name))));
  const composing = (text) => ({ 'envs/dev/a.yaml': text, 'envs/prod/a.yaml': text });
  const before = composing(`${platform('logs', 'a@b')}---\n${yamlOf(store())}`);

  test('count with their composite, as the plan lists them', async () => {
    const after = { ...before, 'envs/dev/a.yaml': platform('logs', 'a@b') };
    expect((await plan(after, {}, [], before)).unapproved).toHaveLength(3);
    expect((await plan(after, {}, ['--approve-unit=envs/dev=3'], before)).status).toBe(0);
  });

  test('an entry is approved in one unit', async () => {
    const after = composing(`${platform('logs')}---\n${yamlOf(store())}`);
    const forEach = (...units) => units.map((unit) => `--approve=Composition/stores@envs/${unit}#a@b`);
    expect((await plan(after, {}, forEach('dev'), before)).fixes).toEqual([
      expect.stringContaining('Composition/stores@envs/prod#a@b'),
    ]);
    expect((await plan(after, {}, forEach('dev', 'prod'), before)).status).toBe(0);
  });
});

describe('an acknowledgement', () => {
  const faulty = { 'envs/dev/a.yaml': faultyVpc(), 'envs/prod/a.yaml': faultyVpc() };
  const acknowledging = (unit?) => ({ acknowledgements: [{ rule: 'misspelled-kind', unit, reason: 'a fork' }] });
  const brief = (findings) =>
    findings.filter(({ severity }) => severity !== 'note').map(({ rule, objects }) => `${rule} ${objects[0]?.unit}`);

  async function check(unit?: string, files: object = faulty) {
    const cwd = folderWith({ ...files, 'cdk8s-crossplane.yaml': dump({ version: 1, ...acknowledging(unit) }) });
    return brief(JSON.parse((await runCli(['check', '.', '--format=json'], { cwd })).stdout).findings);
  }

  test('tied to dev leaves the finding of prod, in check and in plan', async () => {
    expect(await check('envs/dev')).toEqual(['misspelled-kind envs/prod']);
    const sound = { 'envs/dev/a.yaml': HARMLESS, 'envs/prod/a.yaml': HARMLESS };
    expect(brief((await plan(faulty, acknowledging('envs/dev'), [], sound)).findings)).toEqual([
      'misspelled-kind envs/prod',
    ]);
  });

  test('without a unit covers them all, as before', async () => {
    expect(await check()).toEqual([]);
  });

  test('is unused only in a run that has its unit', async () => {
    expect(await check('envs/dev', { 'envs/dev/a.yaml': HARMLESS })).toEqual(['unused-acknowledgement undefined']);
    expect(await check('envs/dev', { 'envs/prod/a.yaml': HARMLESS })).toEqual([]);
  });
});
