import { Graph, GraphEdge, GraphFinding, GraphNode } from './graph';
import { idOf, idOfMention, idsOf, nodeNameOf } from './ids';
import { teardownOrder } from './teardown-order';
import { Finding } from '../../check/finding';
import { groupBy } from '../../model/collections/multimap';
import { isOpaque } from '../../model/composed';
import { fateIn } from '../../model/deletion/deletion';
import { Edge } from '../../model/edges';
import { isKept } from '../../model/engines';
import { formatPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { SEVERITIES } from '../../rules/rule';
import { listed } from '../../rules/wording';
import { NotJudged } from '../not-judged';
import { Report } from '../report';

/** The model as plain data, sorted by identity so that the order of files and documents does not show. */
export function buildGraph(
  model: Model,
  { findings, notJudged, unseen = [] }: Pick<Report, 'findings' | 'notJudged' | 'unseen'>,
): Graph {
  const modelEdges = [...model.edges, ...usageEdges(model)];
  const ids = idsOf(model);
  const id = (object: ModelObject): string => ids.get(object) as string;
  const objects = sortedBy([...ids.keys()], id);
  const describeEdge = ({ from, to, kind, strength, field }: Edge): GraphEdge => ({
    from: id(from),
    to: id(to),
    kind,
    strength,
    ...(field && { field: formatPath(field) }),
  });
  const distinct = new Map(modelEdges.map((edge) => [Object.values(describeEdge(edge)).join('\0'), edge]));
  const edges = sortedBy([...distinct], ([key]) => key).map(([, edge]) => edge);

  const { depths, cycles } = teardownOrder(model, objects, edges);
  const namesakes = groupBy(objects, String);
  const nodes = objects.map((object): GraphNode => ({
    id: id(object),
    label: labelOf(object, namesakes.get(String(object))?.some(({ group }) => group !== object.group) ?? false),
    ...describeNode(model, object),
    depth: depths.get(object) ?? 0,
  }));
  return {
    nodes,
    edges: edges.map(describeEdge),
    selections: model.selections.map(({ selectors, targets }) => ({
      selectors: selectors.map(({ from, field }) => ({ from: id(from), field: formatPath(field) })),
      targets: targets.map(id),
    })),
    steps: stepsOf(nodes),
    cycles: sortedBy(
      cycles.map(({ members, path, strength }) => ({ nodes: members.map(id).sort(), path: path.map(id), strength })),
      ({ path }) => path.join('\0'),
    ),
    findings: sortedBy(
      findings.map(identifyObjects),
      ({ severity, rule, message }) => `${SEVERITIES.indexOf(severity)} ${rule} ${message}`,
    ),
    caveats: [
      ...caveatsOf(model, notJudged),
      ...(unseen.length ? [`what could not be seen is left out: ${listed(unseen.map(({ what }) => what))}`] : []),
    ],
  };
}

/** The declared nodes by depth. A depth that holds only undeclared ones is no step. */
export function stepsOf(nodes: readonly GraphNode[]): string[][] {
  return [...groupBy(nodes, ({ declared, depth }) => (declared ? depth : undefined))]
    .sort(([left], [right]) => left - right)
    .map(([, step]) => step.map(({ id }) => id));
}

/** The model links a Usage's user to its target. The Usage itself must also be deleted before its target. */
function usageEdges(model: Model): Edge[] {
  return model.usages.flatMap(({ object, of, blocks }): Edge[] =>
    blocks && of.target && of.target !== object
      ? [{ from: object, to: of.target, kind: 'usage', strength: 'strands', field: ['spec', 'of'] }]
      : [],
  );
}

function labelOf(object: ModelObject, withGroup: boolean): string {
  const label = idOf({ ...object, group: withGroup ? object.group : '', name: nodeNameOf(object) }).replace('/', ' ');
  return object.origin.live ? `${label} (in the cluster)` : label;
}

function describeNode(model: Model, object: ModelObject): Omit<GraphNode, 'id' | 'label' | 'depth'> {
  const {
    group,
    kind,
    namespace,
    role,
    declared,
    origin: { file, line },
  } = object;
  const fate = declared ? fateIn(model, object) : undefined;
  return {
    group,
    kind,
    ...(namespace && { namespace }),
    name: nodeNameOf(object),
    role,
    declared,
    ...(file && { file, line }),
    ...(fate && { fate }),
    ...(model.usagesOf(object).some(({ by }) => !by) && { protected: true }),
    ...(isKept(object, 'teardown') && { leftInCluster: true }),
  };
}

function identifyObjects(finding: Finding): GraphFinding {
  const objects = finding.objects.map((object) => ({ id: idOfMention(object), ...object }));
  return { ...finding, objects };
}

function caveatsOf(model: Model, notJudged: readonly NotJudged[]): string[] {
  const files = [...new Set(notJudged.map(({ file }) => file))].sort();
  const repeated = [...model.index.repeats.keys()].map(String).sort();
  const used = new Set(model.renderings.map(({ composition }) => composition));
  const unused = model.withRole('composition').filter((composition) => !used.has(composition));
  const opaque = model.renderings.filter(isOpaque).map(({ composite }) => composite);
  return [
    ...(files.length
      ? [`templates, patches and incomplete objects are left out (${listed(files)}): pass the rendered manifests`]
      : []),
    ...(repeated.length
      ? [
          `of objects declared more than once (${listed(repeated)}), only the first declaration counts: ` +
            'pass one environment at a time',
        ]
      : []),
    ...(unused.length
      ? [`the resources that a Composition creates for composites outside the input are not shown (${listed(unused)})`]
      : []),
    ...(opaque.length
      ? [
          `not all that ${listed(opaque)} may compose could be rendered, ` +
            'so some resources and what they need are not shown',
        ]
      : []),
  ];
}

/** By code unit, which is the same in every locale. */
function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((left, right) => (left.key < right.key ? -1 : Number(left.key > right.key)))
    .map(({ item }) => item);
}
