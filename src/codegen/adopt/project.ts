import { WrittenApp } from './app';
import { writeChartFile, WrittenChart } from './chart-file';
import { slugOf } from './charts';
import { call, Code, data, imported, joined, record } from './code';
import { ImportedKinds } from './imported-kinds';
import { Remark, Selected } from './objects/select';
import { Withheld } from './objects/withheld';
import { SECRETS_MODULE, writeSecretsFile } from './secrets-file';
import { IMPORTS_FOLDER, ProjectNames, SourceFile, Variables } from './source-file';
import { Catalog } from '../../catalog/catalog';
import { Finding } from '../../check/finding';
import { runChecks } from '../../check/run-checks';
import { groupBy } from '../../model/collections/multimap';
import { Model } from '../../model/model';
import { counted } from '../../report/escape';
import { STRICTER_AT_SYNTH, SYNTH_RULES } from '../../rules/at-synth';
import { listed } from '../../rules/wording';
import { NameSpace } from '../names';

export const OUTPUT_FOLDER = 'dist';
const MAX_LISTED_DOUBTS = 20;

export interface ProjectInput {
  /** The objects of each app, by a name for it. They are applied and pruned together. */
  readonly apps: ReadonlyMap<string, readonly Selected[]>;
  readonly catalog: Catalog;
  readonly kinds: ImportedKinds;
  /** It has withheld nothing yet. */
  readonly withheld: Withheld;
}

/** The source of a cdk8s project. */
export interface Project {
  /** By their paths in its folder, with forward slashes. */
  readonly files: Map<string, string | Buffer>;
  /** The folder that each app writes. */
  readonly outputs: ReadonlyMap<string, string>;
  readonly charts: readonly WrittenChart[];
  readonly remarks: readonly Remark[];
  /** The findings for which its synth will fail. */
  readonly refusals: readonly Finding[];
}

/** Writes the TypeScript that synthesizes these objects. */
export function writeProject({ apps, catalog, kinds, withheld }: ProjectInput): Project {
  const files = new Map<string, string | Buffer>(
    [...kinds.files].map(([path, text]) => [`${IMPORTS_FOLDER}/${path}`, text]),
  );
  const [folders, classNames, mainVariables] = [new NameSpace(), new NameSpace(['Chart']), new Variables()];
  const outputs = new Map<string, string>();
  const charts: WrittenChart[] = [];
  const refusals: Finding[] = [];
  const main = new SourceFile('.', { withheld: withheld.values, groupName: String });
  const sections: string[] = [];

  for (const [name, documents] of apps) {
    const folder = apps.size > 1 ? folders.claim(slugOf(name) || 'root', '-') : '';
    const { errors, stricterRules } = judge(documents, kinds);
    refusals.push(...errors);
    const live = new Set(documents.filter(({ isLive }) => isLive).map(({ origin }) => origin));
    const model = new Model(
      documents.map((document) => withheld.from(document)),
      { catalog },
    );
    const variables = new Variables();
    const groups = new Set(model.objects.map(({ group }) => group));
    // The modules get the short names, and a variable that would have one of them is numbered.
    const names: ProjectNames = { withheld: withheld.values, groupName: (group) => variables.ofGroup(group, groups) };
    model.objects.filter((object) => kinds.classOf(object)).forEach(({ group }) => names.groupName(group));
    const input = {
      model,
      kinds,
      stricterRules,
      isFromCluster: ({ origin }: Pick<Selected, 'origin'>) => live.has(origin),
    };
    const app = new WrittenApp(input, variables, classNames, folder);

    for (const chart of app.charts) {
      const module = ['charts', folder, chart.id].filter(Boolean).join('/');
      files.set(`${module}.ts`, writeChartFile(chart, app.wiring, new SourceFile(folder ? '../..' : '..', names)));
      main.import(`./${module}`, chart.className);
    }
    const statements = appStatements(app, folder, mainVariables);
    sections.push(statements.map((each) => `${main.print(each, '')}\n`).join(''));
    outputs.set(name, [OUTPUT_FOLDER, folder].filter(Boolean).join('/'));
    charts.push(...app.charts);
  }

  files.set('main.ts', `${main.imports}\n${sections.join('\n')}`);
  if (withheld.values.size > 0) {
    files.set(`${SECRETS_MODULE}.ts`, writeSecretsFile([...withheld.values.values()]));
  }
  return { files, outputs, charts, refusals, remarks: remarksOn(withheld) };
}

/** What a synth will say of the objects. */
function judge(documents: readonly Selected[], kinds: ImportedKinds): { errors: Finding[]; stricterRules: string[] } {
  const severities = Object.fromEntries(STRICTER_AT_SYNTH.map((rule) => [rule, 'error' as const]));
  // An app knows of a kind only what its generated class says.
  const catalog = Catalog.builtIn().withFacts(kinds.facts);
  const { findings } = runChecks(new Model(documents, { catalog }), { severities }, SYNTH_RULES);
  const errors = findings.filter(({ severity }) => severity === 'error');
  return {
    errors: errors.filter(({ rule }) => !STRICTER_AT_SYNTH.includes(rule)),
    stricterRules: STRICTER_AT_SYNTH.filter((id) => errors.some(({ rule }) => rule === id)),
  };
}

function appStatements(app: WrittenApp, folder: string, variables: Variables): Code[] {
  const name = folder ? variables.claim(folder, 'App') : 'app';
  const outdir = call(
    imported('join', 'node:path'),
    '__dirname',
    data(OUTPUT_FOLDER),
    folder ? data(folder) : undefined,
  );
  const { wiring } = app;
  const shared = app.charts.filter((chart) => wiring.fieldsOf(chart).length > 0);
  const variableOf = new Map(shared.map((chart) => [chart, variables.claim(chart.className, 'Chart')]));
  const charts = app.charts.map((chart) => {
    const props = wiring.propsOf(chart).map((construct) => {
      const field = wiring.nameOf(construct)!;
      return [field, `${variableOf.get(wiring.ownerOf(construct))}.${field}`] as const;
    });
    const creation = call(`new ${chart.className}`, name, data(chart.id), props.length ? record(props) : undefined);
    return joined(variableOf.has(chart) ? `const ${variableOf.get(chart)} = ` : '', creation, ';');
  });
  const creation = call(joined('new ', imported('App', 'cdk8s')), record({ outdir }));
  const settings = app.settingsOf(name);
  return [
    joined(`const ${name} = `, creation, ';'),
    '',
    ...settings,
    ...(settings.length ? [''] : []),
    ...charts,
    '',
    `${name}.synth();`,
  ];
}

function remarksOn({ values, rounded, doubtful }: Withheld): Remark[] {
  const remarks: Remark[] = [];
  const byFile = groupBy([...values.values()], ({ original }) => original?.file ?? '');
  const unknown = byFile.get('') ?? [];
  byFile.delete('');
  if (byFile.size) {
    const text =
      `kept ${counted(values.size - unknown.length, 'secret value')} out of the source. ${SECRETS_MODULE}.ts reads each at synth, ` +
      `from an environment variable or else from ${listed([...byFile.keys()])}`;
    remarks.push({ severity: 'warning', text });
  }
  for (const { variable, place, isJson } of unknown) {
    const text =
      `${place} is secret, so it is not in the source. Synth fails until the environment variable ${variable} gives it` +
      `${isJson ? ' as JSON' : ''}`;
    remarks.push({ severity: 'warning', text });
  }
  if (doubtful.length) {
    const text = `look at ${listed(doubtful, MAX_LISTED_DOUBTS)} before you commit: each is in the source, and may be a credential`;
    remarks.push({ severity: 'warning', text });
  }
  for (const place of rounded) {
    const text = `${place} is too large to be read exactly, and its last digits may have changed: compare it with the original`;
    remarks.push({ severity: 'warning', text });
  }
  return remarks;
}
