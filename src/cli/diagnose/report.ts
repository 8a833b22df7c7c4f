import { createColors } from 'picocolors';
import { FindingObject } from '../../check/finding';
import { Step } from '../../diagnose/cause';
import { Diagnosis } from '../../diagnose/diagnose';
import { describeExternal } from '../../diagnose/external-resources';
import { ModelObject } from '../../model/model-object';
import { counted, markdownText, printable } from '../../report/escape';
import { PAINT } from '../../report/text';
import { SEVERITIES, SeverityName } from '../../rules/rule';
import { listed } from '../../rules/wording';

export interface DiagnosisReport {
  readonly diagnoses: readonly Diagnosis[];
  /** What the snapshot lacks. */
  readonly gaps: readonly string[];
  readonly objects: number;
}

const MAX_NAMED = 10;
const GAP_REMEDY = 'take a snapshot with `cdk8s-crossplane snapshot`, as a user who may list all kinds';
const BEFORE =
  'Suspend your GitOps engine, or it will undo these steps. Take them in order, and read each before you run it.';
const AFTER = 'Afterwards, diagnose a new snapshot: one cause may have hidden another.';

/** A step as one shell command, which stops at the first part that fails even when it is pasted into a terminal. */
function scriptOf({ commands = [], needsDecision }: Step): string {
  return commands.map((command) => (needsDecision ? '# ' : '') + printable(command)).join(' &&\n');
}

/** The labelled lines before and after a diagnosis' steps. */
function remarksOf({
  blocked,
  waiting,
  leftBehind,
  leftByLastResort,
}: Diagnosis): Record<'before' | 'after', string[][]> {
  const lastResort =
    'if these steps are impossible, --last-resort prints the commands that remove the finalizers. That leaves ' +
    `${listed(leftByLastResort.map(describeExternal), MAX_NAMED)} behind.`;
  return {
    before: [
      ['blocked', listed(blocked, MAX_NAMED)],
      ...(waiting.length ? [['waiting', listed(waiting, MAX_NAMED)]] : []),
    ],
    after: [
      ...leftBehind.map((resource) => ['stays in the cloud', describeExternal(resource)]),
      ...(leftByLastResort.length ? [['last resort', lastResort]] : []),
    ],
  };
}

export function countOf({ diagnoses }: DiagnosisReport, severity: SeverityName): number {
  return diagnoses.filter((each) => each.severity === severity).length;
}

function summaryOf(report: DiagnosisReport): string {
  const counts = SEVERITIES.filter((each) => countOf(report, each)).map((each) => counted(countOf(report, each), each));
  const verdict = counts.join(', ') || `${report.gaps.length ? 'none of them' : 'nothing'} is terminating or refused`;
  const caveat = report.gaps.length ? ' The rest of the cluster was not seen.' : '';
  return `Looked at ${counted(report.objects, 'object')}: ${verdict}.${caveat}`;
}

function needsAction({ diagnoses }: DiagnosisReport): boolean {
  return diagnoses.some(({ severity }) => severity === 'error');
}

export function renderText(report: DiagnosisReport, color: boolean): string {
  const colors = createColors(color);
  const labelled = ([label, text]: string[]): string => `  ${colors.blue(`${label}:`)} ${printable(text)}`;
  const blockOf = (diagnosis: Diagnosis): string => {
    const { severity, cause, message, steps } = diagnosis;
    const { before, after } = remarksOf(diagnosis);
    return [
      colors.bold(`${colors[PAINT[severity]](`${severity}[${cause}]`)}: ${printable(message)}`),
      ...before.map(labelled),
      ...steps.flatMap((step, index) => [
        `  ${colors.blue(`${index + 1}.`)} ${printable(step.description)}`,
        ...(step.commands?.length ? [scriptOf(step).replace(/^/gm, '       ')] : []),
      ]),
      ...after.map(labelled),
    ].join('\n');
  };
  const gaps = report.gaps.map((gap) => colors.bold(`${colors.cyan('not seen')}: ${printable(gap)}`));
  const blocks = [
    gaps.length ? [...gaps, labelled(['fix', GAP_REMEDY])].join('\n') : '',
    needsAction(report) ? BEFORE : '',
    ...report.diagnoses.map(blockOf),
    colors.bold(summaryOf(report)) + (needsAction(report) ? `\n${colors.dim(AFTER)}` : ''),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** For a ticket or an incident's log. */
export function renderMarkdown(report: DiagnosisReport): string {
  const labelled = ([label, text]: string[]): string => `**${label}:** ${markdownText(text)}`;
  const blocksOf = (diagnosis: Diagnosis): string[] => {
    const { before, after } = remarksOf(diagnosis);
    return [
      `### ${diagnosis.severity}: \`${diagnosis.cause}\``,
      labelled(['problem', diagnosis.message]),
      ...before.map(labelled),
      ...diagnosis.steps.flatMap((step, index) => [
        labelled([`step ${index + 1}`, step.description]),
        // Every line starts with a command's name or a #, so none can close the fence.
        step.commands?.length ? `\`\`\`sh\n${scriptOf(step)}\n\`\`\`` : '',
      ]),
      ...after.map(labelled),
    ];
  };
  const blocks = [
    '## cdk8s-crossplane diagnose',
    `**${summaryOf(report)}**`,
    ...report.gaps.map((gap) => labelled(['not seen', gap])),
    needsAction(report) ? `${BEFORE} ${AFTER}` : '',
    ...report.diagnoses.flatMap(blocksOf),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** A finding has the fields that those of `check` have, and more. */
export function renderJson(report: DiagnosisReport): string {
  const findings = report.diagnoses.map(({ cause, severity, message, blocked, waiting, steps, ...left }) => ({
    rule: cause,
    severity,
    outcome: 'stuck',
    message,
    fix: steps.flatMap((step) => [step.description, scriptOf(step)].filter(Boolean)).join('\n'),
    objects: blocked.map(addressOf),
    waiting: waiting.map(addressOf),
    steps: steps.map((step) => ({
      description: step.description,
      command: scriptOf(step) || undefined,
      files: step.files ?? [],
    })),
    ...left,
  }));
  const unseen = report.gaps.map((reason) => ({ what: 'a part of the cluster', reason, remedy: GAP_REMEDY }));
  const [errors, warnings, notes] = (['error', 'warning', 'note'] as const).map((each) => countOf(report, each));
  const summary = { objects: report.objects, errors, warnings, notes };
  return `${JSON.stringify({ findings, unseen, summary }, undefined, 2)}\n`;
}

function addressOf({ apiVersion, kind, name, namespace, origin }: ModelObject): FindingObject {
  return { apiVersion, kind, name, namespace, file: origin.file, line: origin.line };
}
