import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { BASELINE_FORMAT, BaselineEntry, baselineOf, splitByBaseline } from '../../check/baseline';
import { CommandError } from '../../input/command-error';
import { readText } from '../../input/files';
import { Unit } from '../../model/sources/unit';
import { Report } from '../../report/report';
import { SEVERITIES } from '../../rules/rule';
import { packageVersion } from '../package-info';
import { createAjv } from '../validator';

interface BaselineFile {
  /** The version of this package that wrote the file. */
  readonly writtenBy?: string;
  readonly findings: readonly BaselineEntry[];
}

const FORMAT_VERSION = 1;
const TEXT = { type: 'string' };
const SCHEMA = {
  type: 'object',
  required: ['version', 'findings'],
  properties: {
    version: { const: FORMAT_VERSION },
    writtenBy: TEXT,
    findings: {
      type: 'array',
      items: {
        type: 'object',
        required: ['rule', 'severity', 'objects', 'message'],
        properties: {
          rule: TEXT,
          severity: { enum: SEVERITIES },
          environment: TEXT,
          unit: TEXT,
          objects: { type: 'array', items: TEXT },
          message: TEXT,
        },
      },
    },
  },
};

/** The report of `check` without the findings that the baseline has. */
export function applyBaseline(report: Report, file: string, units: readonly Unit[]): Report {
  if (!existsSync(file)) {
    throw new CommandError(`there is no baseline ${file}; to write one, run the same check with --update-baseline`);
  }
  const { findings: entries, writtenBy } = readBaseline(file);
  const mayBeReworded = writtenBy !== packageVersion();
  const { fresh, known, unmatched } = splitByBaseline(report.findings, entries, units, mayBeReworded);
  // This run says nothing about the units and the rules that it left out.
  const names = new Set(units.map(({ name }) => name));
  const rules = new Set(report.rules.map(({ id }) => id));
  const fixed = unmatched.filter(({ rule, unit }) => rules.has(rule) && (unit === undefined || names.has(unit)));
  return { ...report, findings: fresh, baseline: { file, findings: known, fixed: fixed.length } };
}

/** Makes the file hold the findings of this report. */
export function writeBaseline(report: Report, file: string, units: readonly Unit[]): void {
  if (existsSync(file)) {
    // A mistyped name must not cost another file.
    readBaseline(file);
  }
  const content = {
    format: BASELINE_FORMAT,
    version: FORMAT_VERSION,
    writtenBy: packageVersion(),
    findings: baselineOf(report.findings, units),
  };
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, `${JSON.stringify(content, undefined, 2)}\n`);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new CommandError(`cannot write the baseline ${file}: ${(error as Error).message.split(',')[0]}`);
  }
}

function readBaseline(file: string): BaselineFile {
  const refuse = (problem: string): never => {
    throw new CommandError(
      `${file} is not a baseline that this release can read: ${problem}; name another file, ` +
        'or delete it and run check with --update-baseline',
    );
  };
  const text = readText(file);
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    // The parser's message would quote the file, which may be a Secret's.
    refuse(/^<{7} /m.test(text) ? 'it has a merge conflict' : 'it is not JSON');
  }
  const ajv = createAjv();
  if (!ajv.validate(SCHEMA, content)) {
    refuse(ajv.errorsText(ajv.errors?.slice(0, 1), { dataVar: 'the file' }));
  }
  return content as BaselineFile;
}
