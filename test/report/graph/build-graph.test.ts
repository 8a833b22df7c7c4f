import fc from 'fast-check';
import { chain, config, graphOf, namespace, resource, secret, shop, usage } from './fixtures';
import { Graph } from '../../../src/report/graph/graph';

const names = (graph: Graph, ids: readonly string[]) =>
  ids.map((id) => graph.nodes.find((node) => node.id === id)!.name);
const stepNames = (graph: Graph) => graph.steps.map((step) => names(graph, step));
const named = (graph: Graph, name: string) => graph.nodes.find((node) => node.name === name)!;
const refersTo = (...targets: string[]) => ({
  references: targets.map((name) => ({ dependsOn: { name, namespace: 'orders' } })),
});
const bucket = (name: string, spec = {}) => resource('s3/Bucket', name, spec);

describe('steps', () => {
  test('users go before their config, its Secret and their Namespace', () => {
    expect(stepNames(graphOf([namespace('orders'), ...shop()]))).toEqual([
      ['receipts', 'private'],
      ['main'],
      ['prod'],
      ['login'],
      ['orders'],
    ]);
  });

  test('an object that is only named is a node, is in no step, and still passes the order on', () => {
    const database = resource('rds/Instance', 'db', { writeConnectionSecretToRef: { name: 'db-login' } });
    const graph = graphOf([database, config('sql', 'orders', { login: 'db-login' })]);
    expect(stepNames(graph)).toEqual([['sql'], ['db']]);
    expect(graph.nodes.filter(({ declared }) => !declared).map(({ id }) => id)).toEqual([
      'Namespace/orders',
      'ProviderConfig.aws.m.upbound.io/orders/prod',
      'Secret/orders/db-login',
    ]);
  });

  test('a protecting Usage goes before what it protects', () => {
    expect(stepNames(graphOf([bucket('a'), usage('keep', bucket('a'))]))).toEqual([['keep'], ['a']]);
  });

  test('an ordering Usage lasts as long as its user', () => {
    const graph = graphOf([
      bucket('first', refersTo('user')),
      bucket('user'),
      bucket('held'),
      usage('hold', bucket('held'), bucket('user')),
    ]);
    expect(stepNames(graph)).toEqual([['first'], ['user', 'hold'], ['held']]);
  });

  test('guards and packages that nothing names go last, and an unknown kind, which may be a composite, goes first', () => {
    const object = (apiVersion: string, kind: string, name: string) => ({ apiVersion, kind, metadata: { name } });
    const steps = stepNames(
      graphOf([
        ...shop(),
        object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'guard'),
        object('pkg.crossplane.io/v1', 'Configuration', 'platform'),
        object('example.org/v1', 'XNetwork', 'network'),
      ]),
    );
    expect([steps[0], steps.at(-1)]).toEqual([
      ['receipts', 'private', 'network'],
      ['platform', 'guard'],
    ]);
  });

  test('a config waits for the composites, whose children may use it, unless it needs one', () => {
    const definition = {
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      metadata: { name: 'xrd' },
      spec: {
        group: 'example.org',
        scope: 'Namespaced',
        names: { kind: 'XCluster', plural: 'xclusters' },
        versions: [{ name: 'v1', served: true }],
      },
    };
    const spec = { writeConnectionSecretToRef: { name: 'kubeconfig' } };
    const composite = {
      apiVersion: 'example.org/v1',
      kind: 'XCluster',
      metadata: { name: 'cluster', namespace: 'orders' },
      spec,
    };
    const graph = graphOf([definition, composite, config('prod'), config('inside', 'orders', { login: 'kubeconfig' })]);
    expect(stepNames(graph)).toEqual([['inside'], ['cluster'], ['xrd', 'prod']]);
    expect([named(graph, 'cluster').fate, graph.cycles]).toEqual(['unknown', []]);
  });

  test('a chain of 20,000 needs no deep stack', () => {
    const { steps } = graphOf(chain(20_000));
    expect(steps).toHaveLength(20_000);
    expect(steps[19_999]).toEqual(['SecurityGroup.ec2.aws.m.upbound.io/orders/link-19999']);
  });

  test('every edge is kept by the steps or lies in a named cycle, in any order of the input', () => {
    const link = fc.tuple(fc.nat(7), fc.nat(7));
    fc.assert(
      fc.property(fc.array(link, { maxLength: 10 }), fc.array(link, { maxLength: 6 }), (references, usages) => {
        const buckets = Array.from({ length: 8 }, (_, own) =>
          bucket(`b${own}`, refersTo(...references.filter(([from]) => from === own).map(([, to]) => `b${to}`))),
        );
        const manifests = [
          ...buckets,
          ...usages.map(([by, of], position) => usage(`u${position}`, buckets[of], buckets[by])),
          config('prod'),
          secret('login'),
        ];
        const graph = graphOf(manifests, { checked: true });
        const depth = (id: string) => graph.nodes.find((node) => node.id === id)!.depth;
        for (const { from, to, strength } of graph.edges) {
          const around = graph.cycles.filter(({ nodes }) => nodes.includes(from) && nodes.includes(to));
          const excused = around.some((cycle) => strength === 'retries' || cycle.strength === 'strands');
          expect(depth(from) < depth(to) || excused).toBe(true);
        }
        for (const { path } of graph.cycles) {
          expect(path.length).toBeGreaterThan(1);
          const links = path.map((from, position) =>
            expect.objectContaining({ from, to: path[(position + 1) % path.length] }),
          );
          expect(graph.edges).toEqual(expect.arrayContaining(links));
        }
        expect(graph.steps.flat()).toHaveLength(manifests.length);
        expect(graphOf([...manifests].reverse(), { checked: true })).toEqual(graph);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe('cycles', () => {
  const cyclesOf = (graph: Graph) => graph.cycles.map(({ path, strength }) => [names(graph, path), strength]);

  test('Usages in a circle strand', () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => bucket(name));
    expect(cyclesOf(graphOf([a, b, c, usage('1', c, a), usage('2', b, c), usage('3', a, b)]))).toEqual([
      [['a', 'c', 'b'], 'strands'],
    ]);
  });

  test('references in a circle share a step', () => {
    const graph = graphOf([bucket('a', refersTo('b')), bucket('b', refersTo('a')), bucket('before', refersTo('a'))]);
    expect(cyclesOf(graph)).toEqual([[['a', 'b'], 'retries']]);
    expect(stepNames(graph)).toEqual([['before'], ['a', 'b']]);
  });

  test('a reference gives way to a Usage', () => {
    const graph = graphOf([bucket('a', refersTo('b')), bucket('b'), usage('hold', bucket('a'), bucket('b'))]);
    expect(cyclesOf(graph)).toEqual([[['a', 'b'], 'retries']]);
    expect(named(graph, 'b').depth).toBeLessThan(named(graph, 'a').depth);
  });
});

describe('nodes', () => {
  test.each([
    [{}, 'destroyed'],
    [{ managementPolicies: ['Observe'] }, 'kept'],
    [{ annotations: { 'crossplane.io/paused': 'true' } }, 'stuck'],
    [{ managementPolicies: ['${POLICY}'] }, 'unknown'],
  ])('a resource with %j is %s', (spec, fate) => {
    expect(named(graphOf([bucket('a', spec)]), 'a').fate).toBe(fate);
  });

  test('only a Usage that blocks, and has no user, protects', () => {
    const toothless = { ...usage('2', bucket('b')), kind: 'ClusterUsage' };
    const graph = graphOf([
      bucket('a'),
      bucket('b'),
      bucket('c'),
      usage('1', bucket('a')),
      toothless,
      usage('3', bucket('c'), bucket('b')),
    ]);
    expect(graph.nodes.filter((node) => node.protected).map(({ name }) => name)).toEqual(['a']);
  });

  test('an engine that only refuses to prune still deletes at a teardown', () => {
    const withOption = (name: string, option: string) =>
      bucket(name, { annotations: { 'argocd.argoproj.io/sync-options': option } });
    const graph = graphOf([withOption('a', 'Delete=false'), withOption('b', 'Prune=false')]);
    expect(graph.nodes.filter((node) => node.leftInCluster).map(({ name }) => name)).toEqual(['a']);
  });

  test('namesakes in two groups are told apart', () => {
    const labels = graphOf([config('prod'), config('prod', 'orders', { group: 'gcp.m.upbound.io' })]).nodes.map(
      ({ label }) => label,
    );
    expect(labels).toEqual([
      'Namespace orders',
      'ProviderConfig.aws.m.upbound.io orders/prod',
      'ProviderConfig.gcp.m.upbound.io orders/prod',
      'Secret orders/login',
    ]);
  });

  test('objects with only generateName stay apart', () => {
    const job = () => ({ apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName: 'migrate-' } });
    expect(graphOf([job(), job()]).steps).toEqual([['Job.batch/migrate-*', 'Job.batch/migrate-*#2']]);
  });
});
