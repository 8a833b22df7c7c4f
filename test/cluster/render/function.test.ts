// Our patch-and-transform and the real one get the same random requests, and must give the same answers.
import * as fs from 'fs';
import * as http2 from 'http2';
import * as os from 'os';
import * as path from 'path';
import { buffer } from 'stream/consumers';
import { Message } from './protobuf';
import { Random } from './random';
import {
  asJson,
  breakOneField,
  connectionDetail,
  environmentPatch,
  patchFromResource,
  patchToResource,
  randomValues,
  readinessCheck,
} from './random-input';
import { ENVIRONMENT_KEY } from '../../../src/render/function';
import { patchAndTransform } from '../../../src/render/functions/patch-and-transform';
import { containsUnknown } from '../../../src/render/unknown';
import { startPatchAndTransform } from '../harness/crossplane';

const REQUESTS = 5000;
const GRPC_HEADER_BYTES = 5;
const [REQUEST, RESPONSE] = ['RunFunctionRequest', 'RunFunctionResponse'].map(
  (name) => new Message('fn/v1/run_function.proto', name),
);

function randomRequest(seed: number) {
  const random = new Random(seed, seed % 3 === 0 ? 0.1 : 0.005);
  const thing = (metadata?: object) => ({
    apiVersion: 'example.org/v1',
    kind: 'Thing',
    metadata,
    spec: { values: randomValues(random) },
  });
  const patch = () => (random.chance(0.75) ? patchToResource(random) : patchFromResource(random));
  const resources = random.list(1, 2, (index) => ({
    name: random.faulty() ? 'a' : 'ab'[index],
    base: random.maybe(index === 0 || random.faulty() ? 0.8 : 1, () =>
      thing(random.maybe(0.3, () => ({ name: 'written' }))),
    ),
    patches: random.list(1, 4, () => (random.chance(0.1) ? { type: 'PatchSet', patchSetName: 'common' } : patch())),
    readinessChecks: random.list(0, 2, () => readinessCheck(random)),
    connectionDetails: random.maybe(0.3, () => random.list(1, 2, () => connectionDetail(random))),
  }));
  const input = asJson({
    apiVersion: 'pt.fn.crossplane.io/v1beta1',
    kind: 'Resources',
    patchSets: [{ name: 'common', patches: random.list(0, 2, patch) }],
    environment: random.maybe(0.3, () => ({ patches: random.list(1, 2, () => environmentPatch(random)) })),
    writeConnectionSecretToRef: random.maybe(0.3, () => ({
      name: random.pick([undefined, 'login']),
      patches: random.list(0, 1, () => ({
        fromFieldPath: `spec.values.${random.pick(['word', 'number', 'absent'])}`,
        toFieldPath: random.pick(['name', 'namespace']),
      })),
    })),
    resources,
  });
  if (seed % 10 === 1) {
    breakOneField(random, input);
  }
  const observe = (name: string) => ({
    resource: {
      ...thing({ name }),
      status: { conditions: [{ type: 'Ready', status: random.pick(['True', 'False']) }] },
    },
    connectionDetails: { password: 'c2VjcmV0' },
  });
  const spec = { values: randomValues(random), crossplane: random.maybe(0.7, () => ({})) };
  const request = asJson({
    observed: {
      composite: { resource: { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'shop' }, spec } },
      resources: { a: random.maybe(0.6, () => observe('a-1')), b: random.maybe(0.6, () => observe('b-1')) },
    },
    desired: { composite: { resource: {} }, resources: { a: { resource: thing() } } },
    context: { [ENVIRONMENT_KEY]: random.maybe(0.9, () => ({ values: randomValues(random) })) },
  });
  return { ...request, input };
}

/** The parts of an answer that Crossplane acts on. */
function effectOf({ desired, context }: any) {
  const plain = ({ resource, connectionDetails = {}, ready }: any) => ({
    resource: { metadata: {}, ...resource },
    connectionDetails,
    ready: { READY_TRUE: true, READY_FALSE: false }[ready as string] ?? ready,
  });
  const resources = Object.fromEntries(
    Object.entries(desired.resources ?? {}).map(([name, state]) => [name, plain(state)]),
  );
  return asJson({ composite: plain(desired.composite), resources, context });
}

async function askRealFunction(session: http2.ClientHttp2Session, request: object) {
  const body = REQUEST.encode(request);
  const header = Buffer.alloc(GRPC_HEADER_BYTES);
  header.writeUInt32BE(body.length, 1);
  const stream = session.request({
    ':method': 'POST',
    ':path': '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction',
    'content-type': 'application/grpc',
  });
  stream.end(Buffer.concat([header, body]));
  return RESPONSE.decode((await buffer(stream)).subarray(GRPC_HEADER_BYTES));
}

test(`patch-and-transform answers ${REQUESTS} random requests as the real function does`, async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'function-'));
  const { daemon, address } = await startPatchAndTransform(path.join(folder, 'log'));
  const session = http2.connect(`http://${address}`);
  try {
    const counts = { done: 0, fatal: 0, unknown: 0 };
    for (let seed = 0; seed < REQUESTS; seed++) {
      const request = randomRequest(seed);
      const ours = patchAndTransform({ ...request, requiredResources: {} });
      // Bytes that are not UTF-8 give an unknown.
      if (containsUnknown(ours)) {
        counts.unknown++;
        continue;
      }
      const real = await askRealFunction(session, request);
      const isFatal = real.results?.some(({ severity }) => severity === 'SEVERITY_FATAL');
      expect({ seed, effect: ours.status === 'done' ? effectOf(ours) : ours.status }).toEqual({
        seed,
        effect: isFatal ? 'fatal' : effectOf(real),
      });
      counts[ours.status]++;
    }
    expect(counts.done).toBeGreaterThan(REQUESTS / 2);
    expect(counts.unknown).toBeLessThan(REQUESTS / 500);
    expect(counts.fatal).toBeGreaterThan(REQUESTS / 10);
  } finally {
    session.destroy();
    await daemon.stop();
    fs.rmSync(folder, { recursive: true });
  }
});
