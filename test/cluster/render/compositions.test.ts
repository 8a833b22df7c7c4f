// Random Compositions and edits go through our renderer and plan, and through Crossplane's own reconciler.
import * as fs from 'fs';
import * as os from 'os';
import * as path from 'path';
import { Random } from './random';
import { FUNCTION_NAME, randomlyEdited, randomRevision } from './random-composition';
import { asJson } from './random-input';
import { ClusterState, entryOf, RealRenderer } from './real-renderer';
import { Model } from '../../../src/model/model';
import { plan } from '../../../src/plan/plan';
import { withComposedRevisions } from '../../../src/render';
import { modelOf } from '../../fixtures';
import { startPatchAndTransform } from '../harness/crossplane';

const CASES = 500;
const UNKNOWN = /\$\(unknown\.[\w.-]*\)/;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'compositions-'));
let started: Awaited<ReturnType<typeof startPatchAndTransform>>;
let real: RealRenderer;

beforeAll(async () => {
  started = await startPatchAndTransform(path.join(folder, 'log'));
  real = new RealRenderer([{ name: FUNCTION_NAME, address: started.address }]);
});

afterAll(async () => {
  await started?.daemon.stop();
  fs.rmSync(folder, { recursive: true });
});

/** The value with a matcher for each string that is partly unknown. What is known of such a string must be right. */
function allowingUnknowns(value: any): any {
  if (typeof value === 'string' && UNKNOWN.test(value)) {
    const known = value.split(UNKNOWN).map((part) => part.replace(/[^\w\s]/g, '\\$&'));
    return expect.stringMatching(`^${known.join('.+')}$`);
  }
  if (typeof value !== 'object' || value === null) {
    return value;
  }
  return Array.isArray(value)
    ? value.map(allowingUnknowns)
    : Object.fromEntries(Object.entries(value).map(([key, field]) => [key, allowingUnknowns(field)]));
}

function byEntry(manifests: any[]) {
  return Object.fromEntries(manifests.map(({ status: _status, ...manifest }) => [entryOf(manifest), manifest]));
}

function expectSameState(model: Model, state: ClusterState) {
  const [{ objects, remarks }] = model.renderings;
  const resources = allowingUnknowns(asJson(byEntry(objects.map(({ manifest }) => manifest))));
  const fatal = remarks.some(({ type }) => type === 'fatal');
  expect({ fatal: state.fatal, resources: byEntry(state.resources) }).toEqual({ fatal, resources });
}

async function compare(seed: number) {
  const random = new Random(seed, seed % 4 === 0 ? 0.03 : 0);
  const before = randomRevision(random);
  const after = randomlyEdited(random, before);
  const realBefore = await real.settle(before);
  const realAfter = await real.settle(after, realBefore);

  const [was, is] = [before, after].map((revision) => modelOf(Object.values(revision)));
  const rendered = withComposedRevisions(was, is);
  expectSameState(rendered.before, realBefore);
  expectSameState(rendered.after, realAfter);

  const destroyed = plan(was, is, { checkRules: [] })
    .changes.filter(({ action, composed }) => action === 'destroy' && composed)
    .map(({ composed }) => composed!.entry);
  expect(destroyed.sort()).toEqual(realAfter.deleted);
  return realAfter;
}

const outcomes: ClusterState[] = [];

test.each([...Array(CASES).keys()])('render and plan agree with Crossplane for the seed %d', async (seed) => {
  outcomes.push(await compare(seed));
});

test('many of the edits delete a resource, and some are fatal', () => {
  expect(outcomes.filter(({ deleted }) => deleted.length).length).toBeGreaterThan(CASES / 5);
  expect(outcomes.filter(({ fatal }) => fatal).length).toBeGreaterThan(CASES / 20);
});
