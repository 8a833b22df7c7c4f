import * as fs from 'node:fs';
import { join } from 'node:path';
import { App, Chart, Lazy, YamlOutputType } from 'cdk8s';
import { CHOICES, freshOutput, synth, useWarnings } from './helpers';
import { bucket } from '../../resources/helpers';
import { filesIn, scratchFolder } from '../../scratch';

const mockFaults = { countdown: Infinity, persistent: false, links: true };

/** The real module, on a disk that fills up at a chosen step. A write that fails leaves half of its text. */
function mockFs() {
  const real = jest.requireActual('node:fs');
  const failing = (name: string, beforeFailing = (..._: any[]) => {}) => [
    name,
    (...args: any[]) => {
      if (--mockFaults.countdown === 0 || (mockFaults.persistent && mockFaults.countdown < 0)) {
        beforeFailing(...args);
        throw Object.assign(new Error('ENOSPC: no space left on device'), { errno: -28, code: 'ENOSPC' });
      }
      return real[name](...args);
    },
  ];
  return {
    ...real,
    ...Object.fromEntries([
      failing('writeFileSync', (file, text) => real.writeFileSync(file, text.slice(0, text.length / 2))),
      failing('renameSync'),
      failing('mkdtempSync'),
      failing('chmodSync'),
    ]),
    linkSync: (from: string, to: string) => real.linkSync(mockFaults.links ? from : `${from}.missing`, to),
  };
}
jest.mock('node:fs', () => mockFs());
jest.mock('fs', () => mockFs());

useWarnings();
afterEach(() => Object.assign(mockFaults, { countdown: Infinity, persistent: false, links: true }));

const BEFORE = { orders: ['logs', 'receipts'], billing: ['invoices'] };
const AFTER = { orders: ['logs', 'archive'], billing: ['invoices'], shipping: ['labels'] };
const entriesIn = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort();

/** Fails each step in turn, until a synth gets through. */
function expectAllOrNothing(outdir: string, run: () => void) {
  const before = [filesIn(outdir), entriesIn(outdir)];
  for (let step = 1; ; step++) {
    mockFaults.countdown = step;
    let message = '';
    try {
      run();
    } catch (error: any) {
      message = error.message;
    }
    const hasFailed = mockFaults.countdown <= 0;
    mockFaults.countdown = Infinity;
    if (!hasFailed) {
      return expect([message, step > 3]).toEqual(['', true]);
    }
    expect([filesIn(outdir), entriesIn(outdir)]).toEqual(before);
    expect(message).toMatch(/^cannot write .*: no space left on device; the output is as it was$/);
  }
}

describe('a disk that fills up at any step leaves the earlier output whole', () => {
  test.each([
    ...CHOICES.map((each) => [each, each]),
    ['none', 'flux'],
    ['flux', 'kubectl'],
    ['kubectl', 'helm'],
  ] as const)('from %s to %s', (from, to) => {
    const outdir = synth(scratchFolder(), from, BEFORE);
    expectAllOrNothing(outdir, () => synth(outdir, to, AFTER));
    expect(filesIn(outdir)).toEqual(freshOutput(to, AFTER));
  });

  test.each(['FILE_PER_APP', 'FILE_PER_RESOURCE', 'FOLDER_PER_CHART_FILE_PER_RESOURCE'] as const)('with %s', (type) => {
    const props = { yamlOutputType: YamlOutputType[type], recordConstructMetadata: true };
    const outdir = synth(scratchFolder(), 'none', { ...BEFORE, orders: ['logs'] }, props);
    expectAllOrNothing(outdir, () => synth(outdir, 'none', AFTER, props));
    expect(filesIn(outdir)).toEqual(freshOutput('none', AFTER, props));
  });

  test('on a file system without hard links', () => {
    mockFaults.links = false;
    const outdir = synth(scratchFolder(), 'flux', BEFORE);
    expectAllOrNothing(outdir, () => synth(outdir, 'flux', AFTER));
    expect(filesIn(outdir)).toEqual(freshOutput('flux', AFTER));
  });
});

test('if the earlier output cannot be put back either, the error says so, and the next synth repairs the folder', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  // The staging folder, three writes, and two steps that replace the first file.
  Object.assign(mockFaults, { countdown: 7, persistent: true });
  expect(() => synth(outdir, 'none', AFTER)).toThrow('the earlier output could not be put back');
  mockFaults.countdown = Infinity;
  synth(outdir, 'none', AFTER);
  expect(filesIn(outdir)).toEqual(freshOutput('none', AFTER));
});

test('a chart that fails to render leaves the files of the charts before it as they were', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  const before = filesIn(outdir);
  const app = new App({ outdir });
  bucket(new Chart(app, 'orders'), 'logs', { forProvider: { region: Lazy.any({ produce: () => 'eu-west-2' }) } });
  new Chart(app, 'billing').toJson = () => {
    throw new Error('cannot render');
  };
  expect(() => app.synth()).toThrow('cannot render');
  expect(filesIn(outdir)).toEqual(before);
});

test('a folder in the way of a file fails the synth, and nothing changes', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  fs.mkdirSync(join(outdir, 'shipping.k8s.yaml'));
  const before = filesIn(outdir);
  expect(() => synth(outdir, 'none', AFTER)).toThrow(/cannot write .*shipping.k8s.yaml: .*; the output is as it was/);
  expect(filesIn(outdir)).toEqual(before);
});

test('a rewritten file keeps its permissions, and a link stays a link', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  const [link, target] = [join(outdir, 'orders.k8s.yaml'), join(scratchFolder(), 'orders.yaml')];
  fs.renameSync(link, target);
  fs.symlinkSync(target, link);
  fs.chmodSync(target, 0o600);
  synth(outdir, 'none', AFTER);
  expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(target).mode % 0o1000]).toEqual([true, 0o600]);
  expect(fs.readFileSync(target, 'utf8')).toContain('name: archive');
});

test('the staging folder of a process that has ended is removed, and that of a running one is not', () => {
  const outdir = scratchFolder();
  const [ended, running] = [2 ** 30, process.ppid].map((id) => `.cdk8s-crossplane-staging-${id}-abcdef`);
  [ended, running].forEach((name) => fs.mkdirSync(join(outdir, name)));
  synth(outdir, 'none', BEFORE);
  expect(fs.readdirSync(outdir).filter((name) => name.includes('staging'))).toEqual([running]);
});

test('an unknown output type is refused, rather than taken for an empty output', () => {
  const outdir = synth(scratchFolder(), 'none', BEFORE);
  const before = filesIn(outdir);
  expect(() => synth(outdir, 'none', BEFORE, { yamlOutputType: 'FILE_PER_APP' as never })).toThrow('cannot write the');
  expect(filesIn(outdir)).toEqual(before);
});
