import fc from 'fast-check';
import { graphOf, labelled, resource, selecting, usage, yamlOf } from './fixtures';
import { Model } from '../../../src/model/model';
import { EdgesWithSelections } from '../../../src/model/selections';
import { GraphIndex } from '../../../src/report/graph/graph-index';
import { renderGraphJson } from '../../../src/report/graph/json';
import { runCli } from '../../cli/run-cli';

/** A Usage sets more rules to work. */
const withUsage = (manifests: object[]) => [...manifests, usage('order', manifests[0], manifests[1])];
const graph = async (count: number, ...args: string[]) =>
  (await runCli(['graph', '-', ...args], { stdin: yamlOf(withUsage(selecting(count))) })).stdout;

afterEach(() => jest.restoreAllMocks());

describe.each([[[]], [['--users-of', 'ProviderConfig/prod']], [['--users-of', 'Subnet/subnet-0']]])(
  'with %j',
  (args) => {
    test.each(['text', 'mermaid', 'dot', 'html'])(
      'ten times the selectors and targets are about ten times the work and the output, as %s',
      async (format) => {
        const costOf = async (count: number) => {
          const spies = [
            jest.spyOn(EdgesWithSelections.prototype, 'allAt'),
            jest.spyOn(EdgesWithSelections.prototype, 'singleAt'),
            jest.spyOn(GraphIndex.prototype, 'neighbours'),
          ];
          const output = await graph(count, '--format', format, ...args);
          const answers = spies
            .flatMap(({ mock }): any[] => mock.results)
            .map(({ value }) => value.size ?? value.length);
          jest.restoreAllMocks();
          // Only the data of the page grows.
          const size = (/id="graph">(.*)/.exec(output)?.[1] ?? output).length;
          return { edges: answers.reduce((sum, answer) => sum + answer, 0), size };
        };
        const [small, large] = [await costOf(20), await costOf(200)];
        expect(small.edges).toBeGreaterThan(0);
        expect(large.edges / small.edges).toBeLessThan(11);
        expect(large.size / small.size).toBeLessThan(11);
      },
    );
  },
);

test('JSON has an edge for each pair, in order, and comes in pieces', async () => {
  const text = await graph(30, '--format', 'json');
  const json = JSON.parse(text);
  expect(text).toBe(`${JSON.stringify(json, undefined, 2)}\n`);
  expect(Object.keys(json)).toEqual(['nodes', 'edges', 'steps', 'cycles', 'findings', 'caveats']);
  const references = json.edges.filter(({ kind }) => kind === 'reference');
  expect(new Set(references.map(({ from, to }) => `${from} ${to}`)).size).toBe(900);
  expect(references[0]).toEqual({
    from: 'SubnetGroup.rds.aws.m.upbound.io/orders/group-0',
    to: 'Subnet.ec2.aws.m.upbound.io/orders/subnet-0',
    kind: 'reference',
    strength: 'retries',
    field: 'spec.forProvider.subnetIdSelector',
  });
  const keys = json.edges.map((edge) => Object.values(edge).join('\0'));
  expect(keys).toEqual([...keys].sort());
  expect([...renderGraphJson(graphOf(selecting(30)))].length).toBeGreaterThan(3);
});

test('JSON without edges is still JSON', () => {
  const text = [...renderGraphJson(graphOf([]))].join('');
  expect(text).toBe(`${JSON.stringify(JSON.parse(text), undefined, 2)}\n`);
});

test('Mermaid links the selectors to their targets through one box', async () => {
  const diagram = await graph(20, '--format', 'mermaid');
  expect(diagram).toContain('s1["each selects<br>20 objects"]');
  expect([diagram.match(/\| s1$/gm)!.length, diagram.match(/^ {2}s1 -/gm)!.length]).toEqual([20, 20]);
});

test('a selection gives the same steps, cycles and users as references by name', () => {
  const SIZE = 24;
  const item = fc.nat(SIZE - 1);
  const some = fc.uniqueArray(item, { minLength: 9, maxLength: 12 });
  const links = fc.array(fc.tuple(item, item), { maxLength: 5 });
  fc.assert(
    fc.property(some, some, fc.nat(SIZE), links, links, (selectors, chosen, shift, references, usages) => {
      // The shift makes the two sides overlap much, little or not at all.
      const targets = chosen.map((target) => (selectors.includes(target) && target < shift ? target + SIZE : target));
      const manifestsWith = (link: object) => {
        const checks = Array.from({ length: 2 * SIZE }, (_, own) =>
          labelled(
            resource('route53/HealthCheck', `w${own}`, {
              forProvider: selectors.includes(own) ? link : {},
              references: references
                .filter(([from]) => from === own)
                .map(([, to]) => ({ dependsOn: { name: `w${to}`, namespace: 'orders' } })),
            }),
            { chosen: String(targets.includes(own)) },
          ),
        );
        return [...checks, ...usages.map(([by, of], position) => usage(`u${position}`, checks[of], checks[by]))];
      };
      const selected = manifestsWith({ childHealthchecksSelector: { matchLabels: { chosen: 'true' } } });
      expect(new Model(selected.map((manifest) => ({ manifest, origin: {} }))).selections).toHaveLength(1);
      const [bySelector, byName] = [
        graphOf(selected),
        graphOf(manifestsWith({ childHealthchecksRefs: targets.map((target) => ({ name: `w${target}` })) })),
      ];
      expect(bySelector.steps).toEqual(byName.steps);
      const membersOf = ({ cycles }) => cycles.map(({ nodes, strength }) => `${strength} ${nodes}`).sort();
      expect(membersOf(bySelector)).toEqual(membersOf(byName));
      const [index, expected] = [new GraphIndex(bySelector), new GraphIndex(byName)];
      for (const { path } of bySelector.cycles) {
        path.forEach((id, at) => expect(expected.neighbours(id, 'needs').has(path[(at + 1) % path.length])).toBe(true));
      }
      for (const { id } of byName.nodes) {
        expect([...index.reach([id], 'neededBy').keys()].sort()).toEqual(
          [...expected.reach([id], 'neededBy').keys()].sort(),
        );
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});
