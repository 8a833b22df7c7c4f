import { ChartPlan } from './charts';
import { Code, data, imported, joined, Leaf, lineComment, record, withoutLeaves } from './code';
import { Defined } from './constructs/context';
import { SourceFile, Variables } from './source-file';

const BODY = '    ';

/** A chart with the code of its objects. */
export interface WrittenChart extends ChartPlan {
  readonly className: string;
  readonly constructs: readonly Defined[];
}

/** How the charts of one app pass constructs to each other. */
export class Wiring {
  private readonly chartOf = new Map<Defined, WrittenChart>();
  private readonly usedBy = new Map<WrittenChart, Set<Defined>>();
  private readonly exported = new Set<Defined>();
  private readonly names = new Map<Defined, string>();

  public constructor(
    charts: readonly WrittenChart[],
    public readonly variables: Variables,
  ) {
    for (const chart of charts) {
      chart.constructs.forEach((construct) => this.chartOf.set(construct, chart));
      const used = leavesOf(chart).flatMap((leaf) => (leaf.form === 'variable' ? [leaf.of] : []));
      this.usedBy.set(chart, new Set(used));
      this.propsOf(chart).forEach((construct) => this.exported.add(construct));
      for (const construct of used.filter((each) => !this.names.has(each))) {
        const { name, kind } = construct.object;
        this.names.set(
          construct,
          this.names.get(construct) ?? variables.claim(name, construct.family === 'config' ? 'Config' : kind),
        );
      }
    }
  }

  /** Undefined if no code uses the construct. */
  public nameOf(construct: Defined): string | undefined {
    return this.names.get(construct);
  }

  public ownerOf(construct: Defined): WrittenChart {
    return this.chartOf.get(construct)!;
  }

  /** The constructs of other charts that this one uses. */
  public propsOf(chart: WrittenChart): Defined[] {
    return [...this.usedBy.get(chart)!].filter((construct) => this.ownerOf(construct) !== chart);
  }

  /** The constructs of this chart that others use. */
  public fieldsOf(chart: WrittenChart): Defined[] {
    return chart.constructs.filter((construct) => this.exported.has(construct));
  }
}

function leavesOf({ constructs }: WrittenChart): Leaf[] {
  const leaves: Leaf[] = [];
  for (const { code } of constructs) {
    withoutLeaves(code, (leaf) => (leaves.push(leaf), ''));
  }
  return leaves;
}

/** The source of a chart's class. */
export function writeChartFile(chart: WrittenChart, wiring: Wiring, file: SourceFile): string {
  const { className, namespace } = chart;
  const [props, fields] = [wiring.propsOf(chart), wiring.fieldsOf(chart)];
  const nameOf = (construct: Defined): string => wiring.nameOf(construct)!;
  const shared = sharedConstants(chart, wiring.variables, file);
  const print = (code: Code): string =>
    file.print(code, BODY, (leaf) =>
      leaf.form === 'variable' ? nameOf(leaf.of) : shared.codeFor(leaf as Leaf & { form: 'shared' }),
    );
  const member = (modifiers: string, construct: Defined): string =>
    `  ${modifiers} ${nameOf(construct)}: ${print(construct.type)};\n`;

  const options = namespace === undefined ? '' : `, ${print(record({ namespace: data(namespace) }))}`;
  const opening = [
    `super(scope, id${options});`,
    ...(props.length ? [print(joined('const ', destructuring(props.map(nameOf)), ' = props;'))] : []),
  ];
  const paragraphs = [
    opening,
    shared.declarations.map(print),
    ...chart.constructs.map((construct) => statementsOf(construct, wiring.nameOf(construct), print)),
    fields.map((construct) => `this.${nameOf(construct)} = ${nameOf(construct)};`),
  ];
  const body = paragraphs
    .filter((lines) => lines.length)
    .map((lines) => lines.map((line) => `${BODY}${line}\n`).join(''))
    .join('\n');
  const propsType = props.length
    ? `export interface ${className}Props {\n${props.map((each) => member('readonly', each)).join('')}}\n\n`
    : '';
  const members = fields.length ? `${fields.map((each) => member('public readonly', each)).join('')}\n` : '';
  const parameters = `scope: ${file.import('constructs', 'Construct')}, id: string${props.length ? `, props: ${className}Props` : ''}`;
  const base = print(imported('Chart', 'cdk8s'));
  return `${file.imports}
${propsType}export class ${className} extends ${base} {
${members}  public constructor(${parameters}) {
${body}  }
}
`;
}

function destructuring(names: readonly string[]): string {
  const line = `{ ${names.join(', ')} }`;
  return line.length <= 100 ? line : `{\n${names.map((name) => `${BODY}  ${name},\n`).join('')}${BODY}}`;
}

function statementsOf(
  { code, calls = [], comment }: Defined,
  name: string | undefined,
  print: (code: Code) => string,
): string[] {
  const statements = name
    ? [joined(`const ${name} = `, code), ...calls.map((each) => joined(name, each))]
    : [joined(code, ...calls)];
  return [...(comment ? [lineComment(comment)] : []), ...statements.map((each) => `${print(each)};`)];
}

/** Gives a constant to each reference by name that the chart has more than once. */
function sharedConstants(
  chart: WrittenChart,
  variables: Variables,
  file: SourceFile,
): { declarations: Code[]; codeFor(leaf: Leaf & { form: 'shared' }): Code } {
  const seen = new Set<string>();
  const names = new Map<string, string>();
  const declarations: Code[] = [];
  for (const leaf of leavesOf(chart).filter((each) => each.form === 'shared')) {
    const text = file.print(leaf.code, '');
    if (seen.has(text) && !names.has(text)) {
      names.set(text, variables.claim(leaf.name, leaf.kind));
      declarations.push(joined(`const ${names.get(text)} = `, leaf.code, ';'));
    }
    seen.add(text);
  }
  return { declarations, codeFor: ({ code }) => names.get(file.print(code, '')) ?? code };
}
